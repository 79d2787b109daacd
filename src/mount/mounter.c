#include "mount/mounter.h"

#include "model/push.h"
#include "mount/describe.h"
#include "mount/explain.h"
#include "mount/standing.h"
#include "shot/diagnose.h"
#include "shot/sensitivity.h"
#include "shot/warnings.h"

#include <stdlib.h>

/* The push of each charge at about the nearest that two seats can be. */
#define BEST_EFFICIENCY 0.8
#define LIFT_STEP 0.04

enum { WIDENINGS = 14, WIDENING_SHARE = 128 };

struct mounter {
    mount_problem problem;
    hunt asked; /* The spec's limits. */
    bool ran_out;
    podium podium;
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

static tnt_status survey_plot(mount_problem *p, const standing_mount *old, tnt_message *error)
{
    const block_set *blocks = &p->gun->spec->blocks;
    block_set *terrain = &p->plot.terrain;
    terrain->blocks = calloc(blocks->count + 1, sizeof(block));
    if (!terrain->blocks)
        return OUT_OF_MEMORY(error);
    for (const block *b = blocks->blocks; b && b < blocks->blocks + blocks->count; b++) {
        const piece *known = tnt_mount_piece(old, b);
        if (tnt_is_terrain(old, b))
            terrain->blocks[terrain->count++] = *b;
        else if (known && p->standing.count < MOST_PLACEMENTS)
            p->standing.items[p->standing.count++] = (placement){
                vec3_sub(b->cell, p->plot.site), known, TNT_ROLE_SPARE, CHARGE_SEAT, b->is_wet};
    }
    return tnt_blocks_index(terrain, error);
}

/* A range of offsets is a limit. Any other place is what the mount replaces. */
static span allowed_offsets(const stack_spec *stack, int axis)
{
    const quantity *q = &stack->place[axis];
    return !stack->by_position && q->form == QUANTITY_RANGE ? (span){q->min, q->max}
                                                            : (span){-INFINITY, INFINITY};
}

static tnt_status prepare_problem(mount_problem *p, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    const stack_spec *stack = &spec->stacks[0];
    TRY(check_spec(spec, error));
    standing_mount old = tnt_find_mount(spec);
    p->is_tuning = !spec->mount.has_site;
    if (p->is_tuning && !old.is_found)
        return FAIL(error, no_mount_to_vary, "blocks", NULL);
    p->plot.site = p->is_tuning ? old.site : vec3_floor(spec_start(spec));
    p->distance = (span){isnan(stack->distance.lo) ? DEFAULT_MIN_DISTANCE : stack->distance.lo,
                         isnan(stack->distance.hi) ? BLAST_REACH : stack->distance.hi};
    TRY(tnt_kit_init(&p->plot.kit, spec, error));
    TRY(survey_plot(p, &old, error));
    for (int axis = 0; axis < AXES; axis++)
        TRY(tnt_stops_init(&p->axes[axis], &p->plot.kit, axis, allowed_offsets(stack, axis),
                           spec_blast_height(spec), p->is_tuning ? old.stops[axis] : NULL, error));
    return tnt_range_init(&p->range, p->gun, &p->plot, error);
}

static tnt_status take_quantity(quantity *q, bool is_held, const char *path, tnt_message *error)
{
    if (is_held && !quantity_is_set(q))
        return FAIL(error, nothing_to_hold, path, NULL);
    *q = is_held ? quantity_fixed(quantity_value(q)) : *q;
    return TNT_OK;
}

static tnt_status prepare(mounter *m, const tnt_options *options, tnt_message *error)
{
    const tnt_spec *spec = m->problem.gun->spec;
    hunt *h = &m->asked;
    TRY(prepare_problem(&m->problem, error));
    *h = (hunt){.problem = &m->problem,
                .counts = spec->stacks[0].count,
                .ticks = spec->ticks,
                .heights = {spec->floor, spec->ceiling},
                .minimize = spec->minimize,
                .podium = &m->podium,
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
    m->podium = (podium){.top = options->top,
                         .entries = calloc(options->top, sizeof(ranked_mount)),
                         .counts_are_fixed = h->counts.min == h->counts.max};
    m->descriptions = calloc(options->top, sizeof *m->descriptions);
    return m->podium.entries && m->descriptions ? TNT_OK : OUT_OF_MEMORY(error);
}

tnt_status tnt_mounter_create(const cannon *gun, const tnt_options *options, mounter **made,
                              tnt_message *error)
{
    *made = calloc(1, sizeof **made);
    if (!*made)
        return OUT_OF_MEMORY(error);
    (*made)->problem.gun = gun;
    return prepare(*made, options, error);
}

void tnt_mounter_free(mounter *m)
{
    if (!m)
        return;
    tnt_range_release(&m->problem.range);
    for (int axis = 0; axis < AXES; axis++)
        free(m->problem.axes[axis].pairs);
    free(m->problem.plot.terrain.blocks);
    free(m->problem.plot.terrain.sorted);
    tnt_kit_release(&m->problem.plot.kit);
    free(m->podium.entries);
    free(m->descriptions);
    free(m);
}

/* Asks for less and less, until the design to show is as near as was asked. */
static void find_nearest(hunt *h)
{
    const uint64_t least_work = 1000000;
    double distance = box_distance(&h->target, h->problem->plot.site);
    h->takes_misses = true;
    h->window = greater(h->window, 0.25);
    for (int i = 0; i < WIDENINGS && !h->cancelled; i++) {
        if (h->podium->count > 0 && h->podium->entries[0].key.miss <= h->window)
            break;
        h->least_lift = LEAST_LIFT + LIFT_STEP * (i + 1);
        double efficiency = BEST_EFFICIENCY * (1 - (double)i / WIDENINGS);
        h->longest_push = efficiency * h->counts.max;
        h->window = lesser(4 * h->window, 2 + 0.02 * lesser(distance, 36 * h->longest_push));
        h->work_limit = h->work + h->options->work_limit / WIDENING_SHARE + least_work;
        tnt_hunt(h);
    }
}

mount_outcome tnt_mounter_run(mounter *m, const box3 *target)
{
    m->asked.target = *target;
    m->podium.count = 0;
    hunt h = m->asked;
    tnt_hunt(&h);
    m->ran_out = h.work >= h.work_limit;
    if (m->podium.count == 0)
        find_nearest(&h);
    return (mount_outcome){m->podium.count, h.work, m->ran_out, h.cancelled};
}

void tnt_mounter_report(mounter *m, size_t rank, shot_report *report, warning_list *warnings)
{
    const ranked_mount *entry = &m->podium.entries[rank];
    firing_range *range = &m->problem.range;
    tnt_range_set_up(range, &entry->shot, &entry->mount);
    if (m->asked.options->sensitivity)
        tnt_report_sensitivity(report, &range->gun, &range->firing, &range->plan);
    tnt_firing_report(&range->firing, &range->plan, &m->asked.target, report);
    range->firing.world.steps = 0;
    tnt_describe_mount(&m->descriptions[rank], &m->problem, entry, report);
    if (warnings)
        tnt_warn_about_tnt_count(warnings, entry->shot.count + 1);
}

void tnt_mounter_explain(mounter *m, tnt_message *reason)
{
    tnt_explain_hunt(&m->asked, m->ran_out, reason);
}
