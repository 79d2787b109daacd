#include "mount/unaltered.h"

#include "model/push.h"
#include "mount/timing.h"

/* A miss that is shorter by less than this is the same miss, rounded another way. */
#define LEAST_GAIN 1e-6

static stop stop_at(stop kept, double feet)
{
    double past = feet - stop_position(kept, 0);
    kept.step = (int8_t)lround(STEPS_PER_CELL * (kept.way < 0 ? -past : past));
    return kept;
}

/* The job that its place gives a block at this seat; TNT_ROLE_SPARE for none. */
static tnt_block_role role_at(unaltered_mount *u, const placement *p, int seat)
{
    const stop *stops = u->shot.stops[seat];
    vec3 from = vec3_sub(p->cell, priming_cell(&u->shot, seat));
    vec3 ahead = vec3_mul(from, shove_ways(&u->shot, seat));
    int axis = ahead.x != 0 ? AXIS_X : AXIS_Z;
    double along = ahead.x + ahead.z;
    if (from.y > 0 || from.y < -2 || ahead.x * ahead.z != 0 || along > 1 || along < -2)
        return TNT_ROLE_SPARE;
    if (along < 0)
        return from.y < 0 ? TNT_ROLE_SPARE : along == -1 ? TNT_ROLE_CARRIED : TNT_ROLE_PISTON;
    if (along == 0)
        return tnt_floor_level(p->piece, (int)from.y) == stops[AXIS_Y].step ? TNT_ROLE_FLOOR
                                                                            : TNT_ROLE_SPARE;
    part wall = {p->piece, (int)from.y, 0};
    if (tnt_wall_face(&wall, stops[AXIS_Y].step, side_of(axis, stops[axis].way)) !=
        stops[axis].step)
        return TNT_ROLE_SPARE;
    if (seat == PROJECTILE_SEAT && wall.ready > u->ready)
        u->ready = wall.ready;
    return TNT_ROLE_WALL;
}

static void assign_role(unaltered_mount *u, placement *p)
{
    for (int seat = 0; seat < SEATS; seat++) {
        p->seat = seat;
        p->role = role_at(u, p, seat);
        if (p->role != TNT_ROLE_SPARE)
            return;
    }
    vec3 gap = vec3_sub(p->cell, vec3_floor(u->sight.blast));
    double squared = vec3_dot(gap, gap);
    if (p->is_wet || (squared == 1 && gap.y <= 0))
        p->role = p->is_wet ? TNT_ROLE_WATER : TNT_ROLE_DAM;
    else if (p->piece->collision.count > 0 && tnt_sight_crossing(&u->sight, p->cell))
        p->role = TNT_ROLE_SHIELD;
}

static void survey(unaltered_mount *u, mount_problem *problem, const existing_mount *found)
{
    const tnt_spec *spec = problem->gun->spec;
    layout *mount = &problem->standing;
    vec3 feet[SEATS] = {vec3_sub(spec_start(spec), found->site), vec3_sub(u->place, found->site)};
    mount->plot = &problem->plot;
    u->walls_clear_drift = true;
    for (int seat = 0; seat < SEATS; seat++) {
        stop *stops = u->shot.stops[seat];
        for (int axis = 0; axis < AXES; axis++)
            stops[axis] = stop_at(existing_stop(found, seat, axis), feet[seat].axis[axis]);
        int nearest = nearest_face(stops[AXIS_Y].step);
        u->walls_clear_drift &= stops[AXIS_X].step >= nearest && stops[AXIS_Z].step >= nearest;
        mount->primed[seat] = priming_cell(&u->shot, seat);
        mount->shoves[seat] = shove_ways(&u->shot, seat);
    }
    tnt_sight_init(&u->sight, &problem->gun->rules, feet[PROJECTILE_SEAT],
                   vec3_add(feet[CHARGE_SEAT], vec3_of(0, spec_blast_height(spec), 0)));
    u->ready = tnt_floor_ready(u->shot.stops[PROJECTILE_SEAT][AXIS_Y].step);
    for (size_t i = 0; i < mount->count; i++)
        assign_role(u, &mount->items[i]);
}

tnt_status tnt_unaltered_init(unaltered_mount *u, mount_problem *problem,
                              const existing_mount *found, const ranking *like, tnt_message *error)
{
    u->place = found->charges;
    u->plan = (design){&u->count, &u->place, 0};
    survey(u, problem, found);
    TRY(tnt_ranking_init(&u->shortlist, like->top, 1, like->counts_are_fixed, sizeof(ranked_mount),
                         error));
    return tnt_firing_init(&u->firing, problem->gun, 0, error);
}

void tnt_unaltered_release(unaltered_mount *u)
{
    tnt_firing_release(&u->firing);
    tnt_ranking_release(&u->shortlist);
}

void tnt_unaltered_set_up(unaltered_mount *u, double count, int ticks)
{
    u->shot.count = u->count = count;
    u->shot.ticks = u->plan.ticks = ticks;
    u->shot.launch = vec3_scale(u->push, count);
}

