/* For each count, T and exposure k/27, the formulas give the one offset that lands on the target.
 * The few offsets near it that blocks can hold are proposed, assembled, and replayed. */
#include "mount/hunt.h"

#include "model/push.h"
#include "mount/aims.h"
#include "shot/changes.h"

#define ROUNDING 1e-6

enum {
    MOST_TRIPLES = 3000,
    /* Once a rank is taken, this much more goes into finding a simpler mount for it. */
    REFINING_WORK = 60000,
    PROGRESS_INTERVAL = 1 << 20,
};

typedef struct {
    hunt *hunt;
    assembly assembly;
    proposal shot;
    double miss; /* Of `shot`, by the formulas. */
    vec3 centre; /* Of a ball that holds every landing within the window, from the site. */
    double radius;
    uint64_t stop_at;
    uint64_t next_report;
} pass;

/* How many cells hold another block than they do in the standing mount. */
static int blocks_changed(const layout *standing, const layout *mount)
{
    int changed = (int)standing->count;
    for (const placement *p = mount->items; p < mount->items + mount->count; p++) {
        const placement *old = tnt_layout_at(standing, p->cell);
        changed += !old ? 1 : -(placement_state(old) == placement_state(p));
    }
    return changed;
}

rank_key tnt_hunt_key(const hunt *h, const proposal *shot, const layout *mount, double miss)
{
    const mount_problem *p = h->problem;
    rank_key key = {.missed = !(miss <= p->gun->spec->info.tolerance), .miss = miss};
    if (key.missed)
        return key;
    if (h->minimize == MINIMIZE_CHANGES)
        key.cost = move_cost(p->gun->now.counts[0], shot->count) +
                   move_cost(ticks_now(p->gun), shot->ticks) +
                   (mount && p->is_tuning ? CHANGE_COST * blocks_changed(&p->standing, mount) : 0);
    else if (h->minimize == MINIMIZE_MISS)
        key.cost = floor(miss / MISS_RESOLUTION + 0.5);
    else
        key.cost = h->minimize == MINIMIZE_TICKS ? shot->ticks : shot->count;
    if (mount) {
        key.blocks = (double)mount->count;
        key.kinds = tnt_layout_kinds(mount);
    }
    return key;
}

bool tnt_hunt_allows_heights(const hunt *h, span flown)
{
    return flown.lo >= h->heights.lo - HEIGHT_SLACK && flown.hi <= h->heights.hi + HEIGHT_SLACK;
}

static bool is_decided_by_loop(const hunt *h)
{
    return !h->takes_misses && (h->minimize == MINIMIZE_CHARGES || h->minimize == MINIMIZE_TICKS);
}

static void limit_blocks(pass *p)
{
    const ranked_design *rival = tnt_mount_rival(p->hunt->best, &p->shot);
    bool ties = is_decided_by_loop(p->hunt) && rival && !rival->key.missed &&
                rival->key.cost == tnt_hunt_key(p->hunt, &p->shot, NULL, 0).cost;
    p->assembly.most_blocks = ties ? (size_t)rival->key.blocks : MOST_PLACEMENTS;
    uint64_t enough = p->hunt->work + REFINING_WORK;
    if (ties && enough < p->stop_at &&
        (p->hunt->minimize == MINIMIZE_CHARGES || rival->plan.counts[0] != p->shot.count ||
         p->hunt->best->top == 1))
        p->stop_at = enough;
}

static void judge(const layout *mount, void *context)
{
    pass *p = context;
    hunt *h = p->hunt;
    firing_range *range = &h->problem->range;
    rank_key key = tnt_hunt_key(h, &p->shot, mount, p->miss);
    if (!tnt_mount_would_rank(h->best, key, &p->shot))
        return;
    span heights = {INFINITY, -INFINITY};
    tnt_range_set_up(range, &p->shot, mount);
    motion end = tnt_firing_fly(&range->firing, &range->plan, &heights);
    h->work += range->firing.world.steps;
    range->firing.world.steps = 0;
    key = tnt_hunt_key(h, &p->shot, mount, box_distance(h->target, end.position));
    if (tnt_range_mount_was_hit(range, mount) || !tnt_hunt_allows_heights(h, heights) ||
        (key.missed && !h->takes_misses))
        return;
    tnt_mount_rank(h->best, key, &range->plan, &(ranked_mount){p->shot, *mount, false});
    limit_blocks(p);
}

