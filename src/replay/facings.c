#include "replay/facings.h"

#include "base/remedy.h"
#include "replay/machine_shot.h"

#include <stdlib.h>

enum { MOST_STILLED_KICKS = 4096 };

/* How far a turned shot may land from the turned landing, for its range, and yet be tried. */
#define LOPSIDED_SHARE 0.25

const turning TNT_FACINGS[FACINGS] = {{false, 0}, {false, 1}, {false, 2}, {false, 3},
                                      {true, 0},  {true, 2},  {true, 1},  {true, 3}};

/* A cannon that cannot be fired can still be turned. */
static tnt_status unless_refused(tnt_status status, tnt_message *error)
{
    return status == TNT_ERR_SYSTEM ? OUT_OF_MEMORY(error) : TNT_OK;
}

static tnt_status fire_machine(const tnt_spec *spec, plain_shot *shot)
{
    tnt_spec stilled = *spec;
    stilled.most_played = 0;
    stilled.machine.kick_count = MOST_STILLED_KICKS;
    stilled.machine.kicks = calloc(MOST_STILLED_KICKS, sizeof *stilled.machine.kicks);
    run_options options = tnt_machine_options(&stilled, 1);
    options.ticks = (int)greater(options.ticks, spec->most_played);
    options.uses_given_kicks = true;
    machine *m = NULL;
    const machine_run *run = NULL;
    tnt_status status =
        stilled.machine.kicks ? tnt_machine_of_spec(&stilled, &m, NULL) : TNT_ERR_SYSTEM;
    if (status == TNT_OK)
        status = tnt_machine_run(m, &options, &run, NULL);
    const machine_entity *e = status == TNT_OK ? tnt_machine_shot(run).projectile : NULL;
    if (e)
        *shot = (plain_shot){true, e->pushed_at, e->last_position};
    tnt_machine_free(m);
    free(stilled.machine.kicks);
    return status;
}

static tnt_status fire_design(const tnt_spec *spec, plain_shot *shot)
{
    tnt_spec unaimed = *spec;
    unaimed.info.has_target = false;
    tnt_flight *flight = NULL;
    TRY(tnt_replay(&unaimed, &flight, NULL));
    *shot = (plain_shot){true, spec_start(spec), vec3_load(flight->shot->landing)};
    tnt_flight_free(flight);
    return TNT_OK;
}

tnt_status tnt_fire_plainly(const tnt_spec *spec, plain_shot *shot, tnt_message *error)
{
    *shot = (plain_shot){0};
    return unless_refused((spec->info.is_machine ? fire_machine : fire_design)(spec, shot), error);
}

tnt_status tnt_find_pivot(const tnt_spec *spec, vec3 *pivot, tnt_message *error)
{
    *pivot = spec->stance.has_pivot ? spec->stance.pivot : vec3_floor(spec_start(spec));
    if (spec->stance.has_pivot || spec_has_design(spec))
        return TNT_OK;
    plain_shot shot;
    TRY(tnt_fire_plainly(spec, &shot, error));
    if (shot.is_fired)
        *pivot = vec3_floor(shot.start);
    else if (spec->machine.press_count > 0)
        *pivot = spec->machine.presses->cell;
    else if (spec->blocks.count > 0)
        *pivot = spec->blocks.blocks->cell;
    return TNT_OK;
}

bool tnt_may_advise_facing(const tnt_spec *spec)
{
    return !spec->stance.is_on_trial && !spec->mount.has_site && !tnt_far_block(spec);
}

tnt_status tnt_facing_to_try(const tnt_spec *spec, turning how, vec3 pivot, tnt_spec **turned,
                             tnt_message *error)
{
    tnt_status status = tnt_spec_turned(spec, how, pivot, turned, NULL);
    if (status == TNT_OK) {
        (*turned)->stance.is_on_trial = true;
    } else {
        tnt_spec_free(*turned);
        *turned = NULL;
    }
    return unless_refused(status, error);
}

void tnt_say_facing_hits(tnt_message *message, const tnt_spec *spec, turning how)
{
    static const char *const TURNS[] = {"none", "90", "180", "270"};
    bool is_turned = !turning_is_none(spec->stance.how);
    if (turning_is_none(how))
        SAY(message, hits_unturned, "target", NULL);
    else if (is_turned)
        SAY(message, hits_if_turned_otherwise, "target", NULL);
    else
        SAY(message, hits_if_turned, "target", NULL);
    bool is_mirror_z = how.is_mirrored && how.quarters == 2;
    int quarters = is_mirror_z ? 0 : how.quarters;
    if (how.is_mirrored || spec->stance.mirror.is_mirrored)
        tnt_offer(message, "mirror", !how.is_mirrored ? "none" : is_mirror_z ? "z" : "x");
    if (quarters > 0 || spec->stance.turn.quarters > 0)
        tnt_offer(message, "turn", TURNS[quarters]);
}

static tnt_status replay_facing(const tnt_spec *spec, turning how, uint64_t seed, bool *hits,
                                tnt_message *error)
{
    vec3 pivot;
    tnt_spec *turned = NULL;
    TRY(tnt_find_pivot(spec, &pivot, error));
    TRY(tnt_facing_to_try(spec, how, pivot, &turned, error));
    if (!turned)
        return TNT_OK;
    tnt_flight *flight = NULL;
    tnt_status status = spec->info.is_machine ? tnt_replay_spread(turned, 0, seed, &flight, NULL)
                                              : tnt_replay(turned, &flight, NULL);
    *hits = flight && (flight->machine ? flight->machine->is_hit : flight->shot->is_hit);
    tnt_flight_free(flight);
    tnt_spec_free(turned);
    return unless_refused(status, error);
}

tnt_status tnt_warn_about_facing(warning_list *warnings, const tnt_spec *spec, uint64_t seed,
                                 vec3 start, vec3 landing, tnt_message *error)
{
    if (!spec->info.has_target || !tnt_may_advise_facing(spec))
        return TNT_OK;
    box3 target = target_box(&spec->info.target);
    double near = spec->info.tolerance + 2 + LOPSIDED_SHARE * level_distance(start, landing);
    bool hits = false;
    for (const turning *how = TNT_FACINGS; how < TNT_FACINGS + FACINGS && !hits; how++) {
        turning by = turning_then(turning_undone(spec->stance.how), *how);
        vec3 expected = tnt_place_turned(by, vec3_floor(start), landing);
        /* A mirror along the line of fire would only draw a machine's kicks again. */
        if (level_distance(expected, landing) <= spec->info.tolerance ||
            box_distance(&target, expected) > near)
            continue;
        TRY(replay_facing(spec, *how, seed, &hits, error));
        if (hits)
            tnt_say_facing_hits(tnt_warning_add(warnings), spec, *how);
    }
    return TNT_OK;
}
