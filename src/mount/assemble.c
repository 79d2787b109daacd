/* The pistons follow from the stops. Each of the two floors and four walls then has a few choices,
 * which are tried depth first while they leave enough rays clear. Shields stop any rays to spare.
 */
#include "mount/assemble.h"

#include "mount/contact.h"
#include "mount/shields.h"
#include "mount/timing.h"
#include "world/world.h"

#include <stdlib.h>

enum { SLOTS = SEATS * AXES, MOST_NODES = 300, MOST_TO_SHIELD = 6, FEWEST_DAMS = 2 };

typedef struct {
    size_t count;
    holder holders[MOST_CHOICES];
    ray_set stopped[MOST_CHOICES];
} slot;

struct builder {
    assembly *job;
    const proposal *wanted;
    layout layout;
    vec3 blast;
    sight sight;
    slot slots[SLOTS];
    int nodes;
    bool has_exact;
    size_t shielded_count;
    ray_set shielded[MOST_TO_SHIELD]; /* What each of these stops, which differs. */
    layout to_shield[MOST_TO_SHIELD];
};

/* The hop, the way down and both lanes, in either order and even in mid-air. */
static box3 loading_space(const proposal *p, int seat)
{
    box3 seated = tnt_entity_box(TNT_PRIMED_TNT, proposal_feet(p, seat, VEC3_ZERO));
    box3 space = box_of_cell(priming_cell(p, seat));
    space.hi.y = space.lo.y + HOP_TOP;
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
    const kit *k = &l->plot->kit;
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        int facing = side_of(axis, p->stops[seat][axis].way);
        vec3 carried = neighbour(l->primed[seat], facing ^ 1);
        if (!tnt_layout_add(l, (placement){carried, k->filler, TNT_ROLE_CARRIED, seat, false}) ||
            !tnt_layout_add(l, (placement){neighbour(carried, facing ^ 1), k->pistons[facing],
                                           TNT_ROLE_PISTON, seat, false}))
            return false;
    }
    return true;
}

static bool lay_out_pistons(layout *l, const proposal *p)
{
    l->seats_move_together = tnt_seats_move_together(p);
    for (int seat = 0; seat < SEATS; seat++) {
        l->primed[seat] = priming_cell(p, seat);
        l->shoves[seat] = shove_ways(p, seat);
        /* A carried block must not shove the other seat's TNT. */
        box3 space = loading_space(p, seat);
        box3 other = box_of_cell(priming_cell(p, !seat));
        if (boxes_overlap(&space, &other) || tnt_terrain_at(l->plot, l->primed[seat]) ||
            !tnt_layout_keep_clear(l, space))
            return false;
    }
    return keep_flight_clear(l, p) && add_pistons(l, p, PROJECTILE_SEAT) &&
           add_pistons(l, p, CHARGE_SEAT) && tnt_layout_pistons_extend(l);
}

static bool is_standing(const assembly *job, const placement *p)
{
    const placement *old = tnt_standing_at(job->plot, p->cell);
    return old && old->piece == p->piece;
}

/* Swapping a block for another of its shape gains nothing. */
static part as_standing(const building_plot *plot, vec3 column, part listed)
{
    const placement *old = tnt_standing_at(plot, vec3_add(column, vec3_of(0, listed.row, 0)));
    if (old && old->piece->use == USE_PART && tnt_serves_as_well(old->piece, listed.piece))
        listed.piece = old->piece;
    return listed;
}

static bool add_holder(layout *l, const holder *h)
{
    size_t before = l->count;
    if (tnt_layout_add(l, h->block) && (!h->twin.piece || tnt_layout_add(l, h->twin)))
        return true;
    l->count = before;
    return false;
}

static bool keeps_blast_dry(const builder *b, const placement *p)
{
    return p->piece && !p->piece->wet_state && vec3_equal(p->cell, vec3_floor(b->blast));
}