static bool goes_on(pass *p)
{
    hunt *h = p->hunt;
    if (h->work >= p->next_report && h->options->progress && !h->cancelled) {
        tnt_progress progress = {h->work, h->options->work_limit,
                                 h->best->count ? h->best->entries[0].miss : INFINITY};
        h->cancelled = !h->options->progress(&progress, h->options->progress_context);
        p->next_report = h->work + PROGRESS_INTERVAL;
    }
    return h->work < p->stop_at && !h->cancelled;
}

/* Most offsets fail this, which takes no root. An unbounded target passes all. */
static bool points_wide(const pass *p, vec3 start, vec3 offset)
{
    vec3 across = vec3_cross(vec3_sub(p->centre, start), offset);
    return vec3_dot(across, across) > square(p->radius) * vec3_dot(offset, offset);
}

static void propose(pass *p, const push_aim *a, const stop_pair *const pairs[AXES])
{
    hunt *h = p->hunt;
    mount_problem *problem = h->problem;
    vec3 offset = vec3_of(pairs[0]->offset, pairs[1]->offset, pairs[2]->offset);
    vec3 start = vec3_of(pairs[0]->start, pairs[1]->start + a->terms.drop, pairs[2]->start);
    if (!h->takes_misses && points_wide(p, start, offset))
        return;
    p->shot.launch = vec3_scale(tnt_push(offset, 0), p->shot.count * p->shot.clear_rays / RAYS);
    vec3 landing =
        vec3_add_scaled(vec3_add(problem->plot.site, start), a->terms.reach, p->shot.launch);
    p->miss = box_distance(h->target, landing);
    if ((p->miss > h->window && !h->takes_misses) ||
        outside(vec3_length(offset), problem->distance.lo, problem->distance.hi) > 0)
        return;
    rank_key hope = tnt_hunt_key(h, &p->shot, NULL, p->miss);
    if (!tnt_mount_would_rank(h->best, hope, &p->shot))
        return;
    for (int i = 0; i < SEATS * AXES; i++)
        p->shot.stops[i / AXES][i % AXES] = pairs[i % AXES]->stops[i / AXES];
    limit_blocks(p);
    tnt_assemble(&p->assembly, &p->shot);
    h->work += p->assembly.steps;
    p->assembly.steps = 0;
}

/* A near target has far more offsets than it needs, so they are sampled at an odd stride. */
static void propose_all(pass *p, const push_aim *a, const stop_pair *const firsts[AXES],
                        const size_t counts[AXES])
{
    size_t triples = counts[0] * counts[1] * counts[2];
    size_t stride = triples / MOST_TRIPLES | 1;
    while (stride > 1 && (counts[0] % stride == 0 || stride % counts[0] == 0) && counts[0] > 1)
        stride += 2;
    for (size_t i = 0; i < triples && goes_on(p); i += stride) {
        const stop_pair *pairs[AXES] = {firsts[0] + i % counts[0],
                                        firsts[1] + i / counts[0] / counts[2],
                                        firsts[2] + i / counts[0] % counts[2]};
        p->hunt->work += 2;
        propose(p, a, pairs);
    }
}

