#include "mount/layout.h"

/* TNT that rests against a face is not inside it. */
#define TOUCHING 1e-6

const placement *tnt_layout_at(const layout *l, vec3 cell)
{
    for (const placement *p = l->items; p < l->items + l->count; p++)
        if (vec3_equal(p->cell, cell))
            return p;
    return NULL;
}

const block *tnt_terrain_at(const building_plot *plot, vec3 cell)
{
    return tnt_blocks_at(&plot->terrain, vec3_add(plot->site, cell));
}

static bool shape_overlaps(const shape *s, vec3 cell, const box3 *space)
{
    for (size_t i = 0; i < s->count; i++) {
        box3 placed = box_moved(&s->boxes[i], cell);
        if (boxes_overlap(&placed, space))
            return true;
    }
    return false;
}

bool tnt_layout_keep_clear(layout *l, box3 space)
{
    space = l->clearings[l->clearing_count++] = box_grown(&space, -TOUCHING);
    space = box_moved(&space, l->plot->site);
    block_scan scan = tnt_blocks_near(&l->plot->terrain, &space);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan))
        if (shape_overlaps(&b->collision, b->cell, &space))
            return false;
    return true;
}

/* Whether `p` has an arm on this side just when the game would give it one. */
static bool keeps_state_beside(const piece *p, int side, const piece *other)
{
    if (p->joins == JOINS_NOTHING || p->joins == JOINS_GATE)
        return true;
    bool is_kin = other->joins == JOINS_GATE
                      ? p->joins != JOINS_BARS && has_side(other->links, side)
                      : other->joins != JOINS_NOTHING &&
                            (p->joins == JOINS_FENCE) == (other->joins == JOINS_FENCE);
    if (is_kin && p->joins == JOINS_WALL && other->joins == JOINS_GATE && !other->is_in_wall)
        return false;
    return (is_kin || has_side(other->sturdy, side ^ 1)) == has_side(p->links, side);
}

/* A block on top of a wall would raise its post or its arms. */
static bool needs_air_above(const piece *p)
{
    return p->joins == JOINS_WALL && p->links;
}

static bool suits(const placement *a, const placement *b)
{
    vec3 gap = vec3_sub(b->cell, a->cell);
    double squared = vec3_dot(gap, gap);
    if (squared != 1)
        return squared > 0;
    if (gap.y != 0)
        return !needs_air_above(gap.y > 0 ? a->piece : b->piece);
    int side = side_of(gap.x != 0 ? AXIS_X : AXIS_Z, gap.x + gap.z > 0);
    return keeps_state_beside(a->piece, side, b->piece) &&
           keeps_state_beside(b->piece, side ^ 1, a->piece);
}

/* How the terrain's own fences would join is not worked out, so only full blocks may be beside. */
static bool suits_terrain(const building_plot *plot, const placement *next)
{
    for (int side = 0; side < SIDES; side++) {
        const block *b = tnt_terrain_at(plot, neighbour(next->cell, side));
        if (b && side / 2 != AXIS_Y &&
            (!shape_is_cube(&b->collision) ||
             (next->piece->joins != JOINS_NOTHING && next->piece->joins != JOINS_GATE)))
            return false;
        if (b && side == SIDE_UP && needs_air_above(next->piece))
            return false;
    }
    return !tnt_terrain_at(plot, next->cell);
}

static bool add_alone(layout *l, placement next)
{
    if (!next.piece || l->count == MOST_PLACEMENTS || vec3_equal(next.cell, l->primed[0]) ||
        vec3_equal(next.cell, l->primed[1]))
        return false;
    for (size_t i = 0; i < l->clearing_count; i++)
        if (shape_overlaps(&next.piece->collision, next.cell, &l->clearings[i]))
            return false;
    for (size_t i = 0; i < l->count; i++)
        if (!suits(&next, &l->items[i]))
            return false;
    if (l->plot->terrain.count > 0 && !suits_terrain(l->plot, &next))
        return false;
    l->items[l->count++] = next;
    return true;
}

/* A carried block moves, so it holds nothing up. */
static bool add_support(layout *l, vec3 cell, const piece *wanted, int seat)
{
    const placement *there = tnt_layout_at(l, cell);
    const block *natural = tnt_terrain_at(l->plot, cell);
    if (there)
        return there->piece == wanted && there->role != TNT_ROLE_CARRIED;
    if (natural)
        return wanted == l->plot->kit.filler && shape_is_cube(&natural->collision);
    return add_alone(l, (placement){cell, wanted, TNT_ROLE_SUPPORT, seat, false});
}

bool tnt_layout_add(layout *l, placement next)
{
    const kit *k = &l->plot->kit;
    size_t before = l->count;
    bool fits = add_alone(l, next);
    unsigned arms = fits && next.piece->joins == JOINS_WALL && next.piece->use == USE_PART
                        ? next.piece->links
                        : 0;
    for (int side = 0; fits && (arms | next.piece->supports) >> side; side++)
        if (has_side(arms | next.piece->supports, side))
            fits =
                add_support(l, neighbour(next.cell, side),
                            has_side(arms, side) ? k->gates[true][side / 2] : k->filler, next.seat);
    l->count = fits ? l->count : before;
    return fits;
}

/* An open gate stops water and nothing else. */
static bool add_dam(layout *l, vec3 cell, const layout *preferred)
{
    const kit *k = &l->plot->kit;
    const placement *there = tnt_layout_at(l, cell);
    const block *natural = tnt_terrain_at(l->plot, cell);
    if (there)
        return !there->piece->washes_away && there->role != TNT_ROLE_CARRIED;
    if (natural)
        return shape_is_cube(&natural->collision);
    const placement *old = preferred ? tnt_layout_at(preferred, cell) : NULL;
    const piece *choices[] = {
        old && old->piece->use == USE_GATE && !old->piece->is_in_wall ? old->piece : NULL,
        k->gates[false][AXIS_X], k->gates[false][AXIS_Z], k->filler};
    for (size_t i = 0; i < sizeof choices / sizeof(piece *); i++)
        if (add_alone(l, (placement){cell, choices[i], TNT_ROLE_DAM, CHARGE_SEAT, false}))
            return true;
    return false;
}

bool tnt_layout_flood(layout *l, vec3 cell, const layout *preferred)
{
    const placement *there = tnt_layout_at(l, cell);
    if (there && !there->piece->wet_state)
        return false;
    if (there)
        l->items[there - l->items].is_wet = true;
    else if (!add_alone(l,
                        (placement){cell, l->plot->kit.water, TNT_ROLE_WATER, CHARGE_SEAT, true}))
        return false;
    for (int side = 0; side < SIDES; side++)
        if (side != SIDE_UP && !add_dam(l, neighbour(cell, side), preferred))
            return false;
    return true;
}

int tnt_layout_kinds(const layout *l)
{
    uint64_t kinds = 0;
    for (size_t i = 0; i < l->count; i++)
        kinds |= UINT64_C(1) << l->items[i].piece->kind;
    return __builtin_popcountll(kinds);
}