static bool fill_slot(builder *b, int seat, int axis)
{
    const kit *k = &b->layout.plot->kit;
    const stop *stops = b->wanted->stops[seat];
    int level = (unsigned char)stops[AXIS_Y].step;
    int side = side_of(axis, stops[axis].way);
    const part_list *parts =
        axis == AXIS_Y ? &k->floors[level] : k->walls[level][side][stops[axis].step];
    vec3 column = axis == AXIS_Y ? b->layout.primed[seat] : neighbour(b->layout.primed[seat], side);
    slot *s = &b->slots[seat * AXES + axis];
    size_t base = b->layout.count;
    s->count = 0;
    /* One block is better than two, so the parts are gone through twice. */
    for (size_t i = 0; parts && i < 2 * parts->count && s->count < MOST_CHOICES; i++) {
        bool is_alone = i < parts->count;
        part listed =
            as_standing(b->layout.plot, column, parts->items[is_alone ? i : i - parts->count]);
        const part *candidate = &listed;
        holder next = {.block = {vec3_add(column, vec3_of(0, candidate->row, 0)), candidate->piece,
                                 axis == AXIS_Y ? TNT_ROLE_FLOOR : TNT_ROLE_WALL, seat, false}};
        bool is_late = seat == PROJECTILE_SEAT && candidate->ready > b->layout.latest_shove;
        b->job->steps += 3;
        if (is_late ||
            !(is_alone ? tnt_holds_alone(candidate, stops, axis)
                       : tnt_holds_with_twin(candidate, stops, axis, &next)) ||
            keeps_blast_dry(b, &next.block) || keeps_blast_dry(b, &next.twin) ||
            !add_holder(&b->layout, &next))
            continue;
        b->layout.count = base;
        size_t at = is_standing(b->job, &next.block) ? 0 : s->count;
        s->holders[s->count++] = s->holders[at];
        s->holders[at] = next;
    }
    return s->count > 0;
}

static bool fill_slots(builder *b, int seat)
{
    return fill_slot(b, seat, AXIS_X) && fill_slot(b, seat, AXIS_Y) && fill_slot(b, seat, AXIS_Z);
}

/* An earlier shove may rule out a low wall. */
static bool allow_for_retracting(builder *b)
{
    int latest = tnt_latest_shove(b->wanted, &b->sight);
    bool is_earlier =
        latest < tnt_first_shove(b->wanted, &b->layout, PROJECTILE_SEAT) || latest < 0;
    b->layout.latest_shove = latest;
    return !is_earlier || fill_slots(b, PROJECTILE_SEAT);
}

static void find_stopped_rays(builder *b, slot *s)
{
    size_t base = b->layout.count;
    for (size_t i = 0; i < s->count; i++) {
        add_holder(&b->layout, &s->holders[i]);
        s->stopped[i] = tnt_sight_stopped_by(&b->sight, &b->layout, base);
        b->layout.count = base;
        b->job->steps += 20;
    }
}

static placement as_spare(const placement *old)
{
    return (placement){old->cell, old->piece, TNT_ROLE_SPARE, CHARGE_SEAT, false};
}

/* A post keeps its arm only with its twin, and a gate its state only with its wall. */
static bool add_spare(layout *mount, const placement *old)
{
    holder spare = {.block = as_spare(old)};
    for (int side = 0; old->piece->use == USE_TWIN && side < SIDES; side++) {
        vec3 cell = neighbour(old->cell, side);
        if (!has_side(old->piece->links, side) || tnt_layout_at(mount, cell))
            continue;
        const placement *twin = tnt_standing_at(mount->plot, cell);
        if (!twin || twin->is_wet)
            return false;
        spare.twin = as_spare(twin);
    }
    return !old->is_wet && !old->piece->is_in_wall && add_holder(mount, &spare);
}

/* Blocks of the old mount that do no harm are no change. */
static void hand_over(builder *b, layout *mount, ray_set stopped)
{
    const layout *old = mount->plot->standing;
    for (size_t i = 0; old && i < old->count; i++) {
        size_t before = mount->count;
        if (add_spare(mount, &old->items[i]) &&
            (tnt_sight_stopped_by(&b->sight, mount, before) & ~stopped))
            mount->count = before;
    }
    b->job->take(mount, b->job->context);
}

static bool is_worth_shielding(const builder *b, ray_set stopped)
{
    for (size_t i = 0; i < b->shielded_count; i++)
        if (b->shielded[i] == stopped)
            return false;
    return b->shielded_count < MOST_TO_SHIELD && !b->has_exact;
}

