/* The pistons follow from the seats. Each of the two floors and four walls then has a few choices,
 * which are tried depth first while they leave enough rays clear. Shields stop any rays to spare.
 */
#include "mount/search/assemble.h"

#include "world/world.h"

#include <stdlib.h>

enum { SLOTS = SEATS * AXES, MOST_NODES = 300, MOST_TO_SHIELD = 6, FEWEST_DAMS = 2 };

typedef struct {
    size_t count;
    holder holders[MOST_CHOICES];
    ray_set stopped[MOST_CHOICES];
} slot;

struct assembler {
    assembly *job;
    const proposal *wanted;
    layout layout;
    vec3 blast;
    blast_rays rays;
    slot slots[SLOTS];
    int nodes;
    bool has_exact;
    size_t shielded_count;
    ray_set shielded[MOST_TO_SHIELD]; /* What each of these stops, which differs. */
    layout to_shield[MOST_TO_SHIELD];
};

/* The hop, the way down and both lanes, in either order and even in mid-air. */
static box3 loading_space(const proposal *p, int seat, feed_kind feed)
{
    box3 seated = tnt_entity_box(TNT_PRIMED_TNT, proposal_feet(p, seat, VEC3_ZERO));
    box3 space = box_of_cell(priming_cell(p, seat));
    if (seat == CHARGE_SEAT || feed != FEED_FROM_ROOF)
        space.hi.y = space.lo.y + HOP_TOP + (seat == PROJECTILE_SEAT && feed == FEED_FROM_ABOVE);
    for (int axis = 0; axis < AXES; axis++) {
        space.lo.axis[axis] = lesser(space.lo.axis[axis], seated.lo.axis[axis]);
        space.hi.axis[axis] = greater(space.hi.axis[axis], seated.hi.axis[axis]);
    }
    return space;
}

static bool keep_flight_clear(layout *l, const proposal *p)
{
    box3 legs[AXES];
    tnt_first_legs(p, legs);
    for (int turn = 0; turn < AXES; turn++)
        if (!tnt_layout_keep_clear(l, legs[turn]))
            return false;
    return true;
}

static bool add_pistons(layout *l, const proposal *p, int seat)
{
    const allowed_pieces *allowed = &l->site->allowed;
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        int facing = side_of(axis, p->coordinates[seat][axis].way);
        vec3 carried = neighbour(l->primed[seat], facing ^ 1);
        if (!tnt_layout_add(l,
                            (placement){carried, allowed->filler, TNT_ROLE_CARRIED, seat, false}) ||
            !tnt_layout_add(l, (placement){neighbour(carried, facing ^ 1), allowed->pistons[facing],
                                           TNT_ROLE_PISTON, seat, false}))
            return false;
    }
    return true;
}

static bool lay_out_pistons(layout *l, const proposal *p)
{
    l->seats_move_together = l->feed != FEED_BY_HAND || p->fewest > 0 || tnt_seats_move_together(p);
    for (int seat = 0; seat < SEATS; seat++) {
        l->primed[seat] = priming_cell(p, seat);
        l->shoves[seat] = shove_ways(p, seat);
        /* A carried block must not shove the other seat's TNT. */
        box3 space = loading_space(p, seat, l->feed);
        box3 other = box_of_cell(priming_cell(p, !seat));
        if (boxes_overlap(&space, &other) || tnt_terrain_at(l->site, l->primed[seat]) ||
            !tnt_layout_keep_clear(l, space))
            return false;
    }
    return keep_flight_clear(l, p) && add_pistons(l, p, PROJECTILE_SEAT) &&
           add_pistons(l, p, CHARGE_SEAT) && (l->feed == FEED_BY_HAND || tnt_feed_add(l, p)) &&
           tnt_layout_pistons_extend(l);
}

static bool is_existing(const assembly *job, const placement *p)
{
    const placement *old = tnt_existing_at(job->site, p->cell);
    return old && old->piece == p->piece;
}

/* Swapping a block for another of its shape gains nothing. */
static part as_existing(const building_site *site, vec3 column, part listed)
{
    const placement *old = tnt_existing_at(site, vec3_add(column, vec3_of(0, listed.row, 0)));
    if (old && old->piece->use == USE_PART && tnt_serves_as_well(old->piece, listed.piece))
        listed.piece = old->piece;
    return listed;
}

