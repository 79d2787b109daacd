#include "format/answer/shots.h"

#include "base/message.h"
#include "model/vec3.h"

#define AIR "minecraft:air"

static void write_charge(json_writer *out, const tnt_charge *charge)
{
    tnt_json_open(out, NULL, '{', JSON_INLINE);
    tnt_json_put_string(out, "name", charge->name);
    tnt_json_put_number(out, "count", (double)charge->count);
    tnt_json_put_number(out, "tick", (double)charge->tick);
    tnt_json_put_numbers(out, "offset", charge->offset, AXES);
    tnt_json_put_numbers(out, "position", charge->position, AXES);
    if (charge->switch_count > 0) {
        tnt_json_open(out, "switches", '[', JSON_INLINE);
        for (size_t i = 0; i < charge->switch_count; i++)
            tnt_json_put_bool(out, NULL, charge->switches[i]);
        tnt_json_close(out, ']');
    }
    tnt_json_close(out, '}');
}

static void put_cell(json_writer *out, const char *key, const int32_t cell[AXES])
{
    tnt_json_put_numbers(out, key, (double[]){cell[0], cell[1], cell[2]}, AXES);
}

static void write_blocks(json_writer *out, const tnt_mount *mount)
{
    tnt_json_open(out, "blocks", '[', JSON_SPREAD);
    for (size_t i = 0; i < mount->block_count; i++) {
        tnt_json_open(out, NULL, '{', JSON_INLINE);
        put_cell(out, "at", mount->blocks[i]->cell);
        tnt_json_put_string(out, "block", mount->blocks[i]->state);
        if (mount->blocks[i]->tnt > 0) {
            tnt_json_open(out, "items", '{', JSON_INLINE);
            tnt_json_put_number(out, "tnt", mount->blocks[i]->tnt);
            tnt_json_close(out, '}');
        }
        tnt_json_close(out, '}');
    }
    tnt_json_close(out, ']');
}

static void write_seat(json_writer *out, const char *key, const tnt_seat *seat)
{
    tnt_json_open(out, key, '{', JSON_INLINE);
    put_cell(out, "primed", seat->primed);
    put_cell(out, "shove", (int32_t[]){seat->shove_x, 0, seat->shove_z});
    tnt_json_put_number(out, "first_shove", seat->first_shove);
    tnt_json_close(out, '}');
}

static void put_repeaters(json_writer *out, const tnt_shot *shot)
{
    double settings[TNT_MAX_REPEATERS];
    for (size_t i = 0; i < shot->repeater_count; i++)
        settings[i] = shot->repeaters[i];
    tnt_json_put_numbers(out, "repeaters", settings, shot->repeater_count);
}

static void write_wiring(json_writer *out, const tnt_shot *shot)
{
    const tnt_wiring *wiring = shot->mount->wiring;
    tnt_json_open(out, "wiring", '{', JSON_INLINE);
    put_cell(out, "button", wiring->button);
    tnt_json_put_number(out, "shots", wiring->shots);
    tnt_json_put_number(out, "launch_tick", wiring->launch_tick);
    tnt_json_put_number(out, "ready_tick", wiring->ready_tick);
    put_repeaters(out, shot);
    tnt_json_close(out, '}');
}

static void write_mount(json_writer *out, const tnt_shot *shot)
{
    if (shot->mount->site_was_chosen)
        put_cell(out, "site", shot->mount->site);
    tnt_json_open(out, "projectile", '{', JSON_INLINE);
    tnt_json_put_numbers(out, "position", shot->start, AXES);
    tnt_json_close(out, '}');
    tnt_json_put_number(out, "exposure", shot->mount->exposure);
    tnt_json_open(out, "seats", '{', JSON_SPREAD);
    write_seat(out, "projectile", shot->mount->projectile);
    write_seat(out, "charges", shot->mount->charges);
    tnt_json_close(out, '}');
    if (shot->mount->wiring)
        write_wiring(out, shot);
    write_blocks(out, shot->mount);
}

void tnt_write_change(json_writer *out, const tnt_change *change)
{
    tnt_json_open(out, NULL, '{', JSON_INLINE);
    tnt_json_put_string(out, "path", change->path);
    if (change->from_block || change->to_block)
        put_cell(out, "at", change->cell);
    if (change->kind == TNT_CHANGE_BLOCK) {
        tnt_json_put_string(out, "from", change->from_block ? change->from_block : AIR);
        tnt_json_put_string(out, "to", change->to_block ? change->to_block : AIR);
    } else {
        tnt_json_put_number(out, "from", change->from);
        tnt_json_put_number(out, "to", change->to);
    }
    tnt_json_close(out, '}');
}

