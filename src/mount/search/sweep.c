/* Whatever the count and the exposure, a shot flies along its offset. So few offsets point at the
 * target at all, and each of those says what push it needs. They are met axis by axis, each of
 * which narrows the scale from the offset to the flight. The two level axes come first, since what
 * points at the target from above does so for every T and every height of site. */
#include "mount/search/bounds.h"
#include "mount/search/pass.h"

#include "model/push.h"

#include <stdlib.h>

enum { FIRST_ALLOWANCE = 1500 };

/* A component of the offset along a level axis, or one along each, and what they leave open. */
typedef struct {
    span scales;
    level_set levels[SEATS];
    const offset_component *along, *across;
} heading;

struct sweeper {
    pass *pass;
    mount_search *search;
    int along, across; /* The level axes. The target is further along the first. */

    size_t turn;       /* Varies what comes first, where there is no time for all. */
    uint64_t pause_at; /* The work at which it moves on to the next group along. */

    unsigned revision; /* Of the ranking that the bounds follow. */
    size_t arc_count;
    arc_bounds *arcs[SEATING_TIME]; /* Those that are still open, the likeliest first. */
    arc_bounds room_for_arcs[SEATING_TIME];
    /* For any of them. */
    span scales;
    double window;
    level_set leaving[SIDES][STEPS_PER_CELL];

    vec3 offset;
    int faster; /* The level axis along which it moves first. */
    size_t along_count, heading_count;
    heading alongs[MOST_COORDINATES];
    heading headings[MOST_COORDINATES * MOST_COORDINATES];
    heading any_heading;
};

sweeper *tnt_sweeper_create(void)
{
    return malloc(sizeof(sweeper));
}

static bool goes_on(sweeper *w)
{
    return w->search->work < w->pause_at && tnt_pass_goes_on(w->pass);
}

/* ---- Bounds ---- */

static void unite_arcs(sweeper *w)
{
    w->revision = w->search->best->revision;
    w->scales = NO_SPAN;
    w->window = 0;
    memset(w->leaving, 0, sizeof w->leaving);
    for (size_t i = 0; i < w->arc_count; i++) {
        const arc_bounds *arc = w->arcs[i];
        w->scales = span_of_both(w->scales, arc->scales);
        w->window = greater(w->window, arc->level_window);
        for (int side = 0; side < SIDES; side++)
            for (int face = 0; face < STEPS_PER_CELL && side / 2 != AXIS_Y; face++)
                w->leaving[side][face] |= arc->leaving[side][face];
    }
}

/* Whether any T is left. */
static bool follow_ranking(sweeper *w)
{
    if (w->revision != w->search->best->revision) {
        size_t kept = 0;
        for (size_t i = 0; i < w->arc_count; i++)
            if (tnt_arc_bounds_tighten(w->arcs[i], w->search))
                w->arcs[kept++] = w->arcs[i];
        w->arc_count = kept;
        unite_arcs(w);
    }
    return w->arc_count > 0;
}

/* What is left of `scales` for an offset to make one of these flights. */
static span scales_for(span flights, double offset, span scales)
{
    if (offset == 0)
        return flights.lo <= 0 && flights.hi >= 0 ? scales : NO_SPAN;
    double lo = flights.lo / offset;
    double hi = flights.hi / offset;
    return common_span(scales, offset > 0 ? (span){lo, hi} : (span){hi, lo});
}

/* The offsets that could make one of these flights. */
static span offsets_for(span flights, span scales)
{
    return (span){flights.lo / (flights.lo < 0 ? scales.lo : scales.hi),
                  flights.hi / (flights.hi < 0 ? scales.hi : scales.lo)};
}

static span level_flights(const sweeper *w, int axis, span starts)
{
    const box3 *goal = &w->arcs[0]->goal;
    return (span){goal->lo.axis[axis] - w->window - starts.hi,
                  goal->hi.axis[axis] + w->window - starts.lo};
}

/* ---- One offset, from one start ---- */