static void try_exposures(pass *p, const push_aim *a)
{
    static const int SPARSEST_FIRST[AXES] = {AXIS_Y, AXIS_X, AXIS_Z};
    hunt *h = p->hunt;
    const mount_problem *problem = h->problem;
    double ball = (h->window + SEAT_LEEWAY) / a->terms.reach;
    double along = ball + vec3_dot(vec3_abs(a->direction), a->leeway);
    vec3 across;
    for (int axis = 0; axis < AXES; axis++)
        across.axis[axis] =
            (ball * sqrt(1 - lesser(square(a->direction.axis[axis]), 1)) + a->leeway.axis[axis]) /
            a->length;
    p->shot.ticks = a->ticks;
    for (int rays = RAYS; rays > 0 && goes_on(p); rays--) {
        double per_push = BLAST_REACH * RAYS / (p->shot.count * rays);
        double distance = BLAST_REACH - a->length * per_push;
        double depth = along * per_push;
        h->work += 2;
        if (distance + depth < problem->distance.lo)
            break;
        const stop_pair *firsts[AXES];
        size_t counts[AXES];
        bool has_stops = distance - depth <= problem->distance.hi;
        for (int turn = 0; turn < AXES && has_stops; turn++) {
            int axis = SPARSEST_FIRST[turn];
            double middle = distance * a->direction.axis[axis];
            double half =
                depth * fabs(a->direction.axis[axis]) + (distance + depth) * across.axis[axis];
            counts[axis] = tnt_stops_within(&problem->axes[axis],
                                            (span){middle - half, middle + half}, &firsts[axis]);
            has_stops = counts[axis] > 0;
        }
        p->shot.clear_rays = rays;
        if (has_stops)
            propose_all(p, a, firsts, counts);
    }
}

double tnt_hunt_next_count(const hunt *h, double after)
{
    const switch_bank *bank = &h->problem->gun->banks[0];
    do
        after = tnt_quantity_at_least(&h->counts, after + 1);
    while (isfinite(after) && bank->count > 0 && after <= (double)bank->largest &&
           !tnt_switch_bank_makes(bank, (int64_t)after));
    return bank->count > 0 && after > (double)bank->largest ? INFINITY : after;
}

static bool is_full_below(const hunt *h, double cost)
{
    const ranking *best = h->best;
    return is_decided_by_loop(h) && best->count == best->top &&
           best->entries[best->top - 1].key.cost < cost;
}

/* Long flights come first, since they need the least push. */
static void try_counts(pass *p, const push_aim *aims, size_t aim_count)
{
    hunt *h = p->hunt;
    bool by_charges = h->minimize == MINIMIZE_CHARGES;
    double least_push = INFINITY;
    for (size_t i = 0; i < aim_count; i++)
        least_push = lesser(least_push, aims[i].length);
    if (aim_count == 0 || least_push > h->counts.max)
        return;
    p->shot.count = tnt_hunt_next_count(h, greater(floor(least_push) - 1, 0));
    while (isfinite(p->shot.count) && goes_on(p) &&
           !(by_charges && is_full_below(h, p->shot.count))) {
        for (size_t i = aim_count; i-- > 0;)
            try_exposures(p, &aims[i]);
        p->stop_at = by_charges ? h->work_limit : p->stop_at;
        p->shot.count = tnt_hunt_next_count(h, p->shot.count);
    }
}

void tnt_hunt(hunt *h)
{
    mount_problem *problem = h->problem;
    pass p = {.hunt = h,
              .assembly = {.plot = &problem->plot,
                           .rules = &problem->gun->rules,
                           .blast_height = spec_blast_height(problem->gun->spec),
                           .builder = problem->builder,
                           .take = judge,
                           .context = &p},
              .centre = vec3_sub(box_centre(h->target), problem->plot.site),
              .radius =
                  h->window + vec3_length(vec3_sub(h->target->hi, h->target->lo)) / 2 + ROUNDING,
              .stop_at = h->work_limit,
              .next_report = h->work + PROGRESS_INTERVAL};
    bool by_ticks = h->minimize == MINIMIZE_TICKS && !h->takes_misses;
    push_aim *aims = problem->aims;
    size_t aim_count = 0;
    for (int ticks = 1; ticks <= SEATING_TIME && !(by_ticks && is_full_below(h, ticks)); ticks++) {
        if (tnt_quantity_at_least(&h->ticks, ticks) != ticks)
            continue;
        aim_count += tnt_list_aims(h, ticks, aims + aim_count);
        if (by_ticks) {
            p.stop_at = h->work_limit;
            try_counts(&p, aims, aim_count);
            aim_count = 0;
        }
    }
    try_counts(&p, aims, aim_count);
}
