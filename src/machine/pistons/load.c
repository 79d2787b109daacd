/* Which blocks a stroke moves and breaks. They are gathered in rows along its heading, each from
 * back to front, and slime and honey start further rows at their sides. The order of the list
 * decides that of the updates, so it is the game's. */
#include "machine/physics/physics.h"
#include "machine/pistons/internal.h"

#include <string.h>

/* Beyond those that are unbreakable or hold a block entity. */
const part TNT_IMMOVABLE = {.blocks =
                                "obsidian crying_obsidian respawn_anchor reinforced_deepslate"};

typedef enum { IS_EMPTY, MOVES, MOVES_IF_PUSHED, BREAKS, RESISTS } response;

static bool is_in_world(const level *l, cell at)
{
    return at.y >= l->rules.world_bottom && at.y < l->rules.world_top;
}

static response response_at(const level *l, cell at, direction heading)
{
    const state *s = state_at(l, at);
    if (state_has(s, IS_AIR) && is_in_world(l, at))
        return IS_EMPTY;
    if (!is_in_world(l, at) || !is_in_world(l, beside(at, heading)) || s->part == &TNT_IMMOVABLE ||
        state_has(s, IS_UNBREAKABLE))
        return RESISTS;
    if (s->part == &TNT_PISTON)
        return s->values[P_EXTENDED] ? RESISTS : MOVES;
    if (s->kind->push == PUSH_DESTROY)
        return BREAKS;
    if (s->kind->push == PUSH_BLOCK || state_has(s, HAS_BLOCK_ENTITY))
        return RESISTS;
    return s->kind->push == PUSH_ONLY ? MOVES_IF_PUSHED : MOVES;
}

bool tnt_can_be_pulled(const level *l, cell at, direction heading)
{
    return response_at(l, at, heading) == MOVES;
}

static bool is_glue(const state *s)
{
    return s->part == &TNT_SLIME || s->part == &TNT_HONEY;
}

/* Whether `from` takes its neighbour along. Slime and honey stick to all but each other. */
static bool drags(const level *l, const piston_load *load, cell from, direction side)
{
    const state *s = state_at(l, from);
    if (!is_glue(s))
        return false;
    cell at = beside(from, side);
    const state *other = state_at(l, at);
    return (!is_glue(other) || other->part == s->part) && !cell_equal(at, load->piston) &&
           tnt_can_be_pulled(l, at, load->heading);
}

/* -1 if it is not in the list. */
static int place_in(const piston_load *load, cell at)
{
    int place = load->moved_count - 1;
    while (place >= 0 && !cell_equal(load->moved[place], at))
        place--;
    return place;
}

/* Moves the end of the list, from `first` on, to `place`. */
static void move_up(piston_load *load, int first, int place)
{
    cell row[PUSH_LIMIT];
    size_t length = (size_t)(load->moved_count - first);
    memcpy(row, load->moved + first, length * sizeof(cell));
    memmove(load->moved + place + length, load->moved + place,
            (size_t)(first - place) * sizeof(cell));
    memcpy(load->moved + place, row, length * sizeof(cell));
}

static bool add_row(const level *l, piston_load *load, cell through);

/* NOLINTNEXTLINE(misc-no-recursion): each row adds a block, and there are at most 12. */
static bool add_side_rows(const level *l, piston_load *load, cell from)
{
    for (direction d = DOWN; d < DIRECTIONS; d++)
        if (axis_of(d) != axis_of(load->heading) && drags(l, load, from, d) &&
            place_in(load, beside(from, d)) < 0 && !add_row(l, load, beside(from, d)))
            return false;
    return true;
}

/* Adds a block that moves, those that it drags behind it, and those that it pushes. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool add_row(const level *l, piston_load *load, cell through)
{
    direction back = opposite(load->heading);
    int first = load->moved_count;
    cell at = through;
    for (int i = 0; i < PUSH_LIMIT && drags(l, load, at, back); i++)
        at = beside(at, back);

    int met = -1;
    for (; met < 0; met = place_in(load, at)) {
        response r = response_at(l, at, load->heading);
        if (r == BREAKS)
            load->broken[load->broken_count++] = at;
        if (r == BREAKS || r == IS_EMPTY)
            return true;
        if (r == RESISTS || cell_equal(at, load->piston) || load->moved_count == PUSH_LIMIT)
            return false;
        load->moved[load->moved_count++] = at;
        at = beside(at, load->heading);
    }

    /* It has run into an earlier row, and must come before that. */
    int met_now = met + load->moved_count - first;
    move_up(load, first, met);
    for (int i = 0; i <= met_now; i++)
        if (!add_side_rows(l, load, load->moved[i]))
            return false;
    return true;
}

bool tnt_load_find(level *l, cell piston, direction facing, bool extends, piston_load *load)
{
    load->piston = piston;
    load->heading = extends ? facing : opposite(facing);
    load->moved_count = load->broken_count = 0;
    cell first = cell_along(piston, facing, extends ? 1 : 2);
    bool can_move = add_row(l, load, first);
    for (int i = 0; can_move && i < load->moved_count; i++)
        can_move = add_side_rows(l, load, load->moved[i]);
    l->steps += 2 + 4 * (uint64_t)load->moved_count;
    return can_move;
}