typedef struct {
    span scales; /* That land within the window. */
    double truest, miss;
} line_fit;

/* An axis on which the landing may be within the goal adds nothing to the miss. */
static line_fit fit_line(vec3 offset, const box3 *goal, span scales, double window)
{
    vec3 way = VEC3_ZERO;
    vec3 wanted = VEC3_ZERO;
    for (int axis = 0; axis < AXES; axis++) {
        double d = offset.axis[axis];
        span flown = {d * (d < 0 ? scales.hi : scales.lo), d * (d < 0 ? scales.lo : scales.hi)};
        span within = {goal->lo.axis[axis], goal->hi.axis[axis]};
        if (within.lo == within.hi || flown.hi <= within.lo || flown.lo >= within.hi) {
            way.axis[axis] = d;
            wanted.axis[axis] = clamp(flown.lo, within.lo, within.hi);
        }
    }
    double steepness = vec3_dot(way, way);
    double truest = steepness > 0 ? vec3_dot(wanted, way) / steepness : (scales.lo + scales.hi) / 2;
    vec3 gap = vec3_add_scaled(wanted, -truest, way);
    double spare = square(window) - vec3_dot(gap, gap);
    if (spare < 0)
        return (line_fit){NO_SPAN, truest, INFINITY};
    double half = steepness > 0 ? sqrt(spare / steepness) : INFINITY;
    scales = common_span(scales, (span){truest - half, truest + half});
    return (line_fit){scales, clamp(truest, scales.lo, scales.hi), vec3_dot(gap, gap)};
}

/* A range of sites makes a flat target a row of them, a block apart. For the least apex, only the
 * lowest site that hits matters. */
static line_fit fit_target(const sweeper *w, const arc_bounds *arc, vec3 start, span scales)
{
    const mount_search *s = w->search;
    box3 goal = box_moved(&arc->goal, vec3_scale(start, -1));
    double height = arc->height;
    if (height >= 1 || s->moves.lo.y == s->moves.hi.y)
        return fit_line(w->offset, &goal, scales, arc->window);
    double highest = goal.hi.y - height;
    double first = greater(ceil(highest - w->offset.y * scales.hi - arc->window), 0);
    double last =
        lesser(goal.hi.y - w->offset.y * scales.lo + arc->window, s->moves.hi.y - s->moves.lo.y);
    line_fit all = {NO_SPAN, 0, INFINITY};
    for (int risen = (int)lesser(first, last + 1); risen <= last; risen++) {
        goal.lo.y = highest - risen;
        goal.hi.y = goal.lo.y + height;
        span under = {scales.lo, lesser(scales.hi, (goal.lo.y + arc->headroom) / w->offset.y)};
        line_fit one = fit_line(w->offset, &goal, under, arc->window);
        if (is_empty_span(one.scales))
            continue;
        if (s->minimize == MINIMIZE_APEX && !s->takes_misses)
            return one;
        span both = span_of_both(all.scales, one.scales);
        all = one.miss < all.miss ? one : all;
        all.scales = both;
    }
    return all;
}

/* The fewest charges come first. More of them behind more shields are only for the lower ranks,
 * which in a tie of ticks are better left to other offsets. */
static void try_pushes(sweeper *w, const arc_bounds *arc,
                       const offset_component *const chosen[AXES], line_fit fit, double per_ray)
{
    pass *p = w->pass;
    mount_search *s = w->search;
    span rays_in_all = {ceil(fit.scales.lo / per_ray), floor(fit.scales.hi / per_ray)};
    bool by_miss = s->minimize == MINIMIZE_MISS || s->takes_misses;
    bool takes_one = !by_miss && (s->best->top == 1 || s->minimize == MINIMIZE_TICKS);
    unsigned revision = s->best->revision;
    double most = arc->most_charges;
    p->shot.ticks = arc->ticks;
    p->assembly.most_clear = RAYS;
    for (int rays = RAYS; rays > 0 && rays * most >= rays_in_all.lo && !is_empty_span(rays_in_all);
         rays--) {
        s->work++;
        if (rays > p->assembly.most_clear)
            continue;
        double wanted =
            by_miss ? floor(fit.truest / per_ray / rays + 0.5) : ceil(rays_in_all.lo / rays);
        if (wanted * rays > rays_in_all.hi)
            continue;
        p->shot.count = tnt_mount_next_count(s, clamp(wanted, s->counts.min, most) - 1);
        p->shot.clear_rays = rays;
        if (outside(p->shot.count * rays, rays_in_all.lo, rays_in_all.hi) == 0) {
            s->work += 20;
            tnt_pass_propose(p, arc->terms, chosen);
        }
        if (p->assembly.most_clear == 0 || (takes_one && s->best->revision != revision))
            return;
    }
}

