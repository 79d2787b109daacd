/* The firing table. Each set of counts is flown once for all T, and once more for each stack's
 * gain. */
#include "solve/table/table.h"

#include "replay/firing.h"
#include "shot/uncertainty.h"
#include "solve/table/count_sets.h"
#include "tune/tune.h"

#include <stdlib.h>

/* Replays take longer than the formulas, and more so with many charges. */
enum { MOST_REPLAYED_SETS = 20000 };
#define MOST_SAMPLED_ARCS 200

struct tnt_table {
    machine_table *machine; /* If set, it has the rows, and the rest is unused. */
    tnt_spec spec;          /* The caller's, with the offsets held. */
    cannon gun;
    problem problem;
    firing firing;
    design plan;
    count_sets sets;
    size_t arc, arc_count;
    vec3 *landings;
    double *apexes;
    double *longer; /* For each stack and then each arc, the range with one charge more. */
    const char **names;
    int64_t *counts, *stack_ticks;
    double *gains;
    tnt_table_row row;

    size_t sample_rows; /* 0 for the ordinary table. */
    bool skips_arcs;
};

/* Fills the landings and apexes, and returns how many of the arcs keep within the heights. */
static size_t fly(tnt_table *t)
{
    const arc_table *arcs = &t->problem.arcs;
    bool replays = spec_is_replayed(&t->spec);
    motion launch = tnt_cannon_launch(&t->gun, &t->plan);
    span heights = {INFINITY, -INFINITY};
    size_t allowed = 0;
    t->plan.ticks = (int)arcs->ticks[arcs->count - 1];
    if (replays)
        tnt_firing_load(&t->firing, &t->plan);
    for (size_t arc = 0, tick = 0; arc < arcs->count; arc++) {
        int ticks = (int)arcs->ticks[arc];
        for (; replays && tick < (size_t)ticks; tick++)
            tnt_firing_tick(&t->firing, &heights);
        if (!replays)
            heights = tnt_flight_heights(&t->gun.law, launch, ticks);
        t->landings[arc] = replays ? t->firing.world.watched->position
                                   : tnt_flight_after(&t->gun.law, launch, ticks).position;
        t->apexes[arc] = greater(heights.hi, launch.position.y);
        allowed += problem_allows_heights(&t->problem, heights);
    }
    return allowed;
}

/* A shot that ends on impact has one row, at the first T that sees it end. */
static void keep_impact_row(tnt_table *t)
{
    size_t arc = tnt_arcs_find(&t->problem.arcs, t->firing.world.watched->ending_tick);
    arc = arc > t->arc ? arc : t->arc;
    bool has_row = tnt_firing_has_arrived(&t->firing) && arc < t->arc_count;
    t->arc = has_row ? arc : 0;
    t->arc_count = has_row ? arc + 1 : 0;
}

static void fly_with_gains(tnt_table *t)
{
    size_t arcs = t->problem.arcs.count;
    /* A shot begins with a blast, and ends no sooner than its last. */
    span stages = tnt_design_stages(&t->plan, t->problem.stack_count);
    if (stages.lo > 1)
        return;
    for (size_t k = 0; k < t->problem.stack_count; k++) {
        t->counts[k] = (int64_t)t->plan.counts[k];
        t->stack_ticks[k] = design_tick(&t->plan, k);
        if (t->sample_rows > 0)
            continue;
        t->plan.counts[k]++;
        fly(t);
        t->plan.counts[k]--;
        bool has_ended = ends_on_impact(&t->spec) && tnt_firing_finish(&t->firing);
        for (size_t arc = 0; arc < arcs; arc++)
            t->longer[k * arcs + arc] =
                level_distance(spec_start(&t->spec),
                               has_ended ? t->firing.world.watched->position : t->landings[arc]);
    }
    t->arc_count = fly(t);
    for (t->arc = 0; t->arc < t->arc_count && t->problem.arcs.ticks[t->arc] < stages.hi;)
        t->arc++;
    if (ends_on_impact(&t->spec))
        keep_impact_row(t);
}

const tnt_table_row *tnt_table_next(tnt_table *table)
{
    if (table->machine)
        return tnt_machine_table_next(table->machine);
    const arc_table *arcs = &table->problem.arcs;
    while (table->arc == table->arc_count) {
        if (arcs->count == 0 || problem_outlasts_fuse(&table->problem, arcs->ticks[0]) ||
            !tnt_count_sets_next(&table->sets))
            return NULL;
        fly_with_gains(table);
    }
    size_t arc = table->arc++;
    vec3 start = spec_start(&table->spec);
    vec3 landing = table->landings[arc];
    table->row = (tnt_table_row){.stack_count = table->problem.stack_count,
                                 .names = table->names,
                                 .counts = table->counts,
                                 .gains = table->gains,
                                 .total_charges = (int64_t)table->sets.total,
                                 .ticks = (int64_t)arcs->ticks[arc],
                                 .range = level_distance(start, landing),
                                 .height = landing.y - start.y,
                                 .apex = table->apexes[arc]};
    vec3_store(landing, table->row.landing);
    table->row.stack_ticks = table->spec.info.is_staged ? table->stack_ticks : NULL;
    design plan = design_at(&table->plan, (int)table->row.ticks);
    table->row.uncertainty = tnt_landing_uncertainty(&table->gun, &plan, &(box3){landing, landing});
    for (size_t k = 0; k < table->problem.stack_count; k++)
        table->gains[k] = table->longer[k * arcs->count + arc] - table->row.range;
    return &table->row;
}

