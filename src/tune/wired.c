/* A wired cannon is known by what it does, so one that was imported counts too. */
#include "tune/trials.h"

#include <stdlib.h>

#define SAME_PLACE 1e-4
enum { SEATING_PISTONS = 4, TICKS_PER_STEP = 2 };

struct wired_knobs {
    tnt_options options;
    tuner tuner;
};

static bool is_same_place(vec3 a, vec3 b)
{
    return vec3_length(vec3_sub(a, b)) <= SAME_PLACE;
}

bool tnt_is_steady(const machine_volley *volley)
{
    size_t alike = 0;
    for (size_t i = 0; i < volley->landing_count; i++)
        alike += is_same_place(volley->landings[i], volley->landings[0]);
    return alike > 0 && alike == volley->shots;
}

/* Whether all the other TNT is lit in one tick, and explodes in one place. */
static bool has_one_stack(const machine_run *run, const machine_entity *projectile)
{
    const machine_entity *first = run->entities;
    for (const machine_entity *e = first; e < first + run->entity_count; e++)
        if (e->type != TNT_PRIMED_TNT ||
            (e != projectile && (e->first_tick != first->first_tick ||
                                 !is_same_place(e->last_position, first->last_position))))
            return false;
    return projectile && projectile->first_tick > first->first_tick;
}

static size_t measure_parts(tuner *t, const bool *acts)
{
    const block_set *set = &t->spec->blocks;
    wired_shot *shot = &t->wired;
    size_t pistons = 0;
    shot->cells = (box3){shot->feed, shot->feed};
    for (const block *b = set->blocks; b < set->blocks + set->count; b++) {
        if (!acts[b - set->blocks])
            continue;
        pistons += b->is_piston;
        box_include(&shot->cells, b->cell);
    }
    shot->cells = box_grown(&shot->cells, 1);
    return pistons;
}

tnt_status tnt_measure_wired(tuner *t, const bool *acts, tnt_message *error)
{
    vec3 landings[2];
    for (uint64_t seed = 0; seed < 2; seed++) {
        run_options options = tnt_machine_options(t->spec, seed);
        const machine_run *run = NULL;
        tnt_status status = tnt_machine_run(t->machine, &options, &run, error);
        if (status != TNT_OK)
            return status == TNT_ERR_INPUT ? TNT_OK : status;
        machine_shot shot = tnt_machine_shot(run);
        const machine_entity *e = shot.projectile;
        if (!e || !run->has_settled || !has_one_stack(run, e))
            return TNT_OK;
        landings[seed] = e->last_position;
        t->wired = (wired_shot){.feed = e->source,
                                .start = e->pushed_at,
                                .charges = run->entities->last_position,
                                .push = vec3_scale(e->push, 1.0 / e->push_count),
                                .dispensers = (int)run->entity_count - 1,
                                .ticks = {shot.ticks, shot.ticks, shot.ticks},
                                .charges_lit = run->entities->first_tick};
    }
    t->is_wired = t->spec->machine.press_count == 1 && is_same_place(landings[0], landings[1]) &&
                  measure_parts(t, acts) == SEATING_PISTONS;
    return TNT_OK;
}

tnt_status tnt_times_projectile(tuner *t, knob_part *repeater, bool *does, tnt_message *error)
{
    const wired_shot *shot = &t->wired;
    int step = repeater->built < LONGEST_DELAY ? 1 : -1;
    int projectile_lit = shot->charges_lit + shot->ticks.built - 1 + TICKS_PER_STEP * step;
    run_options options = {.ticks = projectile_lit + 1, .watched = SIZE_MAX};
    const machine_run *run = NULL;
    TRY(tnt_part_set(&t->knobs, KNOB_DELAY, repeater, repeater->built + step, t->machine, error));
    tnt_status status = tnt_machine_run(t->machine, &options, &run, error);
    if (status == TNT_ERR_SYSTEM)
        return status;
    *does = status == TNT_OK && run->entity_count == (size_t)shot->dispensers + 1;
    for (size_t i = 0; *does && i < run->entity_count; i++) {
        const machine_entity *e = &run->entities[i];
        *does = e->first_tick ==
                (vec3_equal(e->source, shot->feed) ? projectile_lit : shot->charges_lit);
    }
    return tnt_part_set(&t->knobs, KNOB_DELAY, repeater, repeater->built, t->machine, error);
}

static void measure_ranges(tuner *t)
{
    const knob_set *set = &t->knobs;
    wired_shot *shot = &t->wired;
    int loaded = 0;
    for (const knob_part *part = set->parts; part < set->parts + set->part_count; part++)
        loaded += part->block->tnt > 0 && !vec3_equal(part->block->cell, shot->feed);
    shot->count = t->spec->held & VARY_COUNT ? (knob_range){loaded, loaded, loaded}
                                             : (knob_range){1, shot->dispensers, loaded};
    if (set->count > 0 && set->knobs->kind == KNOB_DELAY) {
        shot->ticks.least += TICKS_PER_STEP * (set->knobs->least - set->knobs->built);
        shot->ticks.most += TICKS_PER_STEP * (set->knobs->most - set->knobs->built);
    }
}

tnt_status tnt_wired_knobs_find(const tnt_spec *spec, wired_knobs **found, const wired_shot **shot,
                                tnt_message *error)
{
    wired_knobs *made = *found = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    TRY(tnt_tuner_init_wired(&made->tuner, spec, &made->options, error));
    if (made->tuner.is_wired)
        measure_ranges(&made->tuner);
    *shot = made->tuner.is_wired ? &made->tuner.wired : NULL;
    return TNT_OK;
}

void tnt_wired_knobs_free(wired_knobs *knobs)
{
    if (knobs)
        tnt_tuner_release(&knobs->tuner);
    free(knobs);
}

static const int *setting_for(const tuner *t, int count, int ticks)
{
    const knob_set *set = &t->knobs;
    tnt_knobs_load(set, (size_t)count, t->setting);
    if (set->count > 0 && set->knobs->kind == KNOB_DELAY)
        t->setting[0] = set->knobs->built + (ticks - t->wired.ticks.built) / TICKS_PER_STEP;
    return t->setting;
}

size_t tnt_wired_change_count(const wired_knobs *knobs, int count, int ticks)
{
    const tuner *t = &knobs->tuner;
    const int *setting = setting_for(t, count, ticks);
    size_t changes = 0;
    for (size_t k = 0; k < t->knobs.count; k++)
        changes += tnt_knob_change_count(&t->knobs.knobs[k], setting[k]);
    return changes;
}

size_t tnt_wired_most_changes(const wired_knobs *knobs)
{
    return knobs->tuner.knobs.part_count;
}

size_t tnt_wired_changes(const wired_knobs *knobs, int count, int ticks, tnt_change *changes,
                         const tnt_change **list)
{
    const tuner *t = &knobs->tuner;
    return tnt_knobs_describe(&t->knobs, setting_for(t, count, ticks), false, changes, list);
}
