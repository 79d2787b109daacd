/* Whatever the count and the exposure, a shot flies along its offset. So for one T, few offsets
 * point at the target at all, and each of those says what push it needs. They are met axis by axis,
 * each of which narrows the scale from the offset to the flight. */
#include "mount/search/pass.h"

#include "model/push.h"

typedef struct {
    pass *pass;
    push_aim aim;
    double least_count;
    int order[AXES];
    box3 goal;     /* From the site's corner, less the drop. */
    double radius; /* Of a ball that holds it. */
    const offset_component *chosen[AXES];
} offset_sweep;

/* No miss beyond this would be kept. */
static double window_of(const mount_search *s)
{
    const ranking *best = s->best;
    if (s->takes_misses)
        return lesser(best->count > 0 ? best->entries[0].miss : s->longest_miss, s->window);
    bool is_full = s->minimize == MINIMIZE_MISS && best->count == best->top;
    return is_full ? lesser(best->entries[best->top - 1].miss, s->window) : s->window;
}

static double most_charges(const mount_search *s)
{
    const ranking *best = s->best;
    bool is_full = s->minimize == MINIMIZE_CHARGES && !s->takes_misses && best->count == best->top;
    return is_full ? lesser(best->entries[best->top - 1].key.cost, s->counts.max) : s->counts.max;
}

/* What is left of `scales` for this component to land within `window` along its axis. */
static span narrowed(const offset_sweep *w, int axis, double window, span scales)
{
    const offset_component *c = w->chosen[axis];
    double lo = w->goal.lo.axis[axis] - window - c->start;
    double hi = w->goal.hi.axis[axis] + window - c->start;
    if (c->offset == 0)
        return lo <= 0 && hi >= 0 ? scales : (span){1, 0};
    return (span){greater(scales.lo, (c->offset > 0 ? lo : hi) / c->offset),
                  lesser(scales.hi, (c->offset > 0 ? hi : lo) / c->offset)};
}

/* The offsets along an axis that could, wherever in its cell the projectile starts. */
static span offsets_for(const offset_sweep *w, int axis, double window, span scales)
{
    double lo = w->goal.lo.axis[axis] - window - 1;
    double hi = w->goal.hi.axis[axis] + window;
    return (span){lo / (lo < 0 ? scales.lo : scales.hi), hi / (hi < 0 ? scales.hi : scales.lo)};
}

static bool has_walls(const offset_sweep *w, int axis)
{
    const allowed_pieces *allowed = &w->pass->search->problem->site.allowed;
    for (int seat = 0; seat < SEATS; seat++)
        if (!tnt_walls_at(allowed, w->chosen[AXIS_Y]->coordinates[seat], axis,
                          w->chosen[axis]->coordinates[seat]))
            return false;
    return true;
}

/* It moves along the first axis before the other, and so must rise over what stands that way. */
static bool can_leave(const offset_sweep *w, span scales)
{
    const offset_component *along = w->chosen[w->order[0]];
    const offset_component *up = w->chosen[AXIS_Y];
    double reach = w->aim.terms.reach;
    double lift = up->offset * (up->offset > 0 ? scales.hi : scales.lo) / reach - TNT_GRAVITY;
    double speed = along->offset * scales.lo / reach;
    double across = greater(-w->goal.lo.axis[w->order[2]], w->goal.hi.axis[w->order[2]]) + 2;
    return fabs(speed) <= greater(1, across / reach) ||
           lift >= tnt_least_rise(&w->pass->search->problem->site.allowed,
                                  up->coordinates[PROJECTILE_SEAT], w->order[0],
                                  along->coordinates[PROJECTILE_SEAT], speed);
}