static bool allows(const quantity *q, double value)
{
    return tnt_quantity_at_least(q, value) == value;
}

/* Ranks the shot that is set up. */
static void admit(const unaltered_mount *u, const hunt *h, double miss, ranking *best)
{
    const layout *standing = &h->problem->standing;
    rank_key hope = tnt_hunt_key(h, &u->shot, NULL, miss);
    if (tnt_mount_would_rank(best, hope, &u->shot))
        tnt_mount_rank(best, tnt_hunt_key(h, &u->shot, standing, miss), &u->plan,
                       &(ranked_mount){u->shot, *standing, true});
}

/* Infinite if the shot passes the floor or the ceiling. */
static double replayed_miss(unaltered_mount *u, const hunt *h, double count, int ticks)
{
    span heights = {INFINITY, -INFINITY};
    tnt_unaltered_set_up(u, count, ticks);
    vec3 end = tnt_firing_fly(&u->firing, &u->plan, &heights).position;
    return tnt_hunt_allows_heights(h, heights) ? box_distance(h->target, end) : INFINITY;
}

/* A miss beyond this would not be kept. */
static double furthest_miss(const ranking *best)
{
    if (ranking_has_hit(best))
        return 0;
    return best->count == best->top ? best->entries[best->top - 1].miss : INFINITY;
}

/* Seated charges all push alike, and one flight of the projectile passes through every T. */
static void shortlist_count(unaltered_mount *u, const hunt *h, double count)
{
    firing *f = &u->firing;
    int latest = (int)tnt_quantity_at_most(&h->ticks, FUSE_TICKS);
    span heights = {INFINITY, -INFINITY};
    tnt_world_clear(&f->world);
    tnt_firing_add_projectile(f, (motion){spec_start(f->gun->spec), vec3_scale(u->push, count)},
                              latest);
    for (int ticks = 1; ticks <= latest; ticks++) {
        tnt_firing_tick(f, &heights);
        if (!tnt_hunt_allows_heights(h, heights))
            return;
        double miss = box_distance(h->target, f->world.watched->position);
        if ((miss > h->window && miss > furthest_miss(&u->shortlist)) || !allows(&h->ticks, ticks))
            continue;
        tnt_unaltered_set_up(u, count, ticks);
        admit(u, h, miss, &u->shortlist);
    }
}

void tnt_unaltered_search(unaltered_mount *u, hunt *h)
{
    const tnt_spec *spec = h->problem->gun->spec;
    world *w = &u->firing.world;
    replayed_miss(u, h, 1, 1);
    u->push = vec3_scale(tnt_push(tnt_place_to_offset(spec, spec->stacks, u->place), 0),
                         w->entities[0].seen_exposure);
    u->shortlist.count = 0;
    w->steps = 0;
    double count = tnt_hunt_next_count(h, -1);
    while (isfinite(count) && w->steps < h->work_limit) {
        shortlist_count(u, h, count);
        count = tnt_hunt_next_count(h, count);
    }
    h->work += w->steps;
    h->work_limit += w->steps;
}

/* Returns its miss, or infinity if the limits rule it out or nobody is counting changes. */
static double admit_as_built(unaltered_mount *u, const hunt *h, ranking *merged)
{
    const design *now = &h->problem->gun->now;
    if (h->minimize != MINIMIZE_CHANGES || !allows(&h->counts, now->counts[0]) ||
        !allows(&h->ticks, now->ticks))
        return INFINITY;
    double miss = replayed_miss(u, h, now->counts[0], now->ticks);
    if (isfinite(miss))
        admit(u, h, miss, merged);
    return miss;
}

void tnt_unaltered_merge(unaltered_mount *u, const hunt *h, ranking *merged)
{
    merged->count = 0;
    double as_built = admit_as_built(u, h, merged);
    for (size_t i = 0; i < u->shortlist.count; i++) {
        const design *plan = &u->shortlist.entries[i].plan;
        double miss = replayed_miss(u, h, plan->counts[0], plan->ticks);
        if (miss <= h->problem->gun->spec->info.tolerance || miss < as_built - LEAST_GAIN)
            admit(u, h, miss, merged);
    }
    double nearest = merged->count > 0 ? merged->entries[0].miss : INFINITY;
    for (const ranked_design *e = h->best->entries; e < h->best->entries + h->best->count; e++)
        if (!e->key.missed || e->miss < nearest - LEAST_GAIN)
            tnt_mount_rank(merged, e->key, &e->plan, e->detail);
}

bool tnt_unaltered_loads(const unaltered_mount *u, layout *mount)
{
    mount->latest_shove = tnt_latest_shove(&u->shot, &u->sight);
    mount->seats_move_together = tnt_seats_move_together(&u->shot);
    return u->walls_clear_drift && u->ready <= mount->latest_shove &&
           tnt_layout_pistons_extend(mount);
}