/* ---- The height ---- */

static bool has_levels(const heading *h, const offset_component *up)
{
    return h->levels[PROJECTILE_SEAT] >> up->coordinates[PROJECTILE_SEAT].step &
           h->levels[CHARGE_SEAT] >> up->coordinates[CHARGE_SEAT].step & 1;
}

static void try_headings(sweeper *w, const arc_bounds *arc, const offset_component *up, span scales,
                         double per_ray)
{
    const allowed_pieces *allowed = &w->search->problem->site.allowed;
    double reach = arc->terms.reach;
    w->search->work += w->heading_count / 4;
    for (const heading *h = w->headings; h < w->headings + w->heading_count; h++) {
        span left = common_span(scales, h->scales);
        if (is_empty_span(left) || !has_levels(h, up))
            continue;
        const offset_component *chosen[AXES] = {[AXIS_Y] = up};
        chosen[w->along] = h->along;
        chosen[w->across] = h->across;
        double lift = tnt_least_lift(allowed, up->coordinates[PROJECTILE_SEAT], w->faster,
                                     chosen[w->faster]->coordinates[PROJECTILE_SEAT],
                                     w->offset.axis[w->faster] * left.lo / reach);
        left.lo = greater(left.lo, lift * reach / up->offset);
        w->search->work++;
        if (is_empty_span(left))
            continue;
        vec3 start = vec3_of(chosen[AXIS_X]->start, up->start, chosen[AXIS_Z]->start);
        w->search->work += 4;
        try_pushes(w, arc, chosen, fit_target(w, arc, start, left), per_ray);
        if (!goes_on(w))
            return;
    }
}

/* The scale is `per_ray` times a whole number of rays. */
static void try_offset(sweeper *w, const arc_bounds *arc, const offset_group *group, span scales)
{
    w->offset.y = group->offset;
    w->search->work += 2;
    double distance = vec3_length(w->offset);
    if (outside(distance, arc->distances.lo, arc->distances.hi) > ROUNDING)
        return;
    double per_ray = arc->terms.reach * (1 / distance - 1 / BLAST_REACH) / RAYS;
    scales = scales_for(arc->climb, group->offset, scales);
    span rays = {ceil(scales.lo / per_ray),
                 lesser(floor(scales.hi / per_ray), RAYS * arc->most_charges)};
    if (isfinite(arc->most_sensitivity) && !is_empty_span(rays)) {
        w->search->work += 8;
        proposal weakest = {.count = rays.lo, .clear_rays = 1};
        double least = tnt_proposal_sensitivity(&weakest, w->offset, arc->terms.reach, arc->depth);
        rays.hi = lesser(rays.hi, floor(rays.lo * arc->most_sensitivity / least + ROUNDING));
    }
    if (is_empty_span(rays))
        return;
    scales = (span){rays.lo * per_ray - ROUNDING, rays.hi * per_ray + ROUNDING};
    for (const offset_component *up = group->first; up < group->end && goes_on(w); up++) {
        w->search->work++;
        if (!has_levels(&w->any_heading, up))
            continue;
        span left =
            scales_for(arc->climbs[up->coordinates[PROJECTILE_SEAT].step], up->offset, scales);
        if (!is_empty_span(left))
            try_headings(w, arc, up, left, per_ray);
    }
}