static size_t most_sampled_sets(const tnt_table *t, size_t arcs)
{
    const problem *p = &t->problem;
    double cost = (double)arcs + (double)p->stack_count / 4;
    if (spec_is_replayed(&t->spec) && p->arcs.count > 0)
        cost += p->arcs.ticks[arcs - 1] + p->strongest_push * (double)p->stack_count / 4;
    return (size_t)greater((double)t->sample_rows / cost, 1);
}

static tnt_status check_size(tnt_table *t, tnt_message *error)
{
    const problem *p = &t->problem;
    bool replays = spec_is_replayed(&t->spec);
    size_t arcs = p->arcs.count > 0 ? p->arcs.count : 1;
    /* A row's cost grows with the stacks, and the limit is meant for a handful. */
    size_t most_sets = TNT_MAX_TABLE_ROWS / arcs / (1 + p->stack_count / 16);
    if (replays && most_sets > MOST_REPLAYED_SETS)
        most_sets = MOST_REPLAYED_SETS;
    if (t->sample_rows > 0)
        most_sets = most_sampled_sets(t, arcs);
    t->sets = count_sets_of(p, &t->plan);
    size_t sets = 0;
    while (sets <= most_sets && tnt_count_sets_next(&t->sets))
        sets++;
    if (sets > most_sets && t->sample_rows == 0)
        return FAIL(error, table_too_large, "charges", BRIEF(most_sets * arcs));
    t->sets.draws = sets > most_sets ? most_sets : 0;
    return replays ? tnt_check_replay_size((double)p->stack_count + 1, p->strongest_push + 2,
                                           p->arcs.ticks[arcs - 1], "charges", error)
                   : TNT_OK;
}

static void thin_ticks(tnt_table *t)
{
    quantity *ticks = &t->spec.ticks;
    double stride = ceil(tnt_quantity_size(ticks, INFINITY) / MOST_SAMPLED_ARCS);
    t->skips_arcs = ticks->form == QUANTITY_RANGE && stride > 1 && !(t->spec.held & VARY_TICKS);
    if (t->skips_arcs)
        ticks->step *= stride;
}

static tnt_status prepare(tnt_table *t, const tnt_options *watch, tnt_message *error)
{
    size_t stacks = t->spec.stack_count;
    if (t->spec.info.is_machine && t->sample_rows == 0)
        return tnt_machine_table_create(&t->spec, watch, &t->machine, error);
    t->spec.held |= VARY_OFFSET;
    if (t->sample_rows > 0)
        thin_ticks(t);
    TRY(tnt_cannon_init(&t->gun, &t->spec, error));
    TRY(tnt_design_init(&t->plan, stacks, error));
    for (size_t k = 0; k < stacks; k++)
        if (!tnt_stack_place_now(&t->spec.stacks[k], &t->plan.places[k]))
            return FAIL(error, not_a_design, place_path(&t->spec, k).text, NULL);
    TRY(tnt_problem_init(&t->problem, &t->gun, 0, error));
    TRY(check_size(t, error));
    size_t arcs = t->problem.arcs.count + 1;
    t->landings = calloc(arcs, sizeof *t->landings);
    t->apexes = calloc(arcs, sizeof *t->apexes);
    t->longer = calloc(arcs * stacks + 1, sizeof *t->longer);
    t->names = calloc(stacks + 1, sizeof *t->names);
    t->counts = calloc(stacks + 1, sizeof *t->counts);
    t->stack_ticks = calloc(stacks + 1, sizeof *t->stack_ticks);
    t->gains = calloc(stacks + 1, sizeof *t->gains);
    if (!t->landings || !t->apexes || !t->longer || !t->counts || !t->gains || !t->names ||
        !t->stack_ticks)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < stacks; k++)
        t->names[k] = t->spec.stacks[k].name;
    return spec_is_replayed(&t->spec) ? tnt_firing_init(&t->firing, &t->gun, 0, error) : TNT_OK;
}

static tnt_status create(const tnt_spec *spec, size_t most_rows, const tnt_options *watch,
                         tnt_table **table, tnt_message *error)
{
    *table = calloc(1, sizeof **table);
    if (!*table)
        return OUT_OF_MEMORY(error);
    (*table)->spec = *spec;
    (*table)->sample_rows = most_rows;
    tnt_status status = spec->mount.is_searched ? FAIL(error, mount_not_searched, NULL, NULL)
                                                : prepare(*table, watch, error);
    if (status != TNT_OK) {
        tnt_table_free(*table);
        *table = NULL;
    }
    return status;
}

tnt_status tnt_table_sample(const tnt_spec *spec, size_t most_rows, tnt_table **table,
                            tnt_message *error)
{
    return create(spec, most_rows, &(tnt_options){0}, table, error);
}

tnt_status tnt_table_create_with_progress(const tnt_spec *spec, tnt_progress_callback progress,
                                          void *context, tnt_table **table, tnt_message *error)
{
    tnt_options watch = {.progress = progress, .progress_context = context};
    return create(spec, 0, &watch, table, error);
}

tnt_status tnt_table_create(const tnt_spec *spec, tnt_table **table, tnt_message *error)
{
    return tnt_table_sample(spec, 0, table, error);
}

bool tnt_table_is_sample(const tnt_table *table)
{
    return table->sets.draws > 0 || table->skips_arcs;
}

void tnt_table_free(tnt_table *table)
{
    if (!table)
        return;
    tnt_machine_table_free(table->machine);
    free(table->landings);
    free(table->apexes);
    free(table->longer);
    free(table->names);
    free(table->counts);
    free(table->stack_ticks);
    free(table->gains);
    tnt_firing_release(&table->firing);
    tnt_problem_release(&table->problem);
    tnt_design_release(&table->plan);
    tnt_cannon_release(&table->gun);
    free(table);
}