static bool add_holder(layout *l, const holder *h)
{
    size_t before = l->count;
    if (tnt_layout_add(l, h->block) && (!h->second.piece || tnt_layout_add(l, h->second)))
        return true;
    l->count = before;
    return false;
}

static bool keeps_blast_dry(const assembler *a, const placement *p)
{
    return p->piece && !p->piece->wet_state && vec3_equal(p->cell, vec3_floor(a->blast));
}

static bool fill_slot(assembler *a, int seat, int axis)
{
    const allowed_pieces *allowed = &a->layout.site->allowed;
    const seat_coordinate *coordinates = a->wanted->coordinates[seat];
    int level = (unsigned char)coordinates[AXIS_Y].step;
    int side = side_of(axis, coordinates[axis].way);
    const part_list *parts = axis != AXIS_Y ? allowed->walls[level][side][coordinates[axis].step]
                             : seat == PROJECTILE_SEAT ? tnt_feed_floors(&a->layout, level)
                                                       : &allowed->floors[level];
    vec3 column = axis == AXIS_Y ? a->layout.primed[seat] : neighbour(a->layout.primed[seat], side);
    slot *s = &a->slots[seat * AXES + axis];
    size_t base = a->layout.count;
    s->count = 0;
    /* One block is better than two, so the parts are gone through twice. */
    for (size_t i = 0; parts && i < 2 * parts->count && s->count < MOST_CHOICES; i++) {
        bool is_alone = i < parts->count;
        part listed =
            as_existing(a->layout.site, column, parts->items[is_alone ? i : i - parts->count]);
        const part *candidate = &listed;
        holder next = {.block = {vec3_add(column, vec3_of(0, candidate->row, 0)), candidate->piece,
                                 axis == AXIS_Y ? TNT_ROLE_FLOOR : TNT_ROLE_WALL, seat, false}};
        int ready = a->layout.feed == FEED_FROM_ABOVE ? listed.ready_from_above : listed.ready;
        bool is_late = seat == PROJECTILE_SEAT && ready > a->layout.latest_shove;
        a->job->steps += 3;
        if (is_late ||
            !(is_alone ? tnt_holds_alone(candidate, coordinates, axis)
                       : tnt_holds_as_pair(candidate, coordinates, axis, &next)) ||
            keeps_blast_dry(a, &next.block) || keeps_blast_dry(a, &next.second) ||
            !add_holder(&a->layout, &next))
            continue;
        a->layout.count = base;
        size_t at = is_existing(a->job, &next.block) ? 0 : s->count;
        s->holders[s->count++] = s->holders[at];
        s->holders[at] = next;
    }
    return s->count > 0;
}

static bool fill_slots(assembler *a, int seat)
{
    return fill_slot(a, seat, AXIS_X) && fill_slot(a, seat, AXIS_Y) && fill_slot(a, seat, AXIS_Z);
}

/* An earlier shove may rule out a low wall. */
static bool allow_for_retracting(assembler *a)
{
    int latest = tnt_latest_shove(a->wanted, &a->rays);
    bool is_earlier =
        latest < tnt_first_shove(a->wanted, &a->layout, PROJECTILE_SEAT) || latest < 0;
    a->layout.latest_shove = latest;
    return !is_earlier || fill_slots(a, PROJECTILE_SEAT);
}

static void find_stopped_rays(assembler *a, slot *s)
{
    size_t base = a->layout.count;
    for (size_t i = 0; i < s->count; i++) {
        add_holder(&a->layout, &s->holders[i]);
        s->stopped[i] = tnt_rays_stopped_by(&a->rays, &a->layout, base);
        a->layout.count = base;
        a->job->steps += 20;
    }
}

static placement as_spare(const placement *old)
{
    return (placement){old->cell, old->piece, TNT_ROLE_SPARE, CHARGE_SEAT, false};
}

