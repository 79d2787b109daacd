#include "mount/wiring/circuit.h"

#include "world/world.h"

#include <string.h>

/* Room for a look at the neighbours of a neighbour. */
enum { RIM = 3 };

/* ---- Marks ---- */

static void mark_space(circuit *c, box3 space, unsigned mark)
{
    box3 cells = {vec3_floor(space.lo), vec3_floor(space.hi)};
    box3 room = box_grown(&c->room, 0.5);
    if (!boxes_overlap(&room, &cells))
        return;
    cells = (box3){box_nearest(&c->room, cells.lo), box_nearest(&c->room, cells.hi)};
    vec3 size = vec3_sub(cells.hi, cells.lo);
    for (int y = 0; y <= (int)size.y; y++)
        for (int z = 0; z <= (int)size.z; z++)
            for (int x = 0; x <= (int)size.x; x++)
                c->marks[spot_of(vec3_add(cells.lo, vec3_of(x, y, z)))] |= (uint8_t)mark;
}

/* The game moves it along one axis at a time: up, along the faster, and along the other. */
static void mark_flight(circuit *c, vec3 feet, vec3 velocity, int ticks)
{
    box3 box = tnt_entity_box(TNT_PRIMED_TNT, feet);
    for (int tick = 0; tick < ticks && level_distance(box.lo, VEC3_ZERO) < SPACE_SIZE; tick++) {
        velocity.y -= TNT_GRAVITY;
        int faster = fabs(velocity.x) < fabs(velocity.z) ? AXIS_Z : AXIS_X;
        const int order[AXES] = {AXIS_Y, faster, AXIS_Z - faster};
        for (int turn = 0; turn < AXES; turn++) {
            vec3 leg = VEC3_ZERO;
            leg.axis[order[turn]] = velocity.axis[order[turn]];
            mark_space(c, box_stretched(&box, leg), MARK_CLEAR);
            box = box_moved(&box, leg);
        }
        velocity = vec3_scale(velocity, TNT_DRAG);
    }
}

/* A tuned cannon may fire with some dispensers empty, so those flights are kept clear too. */
static void mark_shot(circuit *c, const proposal *shot, const cannon *gun)
{
    vec3 feet = proposal_feet(shot, PROJECTILE_SEAT, VEC3_ZERO);
    vec3 blast = proposal_feet(shot, CHARGE_SEAT, VEC3_ZERO);
    blast.y += spec_blast_height(gun->spec);
    blast_rays rays;
    tnt_rays_init(&rays, &gun->rules, feet, blast);
    for (size_t i = 0; i < rays.cell_count; i++)
        c->marks[spot_of(rays.cells[i])] |= MARK_CLEAR;
    for (int count = (int)shot->count;
         2 * count >= (int)shot->count || (shot->fewest > 0 && count >= shot->fewest); count--)
        mark_flight(c, feet, vec3_scale(shot->launch, count / shot->count), shot->ticks);
}

/* Where the TNT goes, and the end of each row that a piston must be able to push. */
static void mark_seat(circuit *c, int seat)
{
    const layout *mount = c->mount;
    vec3 primed = mount->primed[seat];
    box3 space = {primed, primed};
    box_include(&space, vec3_add(primed, mount->shoves[seat]));
    space.lo.y--;
    if (seat == PROJECTILE_SEAT && mount->feed != FEED_FROM_ROOF)
        space.hi.y += mount->feed == FEED_FROM_ABOVE ? 2 : 1;
    mark_space(c, space, MARK_CLEAR);
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        spot step = step_of(way_of(axis, mount->shoves[seat].axis[axis]));
        spot end = spot_of(primed) + step;
        while (part_at(c, end))
            end += step;
        c->marks[end] |= MARK_CLEAR;
    }
}

/* Any piece but a full block, a fence, a wall or bars may obey power, or give it. */
static void mark_piece(circuit *c, spot at, const piece *p)
{
    bool is_block = shape_is_cube(&p->collision);
    bool joins = p->joins != JOINS_NOTHING && p->joins != JOINS_GATE;
    if (!(is_block || joins) || p->use == USE_PISTON)
        c->marks[at] |= MARK_LISTENS;
    if (p->use == USE_PISTON)
        c->marks[at + STEP_UP] |= MARK_LISTENS;
    if (p->joins == JOINS_WALL)
        c->marks[at + STEP_UP] |= MARK_NO_BLOCK;
    for (int way = 0; way < WAYS; way++)
        c->marks[at + step_of(way)] |=
            (joins ? MARK_NO_BLOCK : 0) | (is_block || p->joins ? 0 : MARK_NO_DUST);
}