static void try_heights(sweeper *w)
{
    for (size_t i = 0; i < w->arc_count && goes_on(w); i++) {
        const arc_bounds *arc = w->arcs[(i + w->turn) % w->arc_count];
        span scales = common_span(w->any_heading.scales, arc->scales);
        const offset_group *groups = NULL;
        size_t count = is_empty_span(scales)
                           ? 0
                           : tnt_groups_within(&w->search->problem->axes[AXIS_Y],
                                               offsets_for(arc->climb, scales), &groups);
        w->search->work += 2;
        for (size_t k = 0; k < count; k++)
            try_offset(w, arc, &groups[k], scales);
    }
}

/* ---- The level axes ---- */

/* Those that can point at the target, and have walls at some level. */
static size_t list_components(sweeper *w, int axis, const offset_group *group, span scales,
                              heading list[MOST_COORDINATES])
{
    const allowed_pieces *allowed = &w->search->problem->site.allowed;
    size_t count = 0;
    for (const offset_component *c = group->first; c < group->end; c++) {
        heading *next = &list[count];
        next->along = next->across = c;
        next->scales =
            scales_for(level_flights(w, axis, (span){c->start, c->start}), c->offset, scales);
        for (int seat = 0; seat < SEATS; seat++) {
            seat_coordinate wall = c->coordinates[seat];
            next->levels[seat] = allowed->walled[side_of(axis, wall.way)][wall.step];
        }
        count += !is_empty_span(next->scales);
    }
    w->search->work += (uint64_t)(group->end - group->first) / 2;
    return count;
}

static level_set levels_to_leave(const sweeper *w, int axis, const offset_component *c)
{
    seat_coordinate wall = c->coordinates[PROJECTILE_SEAT];
    return axis == w->faster ? w->leaving[side_of(axis, wall.way)][wall.step] : ~(level_set)0;
}

static void list_headings(sweeper *w, const offset_group *group, span scales)
{
    heading acrosses[MOST_COORDINATES];
    size_t count = list_components(w, w->across, group, scales, acrosses);
    heading *any = &w->any_heading;
    *any = (heading){.scales = NO_SPAN};
    w->heading_count = 0;
    for (const heading *a = w->alongs; a < w->alongs + w->along_count; a++) {
        level_set levels = a->levels[PROJECTILE_SEAT] & levels_to_leave(w, w->along, a->along);
        w->search->work += levels ? count / 4 : 0;
        for (const heading *b = acrosses; b < acrosses + count && levels; b++) {
            span both = common_span(a->scales, b->scales);
            if (is_empty_span(both))
                continue;
            heading next = {
                both,
                {levels & b->levels[PROJECTILE_SEAT] & levels_to_leave(w, w->across, b->across),
                 a->levels[CHARGE_SEAT] & b->levels[CHARGE_SEAT]},
                a->along,
                b->across};
            if (!next.levels[PROJECTILE_SEAT] || !next.levels[CHARGE_SEAT])
                continue;
            w->headings[w->heading_count++] = next;
            any->scales = span_of_both(any->scales, both);
            for (int seat = 0; seat < SEATS; seat++)
                any->levels[seat] |= next.levels[seat];
        }
    }
    w->search->work += w->heading_count / 2;
}

static void try_along(sweeper *w, const offset_group *group)
{
    span scales = scales_for(level_flights(w, w->along, group->starts), group->offset, w->scales);
    w->search->work++;
    if (is_empty_span(scales))
        return;
    w->offset.axis[w->along] = group->offset;
    w->along_count = list_components(w, w->along, group, scales, w->alongs);
    const offset_group *groups = NULL;
    size_t count =
        tnt_groups_within(&w->search->problem->axes[w->across],
                          offsets_for(level_flights(w, w->across, (span){0, 1}), scales), &groups);
    for (size_t i = 0; i < count && follow_ranking(w) && goes_on(w); i++) {
        /* Those in the middle point most nearly at the target. */
        const offset_group *across = &groups[i % 2 ? count / 2 - (i + 1) / 2 : count / 2 + i / 2];
        w->offset.axis[w->across] = across->offset;
        w->faster = fabs(w->offset.x) < fabs(w->offset.z) ? AXIS_Z : AXIS_X;
        list_headings(w, across, scales);
        if (w->heading_count > 0)
            try_heights(w);
    }
}