/* A post keeps its arm only with the post beside it, and a gate its state only with its wall. */
static bool add_spare(layout *mount, const placement *old)
{
    holder spare = {.block = as_spare(old)};
    for (int side = 0; old->piece->use == USE_JOINED && side < SIDES; side++) {
        vec3 cell = neighbour(old->cell, side);
        if (!has_side(old->piece->links, side) || tnt_layout_at(mount, cell))
            continue;
        const placement *second = tnt_existing_at(mount->site, cell);
        if (!second || second->is_wet)
            return false;
        spare.second = as_spare(second);
    }
    return !old->is_wet && !old->piece->is_in_wall && add_holder(mount, &spare);
}

/* Blocks of the old mount that do no harm are no change. */
static void hand_over(assembler *a, layout *mount, ray_set stopped)
{
    const layout *old = mount->site->existing;
    for (size_t i = 0; old && i < old->count; i++) {
        size_t before = mount->count;
        if (add_spare(mount, &old->items[i]) &&
            (tnt_rays_stopped_by(&a->rays, mount, before) & ~stopped))
            mount->count = before;
    }
    a->job->take(mount, a->job->context);
}

static bool is_worth_shielding(const assembler *a, ray_set stopped)
{
    for (size_t i = 0; i < a->shielded_count; i++)
        if (a->shielded[i] == stopped)
            return false;
    return a->shielded_count < MOST_TO_SHIELD && !a->has_exact;
}

static void finish(assembler *a, ray_set stopped)
{
    int wanted = RAYS - a->wanted->clear_rays;
    if (ray_count(stopped) != wanted && !is_worth_shielding(a, stopped))
        return;
    layout mount = a->layout;
    a->job->steps += 60;
    if (!tnt_layout_flood(&mount, vec3_floor(a->blast)))
        return;
    stopped |= tnt_rays_stopped_by(&a->rays, &mount, a->layout.count);
    if (ray_count(stopped) == wanted) {
        a->has_exact = true;
        hand_over(a, &mount, stopped);
    } else if (ray_count(stopped) < wanted && mount.count < a->job->most_blocks &&
               is_worth_shielding(a, stopped)) {
        a->shielded[a->shielded_count] = stopped;
        a->to_shield[a->shielded_count++] = mount;
    }
}

static void choose(assembler *a, int depth, ray_set stopped)
{
    size_t base = a->layout.count;
    if (ray_count(stopped) > RAYS - a->wanted->clear_rays ||
        base + (size_t)(SLOTS - depth) + FEWEST_DAMS > a->job->most_blocks)
        return;
    if (depth == SLOTS) {
        finish(a, stopped);
        return;
    }
    const slot *s = &a->slots[depth];
    /* The rays that the later slots stop whatever is chosen have been counted from the start. */
    for (size_t i = 0; i < s->count && a->nodes < MOST_NODES; i++) {
        if (ray_count(stopped | s->stopped[i]) > RAYS - a->wanted->clear_rays)
            continue;
        a->nodes++;
        a->job->steps += 8;
        if (add_holder(&a->layout, &s->holders[i]))
            choose(a, depth + 1, stopped | s->stopped[i]);
        a->layout.count = base;
    }
}

static ray_set stopped_for_certain(assembler *a)
{
    ray_set stopped = tnt_rays_stopped_by(&a->rays, &a->layout, 0) |
                      tnt_rays_stopped_by_terrain(&a->rays, a->layout.site);
    for (slot *s = a->slots;
         s < a->slots + SLOTS && ray_count(stopped) <= RAYS - a->wanted->clear_rays; s++) {
        ray_set by_all = ~(ray_set)0;
        find_stopped_rays(a, s);
        for (size_t i = 0; i < s->count; i++)
            by_all &= s->stopped[i];
        stopped |= by_all;
    }
    return stopped;
}

/* Whether shields in two free cells could stop enough, if they stopped all that cross those. */
static bool may_be_shielded(const assembler *a, const layout *mount, ray_set stopped)
{
    int most[MOST_SHIELDS_ADDED] = {0, 0};
    for (size_t i = 0; i < a->rays.cell_count; i++) {
        int more = ray_count(a->rays.crossing[i] & ~stopped);
        if (more > most[1] && !tnt_layout_at(mount, a->rays.cells[i])) {
            most[1] = more < most[0] ? more : most[0];
            most[0] = more < most[0] ? most[0] : more;
        }
    }
    return ray_count(stopped) + most[0] + most[1] >= RAYS - a->wanted->clear_rays;
}