void tnt_circuit_start(circuit *c, const layout *mount, const proposal *shot, const cannon *gun)
{
    box3 whole = {spot_cell(0), spot_cell(SPACE_CELLS - 1)};
    tnt_circuit_cut_back(c, 0);
    memset(c->marks, 0, sizeof c->marks);
    c->mount = mount;
    c->room = box_grown(&whole, -RIM);
    for (const placement *p = mount->items; p < mount->items + mount->count; p++) {
        spot at = spot_of(p->cell);
        part_kind kind = p->piece == &TNT_GUIDE ? PART_GLASS : PART_OF_MOUNT;
        tnt_circuit_add(c, (circuit_part){at, kind, p->role, .placed = p});
        mark_piece(c, at, p->piece);
    }
    for (int seat = 0; seat < SEATS; seat++)
        mark_seat(c, seat);
    mark_shot(c, shot, gun);
    c->steps += 5000;
}

/* ---- Parts ---- */

bool tnt_circuit_add(circuit *c, circuit_part next)
{
    if (c->count == MOST_WIRED_BLOCKS)
        return false;
    c->parts[c->count++] = next;
    c->part_numbers[next.at] = (uint16_t)c->count;
    return true;
}

bool tnt_circuit_add_on_glass(circuit *c, circuit_part next)
{
    spot under = next.at - STEP_UP;
    return (part_at(c, under) ||
            tnt_circuit_add(c, (circuit_part){under, PART_GLASS, .role = TNT_ROLE_WIRING})) &&
           tnt_circuit_add(c, next);
}

void tnt_circuit_cut_back(circuit *c, size_t count)
{
    while (c->count > count)
        c->part_numbers[c->parts[--c->count].at] = 0;
}

/* ---- What a cell takes ---- */

static const block *terrain_at(const circuit *c, spot at)
{
    const building_site *site = c->mount->site;
    return has_blocks(&site->terrain) ? tnt_terrain_at(site, spot_cell(at)) : NULL;
}

static bool is_free(const circuit *c, spot at)
{
    vec3 cell = spot_cell(at);
    return !c->part_numbers[at] && !(c->marks[at] & MARK_CLEAR) &&
           vec3_equal(box_nearest(&c->room, cell), cell) &&
           tnt_site_has_cell(c->mount->site, cell) && !terrain_at(c, at);
}

bool tnt_takes_block(const circuit *c, spot at)
{
    return !(c->marks[at] & MARK_NO_BLOCK) && is_free(c, at);
}

/* Water would wash redstone away, and what is not a plain block might be joined to it. */
static bool has_terrain_in_the_way(const circuit *c, spot at)
{
    for (int way = 0; way <= WAYS && has_blocks(&c->mount->site->terrain); way++) {
        const block *b = terrain_at(c, at + (way < WAYS ? step_of(way) : STEP_UP));
        if (b && (b->is_wet || b->is_unmodelled || !shape_is_cube(&b->collision)))
            return true;
    }
    return false;
}

bool tnt_takes_repeater(const circuit *c, spot at)
{
    spot under = at - STEP_UP;
    return is_free(c, at) && (kind_at(c, under) == PART_GLASS || tnt_takes_block(c, under)) &&
           !has_terrain_in_the_way(c, at);
}

static bool lights_dust(const circuit *c, spot at)
{
    const circuit_part *p = c->part_numbers[at] ? &c->parts[c->part_numbers[at] - 1] : NULL;
    return p && (p->is_live || p->kind == PART_COMPARATOR || p->kind == PART_SUBTRACTOR ||
                 p->kind == PART_BUTTON);
}

/* Dust powers the cell under it, whatever that holds. */
bool tnt_takes_dust(const circuit *c, spot at, spot feeder)
{
    if ((c->marks[at] & (MARK_LISTENS | MARK_NO_DUST)) || (c->marks[at - STEP_UP] & MARK_LISTENS) ||
        !tnt_takes_repeater(c, at) || lights_dust(c, at + STEP_UP))
        return false;
    for (int way = 0; way < WAYS; way++) {
        spot beside = at + step_of(way);
        if (lights_dust(c, beside))
            return false;
        for (spot near = beside - STEP_UP; near <= beside + STEP_UP; near += STEP_UP)
            if (near != feeder && kind_at(c, near) == PART_DUST)
                return false;
    }
    return true;
}

bool tnt_insulates(const circuit *c, spot at)
{
    return kind_at(c, at) == PART_GLASS || (kind_at(c, at) == PART_NONE && !terrain_at(c, at));
}

bool tnt_may_be_powered(const circuit *c, spot at)
{
    unsigned marks = c->marks[at] | c->marks[at - STEP_UP] | c->marks[at + STEP_UP];
    for (int way = 0; way < WAYS; way++)
        marks |= c->marks[at + step_of(way)];
    return !(marks & MARK_LISTENS);
}
