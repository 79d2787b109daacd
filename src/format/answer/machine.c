/* What a machine did, as JSON. */
#include "format/answer/shots.h"
#include "model/game.h"
#include "model/vec3.h"

static void write_events(json_writer *out, const char *key, tnt_events events,
                         const char *place_key, bool names_block)
{
    tnt_json_open(out, key, '[', JSON_SPREAD);
    for (size_t i = 0; i < events.count; i++) {
        const tnt_event *event = &events.items[i];
        tnt_json_open(out, NULL, '{', JSON_INLINE);
        tnt_json_put_number(out, "tick", (double)event->tick);
        tnt_json_put_numbers(out, place_key, event->position, AXES);
        if (names_block)
            tnt_json_put_string(out, "block", event->block);
        tnt_json_close(out, '}');
    }
    tnt_json_close(out, ']');
}

static void write_shot(json_writer *out, const tnt_flight *flight)
{
    const tnt_machine_log *log = flight->machine;
    tnt_json_open(out, "projectile", '{', JSON_INLINE);
    tnt_json_put_string(out, "type", TNT_PROJECTILE_NAMES[log->projectile]);
    tnt_json_put_number(out, "tick", (double)log->first_tick);
    tnt_json_put_numbers(out, "from", log->source, AXES);
    tnt_json_put_numbers(out, "position", log->start, AXES);
    tnt_json_close(out, '}');
    tnt_json_put_if_finite(out, "miss", log->miss);
    tnt_json_put_number(out, "total_charges", (double)log->total_charges);
    tnt_json_put_number(out, "ticks", (double)log->ticks);
    tnt_json_put_numbers(out, "landing", flight->last_position, AXES);
    tnt_json_put_number(out, "range", log->range);
    tnt_json_put_number(out, "apex", log->apex);
}

void tnt_write_machine_keys(json_writer *out, const tnt_flight *flight)
{
    const tnt_machine_log *log = flight->machine;
    if (log->has_target)
        tnt_json_put_string(out, "status", log->is_hit ? "hit" : "miss");
    if (log->has_projectile)
        write_shot(out, flight);
    else
        tnt_json_put_null(out, "projectile");
    write_events(out, "primed", log->primed, "position", false);
    write_events(out, "explosions", log->explosions, "centre", false);
    write_events(out, "landed", log->landed, "at", false);
    write_events(out, "changes", log->changes, "at", true);
    write_events(out, "damage", log->damage, "at", true);
}