static void add_shields(assembler *a)
{
    shield_set shields;
    ray_set clear = 0;
    for (size_t i = 0; i < a->shielded_count; i++)
        if (may_be_shielded(a, &a->to_shield[i], a->shielded[i]))
            clear |= ~a->shielded[i];
    if (!clear)
        return;
    tnt_shields_init(&shields, &a->rays, &a->layout, clear, &a->job->steps);
    for (int most = 1; most <= MOST_SHIELDS_ADDED; most++) {
        for (size_t i = 0; i < a->shielded_count; i++) {
            layout *mount = &a->to_shield[i];
            ray_set stopped = a->shielded[i];
            if (mount->count + (size_t)most <= a->job->most_blocks &&
                tnt_shields_add(&shields, mount, &stopped, RAYS - a->wanted->clear_rays, most,
                                &a->job->steps)) {
                hand_over(a, mount, stopped);
                return;
            }
        }
    }
}

assembler *tnt_assembler_create(void)
{
    return calloc(1, sizeof(assembler));
}

static void assemble_with(assembly *job, const proposal *wanted, feed_kind feed)
{
    assembler *a = job->assembler;
    a->job = job;
    a->wanted = wanted;
    a->layout.site = job->site;
    a->layout.feed = feed;
    a->layout.count = a->layout.clearing_count = a->shielded_count = 0;
    a->nodes = 0;
    a->has_exact = false;
    a->blast =
        vec3_add(proposal_feet(wanted, CHARGE_SEAT, VEC3_ZERO), vec3_of(0, job->blast_height, 0));
    job->steps += 25;
    if ((feed != FEED_BY_HAND &&
         !tnt_walls_clear_drift(feed, wanted->coordinates[PROJECTILE_SEAT])) ||
        !lay_out_pistons(&a->layout, wanted))
        return;
    a->layout.latest_shove =
        (feed == FEED_BY_HAND ? SEATING_TIME : WIRED_SHOVE_TICK + 1) - wanted->ticks;
    if (!fill_slots(a, PROJECTILE_SEAT) || !fill_slots(a, CHARGE_SEAT))
        return;
    /* The same seats come again with other feeds, counts and T. */
    vec3 feet = proposal_feet(wanted, PROJECTILE_SEAT, VEC3_ZERO);
    if (!vec3_equal(feet, a->rays.feet) || !vec3_equal(a->blast, a->rays.blast))
        tnt_rays_init(&a->rays, job->rules, feet, a->blast);
    job->steps += 300;
    if (feed == FEED_BY_HAND && !allow_for_retracting(a))
        return;
    ray_set stopped = stopped_for_certain(a);
    if (job->most_clear < RAYS - ray_count(stopped))
        job->most_clear = RAYS - ray_count(stopped);
    choose(a, 0, stopped);
    if (!a->has_exact && a->shielded_count > 0)
        add_shields(a);
}

/* Most offsets fail one of these, which take no layout. */
static bool may_fit(const allowed_pieces *allowed, const proposal *p)
{
    for (int seat = 0; seat < SEATS; seat++)
        for (int axis = AXIS_X; axis < AXES; axis += 2)
            if (!tnt_walls_at(allowed, p->coordinates[seat][AXIS_Y], axis,
                              p->coordinates[seat][axis]))
                return false;
    const seat_coordinate *seated = p->coordinates[PROJECTILE_SEAT];
    int faster = fabs(p->launch.x) < fabs(p->launch.z) ? AXIS_Z : AXIS_X;
    return p->launch.y >=
           tnt_least_lift(allowed, seated[AXIS_Y], faster, seated[faster], p->launch.axis[faster]);
}

void tnt_assemble(assembly *job, const proposal *wanted)
{
    bool is_wired = job->site->is_wired;
    job->most_clear = 0;
    if (!may_fit(&job->site->allowed, wanted)) {
        job->steps += 25;
        return;
    }
    if (is_wired && wanted->coordinates[PROJECTILE_SEAT][AXIS_Y].step == STEPS_PER_CELL)
        assemble_with(job, wanted, FEED_FROM_BELOW);
    if (is_wired)
        assemble_with(job, wanted, FEED_FROM_ROOF);
    assemble_with(job, wanted, is_wired ? FEED_FROM_ABOVE : FEED_BY_HAND);
}
