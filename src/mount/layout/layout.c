#include "mount/layout/layout.h"

enum {
    BRIGHTEST_LIGHT = 15,
    LONGEST_ROW = 10, /* A piston pushes 12 blocks, and two are the carried ones. */
};
#define MELTING_LIGHT 12

const placement *tnt_layout_at(const layout *l, vec3 cell)
{
    for (const placement *p = l->items; p < l->items + l->count; p++)
        if (vec3_equal(p->cell, cell))
            return p;
    return NULL;
}

const block *tnt_terrain_at(const building_site *site, vec3 cell)
{
    return tnt_blocks_at(&site->terrain, vec3_add(site->cell, cell));
}

const placement *tnt_existing_at(const building_site *site, vec3 cell)
{
    return site->existing ? tnt_layout_at(site->existing, cell) : NULL;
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
    if (l->site->is_amid_wiring)
        return true;
    space = box_moved(&space, l->site->cell);
    block_scan scan = tnt_blocks_near(&l->site->terrain, &space);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan))
        if (shape_overlaps(&b->collision, scan.cell, &space))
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

static double steps_across(vec3 gap)
{
    return fabs(gap.x) + fabs(gap.y) + fabs(gap.z);
}

/* Light loses a level with each step. No block is trusted to shade the snow. */
static bool melts_near(const piece *p, int light, double steps)
{
    return p->melts && light - steps >= MELTING_LIGHT;
}

/* Stairs turn into a corner when others stand crosswise before or behind them. */
static bool bend_each_other(const piece *a, const piece *b)
{
    return a->is_stairs && b->is_stairs && a->facing / 2 != b->facing / 2;
}

static bool suits(const placement *a, const placement *b)
{
    vec3 gap = vec3_sub(b->cell, a->cell);
    double steps = steps_across(gap);
    if (steps > BRIGHTEST_LIGHT - MELTING_LIGHT)
        return true;
    if (melts_near(a->piece, b->piece->light, steps) ||
        melts_near(b->piece, a->piece->light, steps))
        return false;
    if (steps != 1)
        return steps > 0;
    if (gap.y != 0)
        return !needs_air_above(gap.y > 0 ? a->piece : b->piece);
    int side = side_of(gap.x != 0 ? AXIS_X : AXIS_Z, gap.x + gap.z > 0);
    return keeps_state_beside(a->piece, side, b->piece) &&
           keeps_state_beside(b->piece, side ^ 1, a->piece) && !bend_each_other(a->piece, b->piece);
}

/* Any of the terrain's blocks may give light, or be snow. */
static bool has_terrain_within(const building_site *site, vec3 cell, int steps)
{
    cell = vec3_add(site->cell, cell);
    box3 space = box_grown(&(box3){cell, cell}, steps + 1);
    block_scan scan = tnt_blocks_near(&site->terrain, &space);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan))
        if (steps_across(vec3_sub(scan.cell, cell)) <= steps)
            return true;
    return false;
}

/* As dust and repeaters do, which nothing joins. */
static bool lies_flat(const block *b)
{
    return b->collision.count == 0 ||
           (b->collision.count == 1 && b->collision.boxes->hi.y <= 0.125);
}

/* How the terrain's own fences would join is not worked out, so only full blocks may be beside. */
static bool suits_terrain(const building_site *site, const placement *next)
{
    const placement *old = tnt_existing_at(site, next->cell);
    int light = next->piece->melts ? BRIGHTEST_LIGHT : next->piece->light;
    if (old && old->piece == next->piece)
        return true;
    if (light >= MELTING_LIGHT && !site->is_amid_wiring &&
        has_terrain_within(site, next->cell, light - MELTING_LIGHT))
        return false;
    for (int side = 0; side < SIDES; side++) {
        const block *b = tnt_terrain_at(site, neighbour(next->cell, side));
        if (b && side / 2 != AXIS_Y && !(site->is_amid_wiring && lies_flat(b)) &&
            (!shape_is_cube(&b->collision) ||
             (next->piece->joins != JOINS_NOTHING && next->piece->joins != JOINS_GATE)))
            return false;
        if (b && side == SIDE_UP && needs_air_above(next->piece))
            return false;
    }
    return !tnt_terrain_at(site, next->cell);
}

static bool is_priming_cell(const layout *l, vec3 cell)
{
    return vec3_equal(cell, l->primed[PROJECTILE_SEAT]) || vec3_equal(cell, l->primed[CHARGE_SEAT]);
}

/* A block in motion cannot be pushed, and nothing is known of the terrain's blocks. */
static bool row_can_be_pushed(const layout *l, int seat, int axis)
{
    vec3 cell = l->primed[seat];
    for (int length = 0; length <= LONGEST_ROW; length++) {
        cell.axis[axis] += l->shoves[seat].axis[axis];
        const placement *p = tnt_layout_at(l, cell);
        if (!p)
            return !(l->seats_move_together && is_priming_cell(l, cell)) &&
                   !tnt_terrain_at(l->site, cell);
        bool moves = p->role == TNT_ROLE_PISTON || p->role == TNT_ROLE_CARRIED;
        if (p->piece->is_immovable || (moves && l->seats_move_together))
            return false;
    }
    return false;
}

