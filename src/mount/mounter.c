#include "mount/mount.h"

#include "model/push.h"
#include "mount/aims.h"
#include "mount/describe.h"
#include "mount/explain.h"
#include "mount/mounter.h"
#include "mount/unaltered.h"
#include "replay/sensitivity.h"
#include "replay/warnings.h"

#include <stdlib.h>

/* The push of each charge at about the nearest that two seats can be. */
#define BEST_EFFICIENCY 0.8
#define LIFT_STEP 0.04

enum { WIDENING_SHARE = 128 };
#define WIDENINGS 14
enum { WORLD_BORDER = 29999984, OTHER_DIMENSIONS_TOP = 256 };

struct mounter {
    source base;
    box3 target;
    mount_problem problem;
    hunt asked; /* The spec's limits. */
    bool ran_out;
    ranking searched;
    unaltered_mount unaltered; /* These two serve only in tuning. */
    ranking merged;
    mount_description *descriptions;
};

static tnt_status check_spec(const tnt_spec *spec, tnt_message *error)
{
    if (spec->info.projectile != TNT_PRIMED_TNT)
        return FAIL(error, mount_needs_tnt, "projectile.type", NULL);
    if (!vec3_equal(spec->velocity, VEC3_ZERO))
        return FAIL(error, mount_needs_rest, "projectile.velocity", NULL);
    if (spec->stack_count != 1)
        return FAIL(error, mount_needs_one_stack, "charges", BRIEF(spec->stack_count));
    if (spec->ticks.min > SEATING_TIME)
        return FAIL(error, no_time_to_seat, "ticks", EXACT(SEATING_TIME));
    return TNT_OK;
}

static tnt_status survey_plot(mount_problem *p, const existing_mount *old, tnt_message *error)
{
    const block_set *blocks = &p->gun->spec->blocks;
    block_set *others = &p->plot.terrain;
    others->blocks = calloc(blocks->count + 1, sizeof(block));
    if (!others->blocks)
        return OUT_OF_MEMORY(error);
    for (const block *b = blocks->blocks; b && b < blocks->blocks + blocks->count; b++) {
        const piece *known = tnt_mount_piece(old, b);
        if (tnt_is_terrain(old, b))
            others->blocks[others->count++] = *b;
        else if (known)
            p->standing.items[p->standing.count++] = (placement){
                vec3_sub(b->cell, p->plot.site), known, TNT_ROLE_SPARE, CHARGE_SEAT, b->is_wet};
    }
    return tnt_blocks_index(others, error);
}

/* A range of offsets is a limit. Any other place is what the mount replaces. */
static span allowed_offsets(const stack_spec *stack, int axis)
{
    const quantity *q = &stack->place[axis];
    return !stack->by_position && q->form == QUANTITY_RANGE ? (span){q->min, q->max}
                                                            : (span){-INFINITY, INFINITY};
}

/* A mount that stands already may be in a world of another height, so its site is not refused. */
static tnt_status bound_plot(mount_problem *p, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    const game_rules *rules = &p->gun->rules;
    span heights = spec->dimension > DIMENSION_OVERWORLD
                       ? (span){0, OTHER_DIMENSIONS_TOP - 1}
                       : (span){rules->world_bottom, rules->world_top - 1};
    vec3 site = p->plot.site;
    p->plot.world = (box3){vec3_sub(vec3_of(-WORLD_BORDER, heights.lo, -WORLD_BORDER), site),
                           vec3_sub(vec3_of(WORLD_BORDER - 1, heights.hi, WORLD_BORDER - 1), site)};
    if (p->is_tuning || box_distance(&p->plot.world, VEC3_ZERO) == 0)
        return TNT_OK;
    if (outside(site.y, heights.lo, heights.hi) > 0)
        return FAIL(error, site_outside_heights, "site", EXACT(site.y),
                    tnt_game_name(spec_release(spec)).text, EXACT(heights.lo), EXACT(heights.hi));
    return FAIL(error, site_past_border, "site", BRIEF(WORLD_BORDER));
}

