/* Redstone dust: the sides that it joins, the power that it carries, and whom it tells. */
#include "machine/redstone/parts.h"
#include "world/catalogue.h"

enum { NORTH_SOUTH = 1 << NORTH | 1 << SOUTH, WEST_EAST = 1 << WEST | 1 << EAST };
enum { CROSS = NORTH_SOUTH | WEST_EAST };

static bool is_dust_at(const level *l, cell at)
{
    return state_at(l, at)->part == &TNT_DUST;
}

static bool conducts_at(const level *l, cell at)
{
    return state_has(state_at(l, at), CONDUCTS);
}

static bool can_bear_dust(level *l, cell at)
{
    return is_sturdy_at(l, at, UP) || state_at(l, at)->part == &TNT_HOPPER;
}

static bool survives(level *l, cell at, const state *s)
{
    return can_bear_dust(l, beside(at, DOWN));
}

/* ---- Sides ---- */

static bool attracts(const state *other, direction side)
{
    if (other->part == &TNT_REPEATER)
        return axis_of(facing_of(other)) == axis_of(side);
    if (other->part == &TNT_OBSERVER)
        return facing_of(other) == side;
    return state_has(other, IS_SIGNAL_SOURCE);
}

/* V_NONE, V_SIDE or UP, by what is really on that side. */
static int link_to(level *l, cell at, direction side)
{
    cell next = beside(at, side);
    const state *other = state_at(l, next);
    if (is_dust_at(l, beside(next, UP)) && !conducts_at(l, beside(at, UP)) &&
        (other->part == &TNT_TRAPDOOR || can_bear_dust(l, next)))
        return is_sturdy_at(l, next, (int)opposite(side)) ? (int)UP : (int)V_SIDE;
    bool steps_down = !state_has(other, CONDUCTS) && is_dust_at(l, beside(next, DOWN));
    return steps_down || attracts(other, side) ? V_SIDE : V_NONE;
}

/* A bit for each. */
static int joined_sides(const state *s)
{
    int sides = 0;
    for (direction d = NORTH; d < DIRECTIONS; d++)
        sides |= (s->values[d] != V_NONE) << d;
    return sides;
}

/* With nothing across an axis, dust runs out to both ends of it. Only a dot stays one. */
static const state *rejoined(level *l, cell at, const state *s, bool was_dot)
{
    int linked = 0;
    int links[DIRECTIONS];
    for (direction d = NORTH; d < DIRECTIONS; d++) {
        links[d] = link_to(l, at, d);
        linked |= (links[d] != V_NONE) << d;
    }
    for (direction d = NORTH; d < DIRECTIONS; d++) {
        bool runs_out = (linked || !was_dot) && !(linked & (d < WEST ? WEST_EAST : NORTH_SOUTH));
        s = tnt_state_with(l, s, (property)d, links[d] == V_NONE && runs_out ? V_SIDE : links[d]);
    }
    return s;
}

static const state *reshaped(level *l, cell at, const state *s, direction side, const state *other)
{
    if (side == DOWN) {
        bool bears = other->part->is_sturdy ? survives(l, at, s) : state_has(other, (trait)UP);
        return bears || other->part == &TNT_HOPPER ? s : l->air;
    }
    int sides = joined_sides(s);
    if (side == UP)
        return rejoined(l, at, s, sides == 0);
    int link = link_to(l, at, side);
    if (sides != CROSS && (link != V_NONE) == (sides >> side & 1))
        return tnt_state_with(l, s, (property)side, link);
    return rejoined(l, at, s, false);
}

/* Dust a step up or down is not a neighbour, and is told apart. */
static void reshape_steps(level *l, cell at, const state *s, unsigned flags, int depth)
{
    for (int i = 0; i < 4; i++) {
        direction side = AROUND[i];
        if (s->values[side] == V_NONE || is_dust_at(l, beside(at, side)))
            continue;
        for (direction step = DOWN; step <= UP; step++) {
            cell there = beside(beside(at, side), step);
            if (is_dust_at(l, there))
                tnt_reshape(l, there, opposite(side), state_at(l, beside(at, step)), flags, depth);
        }
    }
}

/* ---- Power ---- */

/* It powers the block under it and those that it points at, whatever its state says of them. */
static int power(level *l, cell at, const state *s, direction towards, bool strong)
{
    int carried = s->values[P_POWER];
    if (carried == 0 || !is_level_direction(towards))
        return towards == UP ? carried : 0;
    if (link_to(l, at, opposite(towards)) != V_NONE)
        return carried;
    direction across = clockwise(towards);
    if (link_to(l, at, across) != V_NONE || link_to(l, at, opposite(across)) != V_NONE)
        return 0;
    return joined_sides(s) || link_to(l, at, towards) != V_NONE ? carried : 0;
}

/* Where a cell falls in a Java HashSet of 16 buckets. */
static unsigned hash_bucket(cell at)
{
    uint32_t hash = (uint32_t)at.x + 31 * (uint32_t)at.y + 961 * (uint32_t)at.z;
    return (hash ^ hash >> 16) % 16;
}

