#include "mount/layout/layout.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_WITH_STATES RELEASE(1, 13, 0)

int tnt_moves_to_fall_to(double height)
{
    const double hop = 0.2;
    double y = 0;
    double velocity = hop;
    int moves = 0;
    do {
        velocity -= TNT_GRAVITY;
        y += velocity;
        velocity *= TNT_DRAG;
        moves++;
    } while (velocity > 0 || y > height);
    return moves;
}

static bool same_shape(const shape *a, const shape *b)
{
    for (size_t i = 0; i < a->count && a->count == b->count; i++)
        if (!vec3_equal(a->boxes[i].lo, b->boxes[i].lo) ||
            !vec3_equal(a->boxes[i].hi, b->boxes[i].hi))
            return false;
    return a->count == b->count;
}

bool tnt_serves_as_well(const piece *known, const piece *p)
{
    return same_shape(&known->collision, &p->collision) && (known->wet_state || !p->wet_state) &&
           (!known->supports || p->supports) && (!known->washes_away || p->washes_away) &&
           (!known->is_immovable || p->is_immovable) && (!known->melts || p->melts) &&
           known->light <= p->light;
}

/* Pieces that stand by themselves come first. */
static void add_part(part_list *list, part next)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].row == next.row && tnt_serves_as_well(list->items[i].piece, next.piece))
            return;
    size_t at = list->count;
    while (at > 0 && list->items[at - 1].piece->supports && !next.piece->supports)
        at--;
    if (at == MOST_CHOICES)
        return;
    list->count += list->count < MOST_CHOICES;
    memmove(&list->items[at + 1], &list->items[at], (list->count - 1 - at) * sizeof next);
    list->items[at] = next;
}

int tnt_floor_level(const piece *p, int row)
{
    double top = 0;
    for (size_t i = 0; i < p->collision.count; i++)
        top = greater(top, p->collision.boxes[i].hi.y);
    return (int)((top + row + 1) * STEPS_PER_CELL);
}

int tnt_floor_ready(int level)
{
    return tnt_moves_to_fall_to(level_height(level)) - MOVES_OF_SHOVING;
}

static void add_as_floor(allowed_pieces *allowed, const piece *p)
{
    int row = tnt_floor_level(p, -1) > STEPS_PER_CELL ? -2 : -1;
    int level = tnt_floor_level(p, row);
    if (level >= LOWEST_LEVEL)
        add_part(&allowed->floors[level],
                 (part){p, row, tnt_floor_ready(level), tnt_moves_to_fall_to(-LEAST_CONTACT)});
}

int tnt_wall_face(part *wall, int level, int side)
{
    const shape *s = &wall->piece->collision;
    double feet = level_height(level);
    double inset = 1;
    span heights = {0, 0};
    for (const box3 *box = s->boxes; box < s->boxes + s->count; box++) {
        span own = {box->lo.y + wall->row, box->hi.y + wall->row};
        if (own.hi > feet && inset_of(box, side) < inset) {
            inset = inset_of(box, side);
            heights = own;
        }
    }
    if (lesser(heights.hi, feet + TNT_WIDTH) - greater(heights.lo, feet) < LEAST_CONTACT)
        return -1;
    double highest_feet = heights.hi - LEAST_CONTACT;
    wall->ready = highest_feet > HOP_TOP - TNT_WIDTH ? 0 : tnt_moves_to_fall_to(highest_feet);
    wall->ready_from_above = tnt_moves_to_fall_to(highest_feet - 1);
    return (int)(inset * STEPS_PER_CELL);
}

static double least_rise(const part_list *walls, int level)
{
    double feet = level_height(level);
    double top = INFINITY;
    for (const part *p = walls->items; p < walls->items + walls->count; p++) {
        const shape *s = &p->piece->collision;
        for (const box3 *box = s->boxes; box < s->boxes + s->count; box++)
            if (box->hi.y + p->row >= feet + LEAST_CONTACT)
                top = lesser(top, box->hi.y + p->row);
    }
    return top - feet;
}

/* Returns false if memory ran out. */
static bool add_as_wall(allowed_pieces *allowed, part wall, int level, int side)
{
    int face = tnt_wall_face(&wall, level, side);
    if (face < (allowed->has_near_walls ? NEAREST_UNDER_SHAFT : nearest_face(level)) ||
        face > FURTHEST_FACE)
        return true;
    part_list **list = &allowed->walls[level][side][face];
    if (!*list && !(*list = calloc(1, sizeof **list)))
        return false;
    add_part(*list, wall);
    (*list)->least_rise = least_rise(*list, level);
    allowed->walled[side][face] |= (level_set)1 << level;
    return true;
}

static bool add_as_walls(allowed_pieces *allowed, const piece *p)
{
    for (int level = LOWEST_LEVEL; level <= STEPS_PER_CELL; level++)
        for (int side = 0; side < SIDES && allowed->floors[level].count > 0; side++)
            for (int row = -2; row <= 0 && side / 2 != AXIS_Y; row++)
                if (!add_as_wall(allowed, (part){.piece = p, .row = row}, level, side))
                    return false;
    return true;
}

static void add_as_shield(allowed_pieces *allowed, const piece *p)
{
    for (size_t i = 0; i < allowed->shield_count; i++)
        if (same_shape(&allowed->shields[i]->collision, &p->collision))
            return;
    if (allowed->shield_count < MOST_SHIELDS && !p->supports && !p->washes_away && !p->links)
        allowed->shields[allowed->shield_count++] = p;
}

static void add_piece(allowed_pieces *allowed, const piece *p)
{
    if (p->use == USE_WATER) {
        allowed->water = p;
    } else if (p->use == USE_PISTON) {
        allowed->pistons[p->facing] = p;
    } else if (p->use == USE_GATE) {
        allowed->gates[p->is_in_wall][has_side(p->links, 0) ? AXIS_X : AXIS_Z] = p;
    } else if (p->use == USE_PART) {
        allowed->filler = !allowed->filler && p->is_carried ? p : allowed->filler;
        add_as_floor(allowed, p);
        add_as_shield(allowed, p);
    }
}

static bool is_allowed(const piece *p, const tnt_spec *spec)
{
    game_release release = spec_release(spec);
    return p->since <= release && release <= p->until && (p->is_common || spec->mount.all_blocks) &&
           !(spec->mount.forbidden >> p->kind & 1);
}

tnt_status tnt_allowed_init(allowed_pieces *allowed, const tnt_spec *spec, tnt_message *error)
{
    if (spec_release(spec) < FIRST_WITH_STATES)
        return FAIL(error, mount_needs_states, "game", tnt_game_name(FIRST_WITH_STATES).text);
    allowed->has_near_walls = spec->mount.is_wired;
    for (const piece *p = TNT_PIECES; p->name; p++)
        if (is_allowed(p, spec))
            add_piece(allowed, p);
    if (!allowed->filler || !allowed->pistons[0])
        return FAIL(error, mount_lacks_block, NULL,
                    allowed->filler ? "sticky_piston" : "cobblestone");
    for (const piece *p = TNT_PIECES; p->name; p++)
        if (is_allowed(p, spec) && p->use == USE_PART && !add_as_walls(allowed, p))
            return OUT_OF_MEMORY(error);
    return TNT_OK;
}

void tnt_allowed_release(allowed_pieces *allowed)
{
    for (int level = 0; level <= STEPS_PER_CELL; level++)
        for (int side = 0; side < SIDES; side++)
            for (int face = 0; face < STEPS_PER_CELL; face++)
                free(allowed->walls[level][side][face]);
}