static void finish(builder *b, ray_set stopped)
{
    int wanted = RAYS - b->wanted->clear_rays;
    if (ray_count(stopped) != wanted && !is_worth_shielding(b, stopped))
        return;
    layout mount = b->layout;
    b->job->steps += 60;
    if (!tnt_layout_flood(&mount, vec3_floor(b->blast)))
        return;
    stopped |= tnt_sight_stopped_by(&b->sight, &mount, b->layout.count);
    if (ray_count(stopped) == wanted) {
        b->has_exact = true;
        hand_over(b, &mount, stopped);
    } else if (ray_count(stopped) < wanted && mount.count < b->job->most_blocks &&
               is_worth_shielding(b, stopped)) {
        b->shielded[b->shielded_count] = stopped;
        b->to_shield[b->shielded_count++] = mount;
    }
}

static void choose(builder *b, int depth, ray_set stopped)
{
    size_t base = b->layout.count;
    if (ray_count(stopped) > RAYS - b->wanted->clear_rays ||
        base + (size_t)(SLOTS - depth) + FEWEST_DAMS > b->job->most_blocks)
        return;
    if (depth == SLOTS) {
        finish(b, stopped);
        return;
    }
    const slot *s = &b->slots[depth];
    /* The rays that the later slots stop whatever is chosen have been counted from the start. */
    for (size_t i = 0; i < s->count && b->nodes < MOST_NODES; i++) {
        if (ray_count(stopped | s->stopped[i]) > RAYS - b->wanted->clear_rays)
            continue;
        b->nodes++;
        b->job->steps += 8;
        if (add_holder(&b->layout, &s->holders[i]))
            choose(b, depth + 1, stopped | s->stopped[i]);
        b->layout.count = base;
    }
}

static ray_set stopped_for_certain(builder *b)
{
    ray_set stopped = tnt_sight_stopped_by(&b->sight, &b->layout, 0) |
                      tnt_sight_stopped_by_terrain(&b->sight, b->layout.plot);
    for (slot *s = b->slots;
         s < b->slots + SLOTS && ray_count(stopped) <= RAYS - b->wanted->clear_rays; s++) {
        ray_set by_all = ~(ray_set)0;
        find_stopped_rays(b, s);
        for (size_t i = 0; i < s->count; i++)
            by_all &= s->stopped[i];
        stopped |= by_all;
    }
    return stopped;
}

static void add_shields(builder *b)
{
    shield_set shields;
    tnt_shields_init(&shields, &b->sight, &b->layout, &b->job->steps);
    for (int most = 1; most <= MOST_SHIELDS_ADDED; most++) {
        for (size_t i = 0; i < b->shielded_count; i++) {
            layout *mount = &b->to_shield[i];
            ray_set stopped = b->shielded[i];
            if (mount->count + (size_t)most <= b->job->most_blocks &&
                tnt_shields_add(&shields, mount, &stopped, RAYS - b->wanted->clear_rays, most,
                                &b->job->steps)) {
                hand_over(b, mount, stopped);
                return;
            }
        }
    }
}

builder *tnt_builder_create(void)
{
    return malloc(sizeof(builder));
}

void tnt_assemble(assembly *a, const proposal *wanted)
{
    builder *b = a->builder;
    b->job = a;
    b->wanted = wanted;
    b->layout.plot = a->plot;
    b->layout.count = b->layout.clearing_count = b->shielded_count = 0;
    b->nodes = 0;
    b->has_exact = false;
    b->blast =
        vec3_add(proposal_feet(wanted, CHARGE_SEAT, VEC3_ZERO), vec3_of(0, a->blast_height, 0));
    a->steps += 25;
    if (!lay_out_pistons(&b->layout, wanted))
        return;
    b->layout.latest_shove = SEATING_TIME - wanted->ticks;
    if (!fill_slots(b, PROJECTILE_SEAT) || !fill_slots(b, CHARGE_SEAT))
        return;
    tnt_sight_init(&b->sight, a->rules, proposal_feet(wanted, PROJECTILE_SEAT, VEC3_ZERO),
                   b->blast);
    a->steps += 300;
    if (!allow_for_retracting(b))
        return;
    choose(b, 0, stopped_for_certain(b));
    if (!b->has_exact && b->shielded_count > 0)
        add_shields(b);
}