/* The game keeps the cell and its six neighbours in such a set, and updates round each in the set's
 * order: by bucket, and then as they were added. So the order depends on where the dust is. */
static uint32_t centres_of_updates(cell at)
{
    static const direction ADDED[] = {DIRECTIONS, DOWN, UP, NORTH, SOUTH, WEST, EAST};
    uint32_t centres = 0;
    for (unsigned bucket = 16; bucket-- > 0;)
        for (int i = DIRECTIONS; i >= 0; i--)
            if (hash_bucket(beside(at, ADDED[i])) == bucket)
                centres = centres << 4 | ((uint32_t)ADDED[i] + 1);
    return centres;
}

/* Power comes from dust alongside, from dust up a conductor unless another cuts the corner, and
 * from dust below what does not conduct. */
static void trace_wiring(level *l, cell at, dust_wiring *wiring)
{
    wiring->from_sources = wiring->feeder_count = 0;
    for (direction d = DOWN; d < DIRECTIONS; d++)
        wiring->from_sources =
            stronger(wiring->from_sources, tnt_power_from_except(l, beside(at, d), d, &TNT_DUST));
    for (direction d = NORTH; d < DIRECTIONS; d++) {
        cell next = beside(at, d);
        bool conducts = conducts_at(l, next);
        cell step = beside(next, conducts ? UP : DOWN);
        if (is_dust_at(l, next))
            wiring->feeders[wiring->feeder_count++] = next;
        if (is_dust_at(l, step) && !(conducts && conducts_at(l, beside(at, UP))))
            wiring->feeders[wiring->feeder_count++] = step;
    }
    l->steps += 8;
}

static void refresh(level *l, cell at, const state *s, const dust_wiring *wiring)
{
    int due = wiring->from_sources;
    for (int i = 0; i < wiring->feeder_count; i++)
        due = stronger(due, state_at(l, wiring->feeders[i])->values[P_POWER] - 1);
    if (due == s->values[P_POWER])
        return;
    if (state_at(l, at) == s)
        l->redstone->dust_edits +=
            tnt_set_block(l, at, tnt_state_with(l, s, P_POWER, due), SET_QUIET);
    tnt_notify_around_each(l, at, s->kind, wiring->centres);
}

/* For dust that keeps no wiring: what has just been removed, and what lies in the terrain. */
static void refresh_afresh(level *l, cell at, const state *s)
{
    dust_wiring wiring = {.centres = centres_of_updates(at)};
    trace_wiring(l, at, &wiring);
    refresh(l, at, s, &wiring);
}

static void notified(level *l, cell at, const state *s, const block_kind *cause)
{
    int number = number_at(l, at);
    dust_wiring *wiring = number ? &l->redstone->wirings.items[number - 1] : NULL;
    uint64_t other_edits = l->edits - l->redstone->dust_edits;
    if (wiring && wiring->other_edits == other_edits) {
        refresh(l, at, s, wiring);
    } else if (!survives(l, at, s)) {
        tnt_remove_block(l, at, false);
    } else if (!wiring) {
        refresh_afresh(l, at, s);
    } else {
        wiring->other_edits = other_edits;
        trace_wiring(l, at, wiring);
        refresh(l, at, s, wiring);
    }
}

void tnt_dust_adopt(level *l, cell at, const char *written)
{
    struct redstone *r = l->redstone;
    block_state parsed;
    tnt_state_parse(written, &parsed);
    bool names_a_side = parsed.count > (tnt_state_value(&parsed, "power") ? 1 : 0);
    const state *s = state_at(l, at);
    if (!HAS_ROOM(l, r->wirings))
        return;
    r->wirings.items[r->wirings.count++] = (dust_wiring){.centres = centres_of_updates(at)};
    tnt_put_block(l, at, names_a_side ? s : rejoined(l, at, s, false), (int)r->wirings.count);
}

static void wake_dust(level *l, cell at, const block_kind *cause)
{
    if (!is_dust_at(l, at))
        return;
    tnt_notify_around(l, at, cause);
    notify_two_deep(l, at, cause);
}

static void removed(level *l, cell at, const state *s, bool by_piston)
{
    if (by_piston)
        return;
    notify_two_deep(l, at, s->kind);
    refresh_afresh(l, at, s);
    for (int i = 0; i < 4; i++)
        wake_dust(l, beside(at, AROUND[i]), s->kind);
    for (int i = 0; i < 4; i++) {
        cell next = beside(at, AROUND[i]);
        wake_dust(l, beside(next, conducts_at(l, next) ? UP : DOWN), s->kind);
    }
}

/* Nothing places dust during a run. */
const part TNT_DUST = {"redstone_wire",      .is_steady = true,
                       .removed = removed,   .notified = notified,
                       .reshaped = reshaped, .reshapes_further = reshape_steps,
                       .survives = survives, .power = power};