double tnt_sweep_width(const mount_search *s)
{
    const double narrow = 4;
    box3 landings = tnt_mount_landings(s);
    vec3 size = vec3_sub(landings.hi, landings.lo);
    double width = greater(greater(size.x, size.z), narrow);
    bool is_far =
        level_distance(box_nearest(&landings, s->home), s->home) > 2 * (width + s->window);
    return is_far && !s->list && !s->problem->is_tuning ? width : INFINITY;
}

/* Short flights are the flattest and the steadiest, and long ones need the least push. */
static void open_arcs(sweeper *w, int shortest, int longest)
{
    mount_search *s = w->search;
    w->arc_count = 0;
    for (int i = 0; i <= longest - shortest; i++) {
        int ticks = has_figure(s->minimize) && !s->takes_misses ? shortest + i : longest - i;
        arc_bounds *arc = w->arcs[w->arc_count] = &w->room_for_arcs[w->arc_count];
        w->arc_count += tnt_mount_allows_ticks(s, ticks) && tnt_arc_bounds_init(arc, s, ticks);
    }
    unite_arcs(w);
}

/* A step that is coprime to `count` and about 0.62 of it, so that any few turns in a row are spread
 * over the whole. */
static size_t scattering_stride(size_t count)
{
    for (size_t stride = count * 13 / 21 + 1;; stride++) {
        size_t a = stride;
        for (size_t b = count; b > 0;) {
            size_t rest = a % b;
            a = b;
            b = rest;
        }
        if (a == 1)
            return stride;
    }
}

/* A near target has more offsets than any work limit, and only a good figure in hand rules them
 * out. So each group along is given a little work, and those that need more get it in later rounds.
 */
static bool sample_in_rounds(sweeper *w, const offset_group *groups, size_t count)
{
    bool is_done[MOST_GROUPS] = {false};
    size_t left = count;
    size_t stride = scattering_stride(count);
    for (uint64_t allowance = FIRST_ALLOWANCE; left > 0; allowance *= 4) {
        for (size_t i = 0; i < count; i++, w->turn++) {
            size_t index = (count / 2 + i * stride) % count;
            if (!follow_ranking(w) || !tnt_pass_goes_on(w->pass))
                return w->arc_count == 0;
            if (is_done[index])
                continue;
            w->pause_at = w->search->work + allowance;
            try_along(w, &groups[index]);
            is_done[index] = goes_on(w);
            left -= is_done[index];
        }
    }
    return true;
}

bool tnt_sweep(pass *p, int shortest, int longest)
{
    mount_search *s = p->search;
    sweeper *w = s->problem->sweeper;
    w->pass = p;
    w->search = s;
    w->along = fabs(p->centre.x) < fabs(p->centre.z) ? AXIS_Z : AXIS_X;
    w->across = AXIS_Z - w->along;
    w->turn = 0;
    w->pause_at = UINT64_MAX;
    open_arcs(w, shortest, longest);
    if (w->arc_count == 0)
        return true;
    span offsets = offsets_for(level_flights(w, w->along, (span){0, 1}), w->scales);
    const offset_group *groups = NULL;
    size_t count = tnt_groups_within(&s->problem->axes[w->along], offsets, &groups);
    if (has_figure(s->minimize) && !s->takes_misses)
        return sample_in_rounds(w, groups, count);
    /* The nearest offsets, which push hardest, come first. */
    for (size_t i = 0; i < count && follow_ranking(w) && goes_on(w); i++)
        try_along(w, &groups[offsets.hi <= 0 ? count - 1 - i : i]);
    return goes_on(w);
}