static void write_changes(json_writer *out, const tnt_shot *shot)
{
    tnt_json_open(out, "changes", '[', JSON_SPREAD);
    for (size_t i = 0; i < shot->change_count; i++)
        tnt_write_change(out, shot->changes[i]);
    tnt_json_close(out, ']');
}

static void write_sensitivity(json_writer *out, const tnt_shot *shot)
{
    tnt_json_open(out, "sensitivity", '{', JSON_SPREAD);
    tnt_json_put_number(out, "overall", shot->sensitivity);
    tnt_json_put_numbers(out, "ticks", shot->per_tick, AXES);
    tnt_json_open(out, "charges", '[', JSON_SPREAD);
    for (size_t k = 0; k < shot->charge_count; k++) {
        const tnt_charge *charge = shot->charges[k];
        tnt_json_open(out, NULL, '{', JSON_INLINE);
        tnt_json_put_string(out, "name", charge->name);
        tnt_json_put_numbers(out, "count", charge->per_charge, AXES);
        tnt_json_open(out, "offset", '[', JSON_INLINE);
        for (int axis = 0; axis < AXES; axis++)
            tnt_json_put_numbers(out, NULL, charge->per_offset[axis], AXES);
        tnt_json_close(out, ']');
        tnt_json_close(out, '}');
    }
    tnt_json_close(out, ']');
    tnt_json_close(out, '}');
}

void tnt_write_shot_keys(json_writer *out, const tnt_shot *shot)
{
    if (!isnan(shot->miss))
        tnt_json_put_number(out, "miss", shot->miss);
    if (!isnan(shot->miss_95))
        tnt_json_put_number(out, "miss_95", shot->miss_95);
    if (!isnan(shot->hit_chance))
        tnt_json_put_number(out, "hit_chance", shot->hit_chance);
    if (shot->shots > 0) {
        tnt_json_put_number(out, "hit_chance_error", shot->hit_chance_error);
        tnt_json_put_number(out, "shots", (double)shot->shots);
        tnt_json_put_number(out, "radius_95", shot->radius_95);
    }
    tnt_json_put_number(out, "total_charges", (double)shot->total_charges);
    tnt_json_put_number(out, "ticks", (double)shot->ticks);
    if (shot->timing == TNT_TIMING_REPEATERS)
        put_repeaters(out, shot);
    tnt_json_put_numbers(out, "landing", shot->landing, AXES);
    tnt_json_put_numbers(out, "velocity", shot->velocity, AXES);
    tnt_json_put_number(out, "range", shot->range);
    tnt_json_put_number(out, "apex", shot->apex);
    tnt_json_open(out, "charges", '[', JSON_SPREAD);
    for (size_t k = 0; k < shot->charge_count; k++)
        write_charge(out, shot->charges[k]);
    tnt_json_close(out, ']');
    if (shot->heading_switches)
        tnt_json_put_string(out, "heading_switches", shot->heading_switches);
    if (shot->mount)
        write_mount(out, shot);
    if (shot->changes)
        write_changes(out, shot);
    if (shot->has_sensitivity)
        write_sensitivity(out, shot);
}

static void put_remedies(json_writer *out, const tnt_message *message)
{
    tnt_remedy remedy;
    size_t count = 0;
    while (tnt_message_remedy(message, count, &remedy)) {
        if (count++ == 0)
            tnt_json_open(out, "remedies", '[', JSON_INLINE);
        tnt_json_open(out, NULL, '{', JSON_INLINE);
        tnt_json_open(out, "set", '{', JSON_INLINE);
        for (size_t i = 0; i < remedy.count; i++)
            if (remedy.values[i][0])
                tnt_json_put_string(out, remedy.names[i], remedy.values[i]);
            else
                tnt_json_put_null(out, remedy.names[i]);
        tnt_json_close(out, '}');
        tnt_json_close(out, '}');
    }
    if (count > 0)
        tnt_json_close(out, ']');
}

void tnt_write_message(json_writer *out, const char *key, const tnt_message *message,
                       const char *file)
{
    tnt_json_open(out, key, '{', JSON_INLINE);
    tnt_json_put_string(out, "code", message->code);
    if (file)
        tnt_json_put_string(out, "file", file);
    tnt_json_put_string(out, "path", message->path);
    if (message->line > 0)
        tnt_json_put_number(out, "line", (double)message->line);
    if (message->column > 0)
        tnt_json_put_number(out, "column", (double)message->column);
    tnt_json_put_string(out, "message", message->text);
    put_remedies(out, message);
    tnt_json_close(out, '}');
}

void tnt_begin_answer(json_writer *out)
{
    tnt_json_open(out, NULL, '{', JSON_SPREAD);
    tnt_json_put_number(out, "format", 1);
}