/* The fewest charges come first, and for every objective but the miss they are all that count. */
static void try_pushes(offset_sweep *w, span scales)
{
    pass *p = w->pass;
    mount_search *s = p->search;
    vec3 offset = vec3_of(w->chosen[0]->offset, w->chosen[1]->offset, w->chosen[2]->offset);
    double distance = vec3_length(offset);
    double per_ray = w->aim.terms.reach * (1 / distance - 1 / BLAST_REACH) / RAYS;
    span rays_in_all = {ceil(scales.lo / per_ray), floor(scales.hi / per_ray)};
    vec3 start = vec3_of(w->chosen[0]->start, w->chosen[1]->start, w->chosen[2]->start);
    vec3 wanted_flight = vec3_sub(box_centre(&w->goal), start);
    double truest = vec3_dot(wanted_flight, offset) / square(distance);
    double wide = vec3_length(vec3_add_scaled(wanted_flight, -truest, offset)) - w->radius;
    s->work += 2;
    if (distance >= BLAST_REACH || rays_in_all.lo > rays_in_all.hi || wide > window_of(s))
        return;
    bool by_miss = s->minimize == MINIMIZE_MISS || s->takes_misses;
    double most = most_charges(s);
    unsigned revision = s->best->revision;
    p->assembly.most_clear = RAYS;
    for (int rays = RAYS; rays > 0 && rays * most >= rays_in_all.lo; rays--) {
        double wanted =
            by_miss ? floor(truest / per_ray / rays + 0.5) : ceil(rays_in_all.lo / rays);
        s->work++;
        if (rays > p->assembly.most_clear || wanted * rays > rays_in_all.hi)
            continue;
        p->shot.count = tnt_mount_next_count(s, clamp(wanted, w->least_count, most) - 1);
        p->shot.clear_rays = rays;
        if (outside(p->shot.count * rays, rays_in_all.lo, rays_in_all.hi) == 0)
            tnt_pass_propose(p, &w->aim, w->chosen);
        if (p->assembly.most_clear == 0 || (s->best->revision != revision && !by_miss))
            return;
    }
}

/* The nearest offsets, which push hardest, come first. */
static void choose(offset_sweep *w, int depth, span scales)
{
    mount_search *s = w->pass->search;
    int axis = w->order[depth];
    double window = window_of(s);
    span offsets = offsets_for(w, axis, window, scales);
    const offset_component *first = NULL;
    size_t count = tnt_offsets_within(&s->problem->axes[axis], offsets, &first);
    s->work += 2;
    for (size_t i = 0; i < count && (depth > 0 || tnt_pass_goes_on(w->pass)); i++) {
        w->chosen[axis] = first + (offsets.hi <= 0 ? count - 1 - i : i);
        span left = narrowed(w, axis, window, scales);
        s->work++;
        if (left.lo > left.hi)
            continue;
        if (depth == 0 || (depth == 1 && has_walls(w, w->order[0]) && can_leave(w, left)))
            choose(w, depth + 1, left);
        else if (depth == 2 && has_walls(w, axis))
            try_pushes(w, left);
    }
}

bool tnt_suits_sweep(const mount_search *s)
{
    const double widest = 4;
    box3 landings = tnt_mount_landings(s);
    vec3 size = vec3_sub(landings.hi, landings.lo);
    return !s->list && !s->problem->is_tuning &&
           greater(size.x, greater(size.y, size.z)) <= widest &&
           level_distance(box_nearest(&landings, s->home), s->home) > 2 * (widest + s->window);
}

void tnt_sweep(pass *p, int ticks, double least_count)
{
    const mount_search *s = p->search;
    offset_sweep w = {
        .pass = p,
        .least_count = least_count,
        .aim = {.ticks = ticks, .terms = tnt_flight_terms(&s->problem->gun->law, ticks)}};
    w.goal = box_moved(&p->landings, vec3_sub(vec3_of(0, -w.aim.terms.drop, 0), s->home));
    w.radius = vec3_length(vec3_sub(w.goal.hi, w.goal.lo)) / 2;
    vec3 middle = vec3_abs(box_centre(&w.goal));
    w.order[0] = middle.x < middle.z ? AXIS_Z : AXIS_X;
    w.order[1] = AXIS_Y;
    w.order[2] = AXIS_Z - w.order[0];
    p->shot.ticks = ticks;
    /* A charge is at least a block away, and pushes by less than 1. */
    choose(&w, 0, (span){1e-9, w.aim.terms.reach * most_charges(s)});
}

void tnt_sweep_all(pass *p, double least_count)
{
    for (int ticks = SEATING_TIME; ticks > 0; ticks--)
        if (tnt_mount_allows_ticks(p->search, ticks))
            tnt_sweep(p, ticks, least_count);
}