static tnt_status prepare_problem(mount_problem *p, const existing_mount *old, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    const stack_spec *stack = &spec->stacks[0];
    TRY(check_spec(spec, error));
    p->is_tuning = !spec->mount.has_site;
    if (p->is_tuning && !old->is_found)
        return FAIL(error, no_mount_to_vary, "blocks", NULL);
    p->plot.site = p->is_tuning ? old->site : vec3_floor(spec_start(spec));
    p->plot.standing = p->is_tuning ? &p->standing : NULL;
    TRY(bound_plot(p, error));
    p->distance = (span){isnan(stack->distance.lo) ? DEFAULT_MIN_DISTANCE : stack->distance.lo,
                         isnan(stack->distance.hi) ? BLAST_REACH : stack->distance.hi};
    TRY(tnt_kit_init(&p->plot.kit, spec, error));
    TRY(survey_plot(p, old, error));
    for (int axis = 0; axis < AXES; axis++)
        TRY(tnt_stops_init(&p->axes[axis], &p->plot.kit, axis, allowed_offsets(stack, axis),
                           spec_blast_height(spec), p->is_tuning ? old : NULL, error));
    p->aims = calloc(MOST_AIMS, sizeof *p->aims);
    p->builder = tnt_builder_create();
    if (!p->aims || !p->builder)
        return OUT_OF_MEMORY(error);
    return tnt_range_init(&p->range, p->gun, &p->plot, error);
}

static tnt_status take_quantity(quantity *q, bool is_held, const char *path, tnt_message *error)
{
    if (is_held && !quantity_is_set(q))
        return FAIL(error, nothing_to_hold, path, NULL);
    *q = is_held ? quantity_fixed(quantity_value(q)) : *q;
    return TNT_OK;
}

static tnt_status prepare_tuning(mounter *m, const existing_mount *old, tnt_message *error)
{
    TRY(tnt_ranking_init(&m->merged, m->searched.top, 1, m->searched.counts_are_fixed,
                         sizeof(ranked_mount), error));
    m->asked.best = &m->merged;
    return tnt_unaltered_init(&m->unaltered, &m->problem, old, &m->searched, error);
}

static tnt_status prepare(mounter *m, const tnt_options *options, tnt_message *error)
{
    const tnt_spec *spec = m->problem.gun->spec;
    hunt *h = &m->asked;
    existing_mount old = tnt_find_mount(spec);
    TRY(prepare_problem(&m->problem, &old, error));
    *h = (hunt){.problem = &m->problem,
                .counts = spec->stacks[0].count,
                .ticks = spec->ticks,
                .heights = {spec->floor, spec->ceiling},
                .minimize = spec->minimize,
                .best = &m->searched,
                .window = spec->info.tolerance,
                .longest_push = INFINITY,
                .least_lift = LEAST_LIFT,
                .work_limit = options->work_limit / 2,
                .options = options};
    TRY(take_quantity(&h->counts, spec->held & VARY_COUNT, "charges[0].count", error));
    TRY(take_quantity(&h->ticks, spec->held & VARY_TICKS, "ticks", error));
    if (h->counts.min > spec->max_charges)
        return FAIL(error, counts_exceed_max_charges, "max_charges", BRIEF(h->counts.min),
                    BRIEF(spec->max_charges));
    h->counts.max =
        tnt_quantity_at_most(&h->counts, lesser(spec->max_charges, MAX_REPLAYED_TNT - 1));
    TRY(tnt_ranking_init(&m->searched, options->top, 1, h->counts.min == h->counts.max,
                         sizeof(ranked_mount), error));
    m->descriptions = calloc(options->top, sizeof *m->descriptions);
    if (!m->descriptions)
        return OUT_OF_MEMORY(error);
    return m->problem.is_tuning ? prepare_tuning(m, &old, error) : TNT_OK;
}

static void free_source(source *s)
{
    mounter *m = (mounter *)s;
    tnt_range_release(&m->problem.range);
    for (int axis = 0; axis < AXES; axis++)
        free(m->problem.axes[axis].pairs);
    free(m->problem.plot.terrain.blocks);
    free(m->problem.plot.terrain.sorted);
    tnt_kit_release(&m->problem.plot.kit);
    tnt_unaltered_release(&m->unaltered);
    free(m->problem.aims);
    free(m->problem.builder);
    tnt_ranking_release(&m->merged);
    tnt_ranking_release(&m->searched);
    free(m->descriptions);
    free(m);
}