bool tnt_layout_pistons_extend(const layout *l)
{
    for (int seat = 0; seat < SEATS; seat++)
        if (!row_can_be_pushed(l, seat, AXIS_X) || !row_can_be_pushed(l, seat, AXIS_Z))
            return false;
    return true;
}

static bool lengthens_stuck_row(const layout *l, vec3 cell)
{
    for (int seat = 0; seat < SEATS; seat++) {
        vec3 gap = vec3_sub(cell, l->primed[seat]);
        int axis = gap.x != 0 ? AXIS_X : AXIS_Z;
        if (gap.y == 0 && gap.axis[axis] * l->shoves[seat].axis[axis] == steps_across(gap) &&
            !row_can_be_pushed(l, seat, axis))
            return true;
    }
    return false;
}

bool tnt_site_has_cell(const building_site *site, vec3 cell)
{
    return vec3_equal(box_nearest(&site->world, cell), cell) &&
           (!site->is_wired || site->cell.y + cell.y >= site->ground);
}

static bool add_alone(layout *l, placement next)
{
    if (!next.piece || l->count == MOST_PLACEMENTS || is_priming_cell(l, next.cell) ||
        !tnt_site_has_cell(l->site, next.cell))
        return false;
    for (size_t i = 0; i < l->clearing_count; i++)
        if (shape_overlaps(&next.piece->collision, next.cell, &l->clearings[i]))
            return false;
    for (size_t i = 0; i < l->count; i++)
        if (!suits(&next, &l->items[i]))
            return false;
    if (l->site->is_near_terrain && !suits_terrain(l->site, &next))
        return false;
    l->items[l->count++] = next;
    if (!lengthens_stuck_row(l, next.cell))
        return true;
    l->count--;
    return false;
}

/* A carried block moves, so it holds nothing up. */
static bool add_support(layout *l, vec3 cell, const piece *wanted, int seat)
{
    const placement *there = tnt_layout_at(l, cell);
    const block *natural = tnt_terrain_at(l->site, cell);
    if (there)
        return there->piece == wanted && there->role != TNT_ROLE_CARRIED;
    if (natural)
        return wanted == l->site->allowed.filler && shape_is_cube(&natural->collision);
    return add_alone(l, (placement){cell, wanted, TNT_ROLE_SUPPORT, seat, false});
}

bool tnt_layout_add(layout *l, placement next)
{
    const allowed_pieces *allowed = &l->site->allowed;
    size_t before = l->count;
    bool fits = add_alone(l, next);
    unsigned arms = fits && next.piece->joins == JOINS_WALL && next.piece->use == USE_PART
                        ? next.piece->links
                        : 0;
    for (int side = 0; fits && (arms | next.piece->supports) >> side; side++)
        if (has_side(arms | next.piece->supports, side))
            fits = add_support(
                l, neighbour(next.cell, side),
                has_side(arms, side) ? allowed->gates[true][side / 2] : allowed->filler, next.seat);
    l->count = fits ? l->count : before;
    return fits;
}

/* An open gate stops water and nothing else. */
static bool add_dam(layout *l, vec3 cell)
{
    const allowed_pieces *allowed = &l->site->allowed;
    const placement *there = tnt_layout_at(l, cell);
    const block *natural = tnt_terrain_at(l->site, cell);
    if (there)
        return !there->piece->washes_away && there->role != TNT_ROLE_CARRIED;
    if (natural)
        return shape_is_cube(&natural->collision);
    const placement *old = tnt_existing_at(l->site, cell);
    const piece *choices[] = {
        old && old->piece->use == USE_GATE && !old->piece->is_in_wall ? old->piece : NULL,
        allowed->gates[false][AXIS_X], allowed->gates[false][AXIS_Z], allowed->filler};
    for (size_t i = 0; i < sizeof choices / sizeof(piece *); i++)
        if (add_alone(l, (placement){cell, choices[i], TNT_ROLE_DAM, CHARGE_SEAT, false}))
            return true;
    return false;
}

bool tnt_layout_flood(layout *l, vec3 cell)
{
    const placement *there = tnt_layout_at(l, cell);
    if (there && !there->piece->wet_state)
        return false;
    if (there)
        l->items[there - l->items].is_wet = true;
    else if (!add_alone(
                 l, (placement){cell, l->site->allowed.water, TNT_ROLE_WATER, CHARGE_SEAT, true}))
        return false;
    for (int side = 0; side < SIDES; side++)
        if (side != SIDE_UP && !add_dam(l, neighbour(cell, side)))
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
