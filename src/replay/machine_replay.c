/* tnt_replay and tnt_replay_spread, for a machine. */
#include "replay/facings.h"
#include "replay/machine_shot.h"
#include "replay/record.h"
#include "replay/warnings.h"

#include <stdlib.h>

#define MAX_VOLLEY_STEPS 6e9

/* Adds an event to a list that ends at `*next`. */
static void add_event(tnt_event **next, tnt_events *list, int tick, vec3 place, const char *state)
{
    tnt_event *event = (*next)++;
    *event = (tnt_event){.tick = tick, .block = state};
    vec3_store(place, event->position);
    list->items = event - list->count++;
}

static void add_changes(tnt_event **next, tnt_events *list, const cell_change *changes,
                        size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_event(next, list, changes[i].tick, changes[i].cell, changes[i].state);
}

static tnt_status list_events(flight_record *record, const machine_run *run, tnt_message *error)
{
    size_t most = run->entity_count + 2 * run->blast_count + run->landing_count + run->change_count;
    tnt_event *next = record->events = calloc(most + 1, sizeof *next);
    tnt_machine_log *log = &record->log;
    if (!next)
        return OUT_OF_MEMORY(error);
    for (const machine_entity *e = run->entities; e && e < run->entities + run->entity_count; e++)
        if (e->type == TNT_PRIMED_TNT)
            add_event(&next, &log->primed, e->first_tick, e->first_position, NULL);
    for (const machine_blast *b = run->blasts; b && b < run->blasts + run->blast_count; b++)
        add_event(&next, &log->explosions, b->tick, b->centre, NULL);
    for (const machine_blast *b = run->blasts; b && b < run->blasts + run->blast_count; b++)
        if (b->endangered)
            add_event(&next, &log->damage, b->tick, b->endangered_cell, b->endangered);
    add_changes(&next, &log->landed, run->landings, run->landing_count);
    add_changes(&next, &log->changes, run->changes, run->change_count);
    return TNT_OK;
}

static void describe_projectile(flight_record *record, const tnt_spec *spec, const machine_run *run)
{
    machine_shot shot = tnt_machine_shot(run);
    const machine_entity *e = shot.projectile;
    tnt_flight *flight = &record->flight;
    tnt_machine_log *log = &record->log;
    box3 target = target_box(&spec->info.target);
    log->has_target = spec->info.has_target;
    log->miss = e && log->has_target ? box_distance(&target, e->last_position) : NAN;
    flight->last_tick = e ? e->last_tick : run->last_tick;
    if (!e)
        return;
    log->has_projectile = true;
    log->projectile = e->type;
    log->first_tick = e->first_tick;
    vec3_store(e->source, log->source);
    vec3_store(e->pushed_at, log->start);
    log->total_charges = e->push_count;
    log->ticks = shot.ticks;
    log->range = level_distance(e->pushed_at, e->last_position);
    log->apex = e->apex;
    log->is_hit =
        log->miss <= spec->info.tolerance && (e->ending == TNT_EXPLODED || e->ending == TNT_LANDED);
    flight->ending = e->ending;
    flight->state_count = run->state_count;
    flight->states = run->states;
    vec3_store(e->last_position, flight->last_position);
    vec3_store(vec3_add(e->last_position, vec3_of(0, GAME_BLAST_HEIGHT, 0)), flight->blast_centre);
    tnt_warn_about_chunks(&record->warnings, e->pushed_at, flight);
}

/* Runs twice, since only the first run shows which entity to watch. */
static tnt_status play(flight_record *record, const tnt_spec *spec, uint64_t seed,
                       tnt_message *error)
{
    run_options options = tnt_machine_options(spec, seed);
    const machine_run *run = NULL;
    options.uses_given_kicks = true;
    TRY(tnt_machine_run(record->machine, &options, &run, error));
    const machine_entity *projectile = tnt_machine_shot(run).projectile;
    options.watched = projectile ? (size_t)(projectile - run->entities) : SIZE_MAX;
    options.records_changes = true;
    TRY(tnt_machine_run(record->machine, &options, &run, error));
    record->flight.is_replay = true;
    record->flight.machine = &record->log;
    tnt_warn_about_run(&record->warnings, spec, run);
    describe_projectile(record, spec, run);
    if (record->log.has_projectile && !record->log.is_hit)
        TRY(tnt_warn_about_facing(&record->warnings, spec, seed, vec3_load(record->log.start),
                                  vec3_load(record->flight.last_position), error));
    return list_events(record, run, error);
}

static tnt_status fire_volley(flight_record *record, const tnt_spec *spec, uint64_t seed,
                              machine_volley *volley, double *scratch, tnt_message *error)
{
    size_t shots = (size_t)record->spread.shots;
    TRY(tnt_machine_fire(record->machine, spec, seed, 1, volley, error));
    double most = greater(floor(MAX_VOLLEY_STEPS / ((double)volley->steps + 1)), 1);
    if ((double)shots > most)
        return FAIL(error, out_of_range, "shots", BRIEF(shots), "1", BRIEF(most));
    TRY(tnt_machine_fire(record->machine, spec, seed, shots - 1, volley, error));
    box3 target = target_box(&spec->info.target);
    volley_summary found = tnt_machine_summarise(volley, &target, spec->info.tolerance, scratch);
    tnt_record_spread(record, &found, spec->info.has_target, volley->landings,
                      volley->landing_count);
    if (volley->damaging > 0)
        SAY(tnt_warning_add(&record->warnings), shots_could_break_cannon, "blocks",
            BRIEF(volley->damaging), BRIEF(shots));
    if (volley->landing_count > 0 && volley->landing_count < shots)
        SAY(tnt_warning_add(&record->warnings), shots_throw_nothing, "blocks",
            BRIEF(shots - volley->landing_count), BRIEF(shots));
    return TNT_OK;
}

static tnt_status measure_spread(flight_record *record, const tnt_spec *spec, int64_t shots,
                                 uint64_t seed, tnt_message *error)
{
    if (shots < 0 || shots > TNT_MAX_SPREAD_SHOTS)
        return FAIL(error, out_of_range, "shots", BRIEF(shots), "1", BRIEF(TNT_MAX_SPREAD_SHOTS));
    record->spread.shots = shots;
    machine_volley volley = {.landings = calloc((size_t)shots, sizeof(vec3))};
    double *scratch = calloc((size_t)shots, sizeof *scratch);
    tnt_status status = volley.landings && scratch
                            ? fire_volley(record, spec, seed, &volley, scratch, error)
                            : OUT_OF_MEMORY(error);
    free(volley.landings);
    free(scratch);
    return status;
}

/* The shot that is shown is played last, because the flight borrows from the machine's run. */
tnt_status tnt_replay_machine(const tnt_spec *spec, int64_t shots, uint64_t seed,
                              tnt_flight **flight, tnt_message *error)
{
    flight_record *record = calloc(1, sizeof *record);
    tnt_status status =
        record ? tnt_machine_of_spec(spec, &record->machine, error) : OUT_OF_MEMORY(error);
    if (status == TNT_OK && shots != 0)
        status = measure_spread(record, spec, shots, seed, error);
    if (status == TNT_OK)
        status = play(record, spec, seed, error);
    return tnt_record_finish(record, status, flight);
}