/* Asks for less and less, until the design to show is as near as was asked. */
static void find_nearest(hunt *h)
{
    const uint64_t least_work = 1000000;
    double distance = box_distance(h->target, h->problem->plot.site);
    h->takes_misses = true;
    h->window = greater(h->window, 0.25);
    for (int i = 0; i < WIDENINGS && !h->cancelled; i++) {
        if (h->best->count > 0 && h->best->entries[0].miss <= h->window)
            break;
        h->least_lift = LEAST_LIFT + LIFT_STEP * (i + 1);
        double efficiency = BEST_EFFICIENCY * (1 - (double)i / WIDENINGS);
        h->longest_push = efficiency * h->counts.max;
        h->window = lesser(4 * h->window, 2 + 0.02 * lesser(distance, 36 * h->longest_push));
        h->work_limit = h->work + h->options->work_limit / WIDENING_SHARE + least_work;
        tnt_hunt(h);
    }
}

static tnt_status find_mounts(source *s, const box3 *target, search_outcome *found,
                              tnt_message *error)
{
    mounter *m = (mounter *)s;
    (void)error;
    m->asked.target = target;
    hunt h = m->asked;
    h.best = &m->searched;
    h.best->count = 0;
    if (m->problem.is_tuning)
        tnt_unaltered_search(&m->unaltered, &h);
    tnt_hunt(&h);
    m->ran_out = h.work >= h.work_limit;
    if (h.best->count == 0 && !ranking_has_hit(&m->unaltered.shortlist))
        find_nearest(&h);
    if (m->problem.is_tuning)
        tnt_unaltered_merge(&m->unaltered, &h, &m->merged);
    *found = (search_outcome){
        .best = m->asked.best, .work = h.work, .ran_out = m->ran_out, .cancelled = h.cancelled};
    return TNT_OK;
}

static tnt_status report_mount(source *s, size_t rank, shot_report *report, warning_list *warnings,
                               tnt_message *error)
{
    mounter *m = (mounter *)s;
    (void)error;
    ranked_mount *entry = m->asked.best->entries[rank].detail;
    firing_range *range = &m->problem.range;
    firing *f = entry->is_unaltered ? &m->unaltered.firing : &range->firing;
    design *plan = entry->is_unaltered ? &m->unaltered.plan : &range->plan;
    if (entry->is_unaltered)
        tnt_unaltered_set_up(&m->unaltered, entry->shot.count, entry->shot.ticks);
    else
        tnt_range_set_up(range, &entry->shot, &entry->mount);
    if (entry->is_unaltered && !tnt_unaltered_loads(&m->unaltered, &entry->mount) && warnings)
        SAY(tnt_warning_add(warnings), mount_may_not_load, "blocks", EXACT(entry->shot.ticks));
    if (m->asked.options->sensitivity)
        tnt_report_sensitivity(report, f->gun, f, plan);
    tnt_firing_report(f, plan, m->asked.target, report);
    f->world.steps = 0;
    tnt_describe_mount(&m->descriptions[rank], &m->problem, entry,
                       f->world.entities[0].seen_exposure, report);
    return TNT_OK;
}

static tnt_status explain_miss(source *s, tnt_message *reason, tnt_message *error)
{
    const mounter *m = (mounter *)s;
    return tnt_explain_hunt(&m->asked, m->ran_out, reason, error);
}

tnt_status tnt_mount_source(const cannon *gun, const tnt_options *options, source **made,
                            tnt_message *error)
{
    static const source_methods METHODS = {find_mounts, report_mount, explain_miss, free_source};
    mounter *m = calloc(1, sizeof *m);
    *made = (source *)m;
    if (!m)
        return OUT_OF_MEMORY(error);
    m->base.methods = &METHODS;
    m->problem.gun = gun;
    return prepare(m, options, error);
}

tnt_status tnt_mounter_create(const cannon *gun, const tnt_options *options, mounter **made,
                              tnt_message *error)
{
    source *s;
    tnt_status status = tnt_mount_source(gun, options, &s, error);
    *made = (mounter *)s;
    return status;
}

void tnt_mounter_free(mounter *m)
{
    source_free((source *)m);
}

mount_outcome tnt_mounter_run(mounter *m, const box3 *target)
{
    search_outcome found;
    m->target = *target;
    find_mounts(&m->base, &m->target, &found, NULL);
    return (mount_outcome){found.best->count, found.work, found.ran_out, found.cancelled};
}

void tnt_mounter_report(mounter *m, size_t rank, shot_report *report, warning_list *warnings)
{
    report_mount(&m->base, rank, report, warnings, NULL);
}

void tnt_mounter_explain(mounter *m, tnt_message *reason)
{
    explain_miss(&m->base, reason, reason);
}