char *tnt_finish_answer(json_writer *out, const tnt_message *warnings, size_t count)
{
    tnt_json_open(out, "warnings", '[', JSON_SPREAD);
    for (size_t i = 0; i < count; i++)
        tnt_write_message(out, NULL, &warnings[i], NULL);
    tnt_json_close(out, ']');
    tnt_json_close(out, '}');
    return tnt_text_finish(out->text);
}

static void put_status(json_writer *out, bool is_hit)
{
    tnt_json_put_string(out, "status", is_hit ? "hit" : "miss");
}

char *tnt_result_json(const tnt_result *result)
{
    text_buffer text = {0};
    json_writer out = {.text = &text};
    tnt_begin_answer(&out);
    put_status(&out, result->hit);
    tnt_json_put_bool(&out, "proven", result->proven);
    if (result->reason)
        tnt_write_message(&out, "reason", result->reason, NULL);
    tnt_json_open(&out, "solutions", '[', JSON_SPREAD);
    for (size_t i = 0; i < result->solution_count; i++) {
        tnt_json_open(&out, NULL, '{', JSON_SPREAD);
        tnt_write_shot_keys(&out, result->solutions[i]);
        tnt_json_close(&out, '}');
    }
    tnt_json_close(&out, ']');
    if (result->single_change) {
        tnt_json_open(&out, "single_change", '{', JSON_SPREAD);
        tnt_write_shot_keys(&out, result->single_change);
        tnt_json_close(&out, '}');
    }
    return tnt_finish_answer(&out, result->warnings, result->warning_count);
}

static void write_ending(json_writer *out, const tnt_flight *flight)
{
    static const char *const KEYS[] = {[TNT_EXPLODED] = "explosion",
                                       [TNT_LANDED] = "landed",
                                       [TNT_HIT] = "hit",
                                       [TNT_EXPIRED] = "expired"};
    bool exploded = flight->ending == TNT_EXPLODED;
    if (!exploded)
        tnt_json_put_null(out, KEYS[TNT_EXPLODED]);
    if (flight->ending == TNT_STILL_GOING)
        return;
    tnt_json_open(out, KEYS[flight->ending], '{', JSON_INLINE);
    tnt_json_put_number(out, "tick", (double)flight->last_tick);
    tnt_json_put_numbers(out, exploded ? "centre" : "position",
                         exploded ? flight->blast_centre : flight->last_position, AXES);
    tnt_json_close(out, '}');
}

static void write_replay_keys(json_writer *out, const tnt_flight *flight)
{
    if (!flight->machine)
        write_ending(out, flight);
    if (flight->formulas) {
        tnt_json_open(out, "formulas", '{', JSON_INLINE);
        tnt_json_put_numbers(out, "landing", flight->formulas->landing, AXES);
        tnt_json_put_numbers(out, "velocity", flight->formulas->velocity, AXES);
        tnt_json_close(out, '}');
    }
    if (flight->spread) {
        tnt_json_open(out, "spread", '{', JSON_INLINE);
        tnt_json_put_number(out, "shots", (double)flight->spread->shots);
        tnt_json_put_numbers(out, "mean", flight->spread->mean, AXES);
        tnt_json_put_number(out, "radius_95", flight->spread->radius_95);
        tnt_json_put_number(out, "hit_chance", flight->spread->hit_chance);
        tnt_json_put_if_finite(out, "hit_chance_error", flight->spread->hit_chance_error);
        tnt_json_close(out, '}');
    }
}

char *tnt_flight_json(const tnt_flight *flight)
{
    text_buffer text = {0};
    json_writer out = {.text = &text};
    tnt_begin_answer(&out);
    if (flight->is_replay && flight->shot && !isnan(flight->shot->miss))
        put_status(&out, flight->shot->is_hit);
    if (flight->machine)
        tnt_write_machine_keys(&out, flight);
    else if (flight->shot)
        tnt_write_shot_keys(&out, flight->shot);
    else
        tnt_json_put_numbers(&out, "landing", flight->last_position, AXES);
    if (flight->is_replay)
        write_replay_keys(&out, flight);
    tnt_json_open(&out, "states", '[', JSON_SPREAD);
    for (size_t i = 0; i < flight->state_count; i++) {
        const tnt_state *state = &flight->states[i];
        tnt_json_open(&out, NULL, '{', JSON_INLINE);
        tnt_json_put_number(&out, "tick", (double)state->tick);
        tnt_json_put_numbers(&out, "position", state->position, AXES);
        tnt_json_put_numbers(&out, "velocity", state->velocity, AXES);
        tnt_json_close(&out, '}');
    }
    tnt_json_close(&out, ']');
    return tnt_finish_answer(&out, flight->warnings, flight->warning_count);
}

char *tnt_message_json(const tnt_message *message, const char *file)
{
    text_buffer text = {0};
    json_writer out = {.text = &text};
    tnt_write_message(&out, NULL, message, file);
    return tnt_text_finish(&text);
}
