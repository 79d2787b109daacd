/* Pistons and sticky pistons. An update only makes one post an event. It acts when the events run,
 * if its power is then still the same. */
#include "machine/pistons/internal.h"

/* From any side but its face; or, by quasi-connectivity, as the cell above it would be. */
static bool is_powered(level *l, cell at, direction facing)
{
    for (direction d = DOWN; d < DIRECTIONS; d++)
        if ((d != facing && tnt_power_from(l, beside(at, d), d)) ||
            (d != DOWN && tnt_power_from(l, beside(beside(at, UP), d), d)))
            return true;
    return false;
}

/* Unless the very same is waiting. */
static void post(level *l, piston_event event)
{
    struct pistons *p = l->pistons;
    l->steps += (p->events.count - p->next_event) / 8;
    for (size_t i = p->next_event; i < p->events.count; i++) {
        const piston_event *other = &p->events.items[i];
        if (cell_equal(other->at, event.at) && other->kind == event.kind &&
            other->facing == event.facing && other->action == event.action)
            return;
    }
    if (HAS_ROOM(l, p->events))
        p->events.items[p->events.count++] = event;
}

/* The block just past the head, if it is still being pushed that way. */
static const moving_block *outgoing_block(const level *l, cell at, direction facing)
{
    const moving_block *m = tnt_moving_at(l, cell_along(at, facing, 2));
    return m && m->is_pushed && m->heading == facing ? m : NULL;
}

/* A pulse that ends before the last moments of the push leaves the block behind. */
static bool is_short_pulse(const level *l, cell at, direction facing)
{
    const moving_block *m = outgoing_block(l, at, facing);
    return m && (m->to_go > 0 || m->last_tick == l->tick || l->is_handling_ticks);
}

static void notified(level *l, cell at, const state *s, const block_kind *cause)
{
    direction facing = facing_of(s);
    bool is_extended = s->values[P_EXTENDED];
    if (is_powered(l, at, facing) == is_extended)
        return;
    piston_event event = {at, s->kind, facing, EXTEND};
    piston_load load;
    if (is_extended)
        event.action = is_short_pulse(l, at, facing) ? RETRACT_WITHOUT_PULLING : RETRACT;
    if (is_extended || tnt_load_find(l, at, facing, true, &load))
        post(l, event);
}

static void placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    if (old->kind != s->kind)
        notified(l, at, s, s->kind);
}

static void retract(level *l, const piston_event *event, const state *s)
{
    const struct pistons *p = l->pistons;
    direction facing = facing_of(s);
    cell at = event->at;
    cell front = beside(at, facing);
    const moving_block *head = tnt_moving_at(l, front);
    if (head)
        tnt_moving_cut_short(l, head);

    bool is_sticky = is_sticky_piston(l, s);
    const state *at_rest =
        tnt_state_with(l, is_sticky ? p->sticky : p->plain, P_FACING, (int)event->facing);
    const state *stand_in = matching(l, p->stand_in, s);
    tnt_moving_start(l, (moving_block){at, at_rest, opposite(facing), .role = RETRACTING_PISTON},
                     stand_in, SET_KEEP_SHAPES);
    tnt_notify_around(l, at, stand_in->kind);
    tnt_reshape_around(l, at, stand_in, SET_QUIET);

    const moving_block *outgoing = is_sticky ? outgoing_block(l, at, facing) : NULL;
    if (outgoing)
        tnt_moving_cut_short(l, outgoing);
    else if (is_sticky && event->action == RETRACT &&
             tnt_can_be_pulled(l, beside(front, facing), opposite(facing)))
        tnt_stroke(l, at, s, false);
    else
        tnt_remove_block(l, front, false);
}

static void act(level *l, const piston_event *event)
{
    const state *s = state_at(l, event->at);
    if (s->kind != event->kind)
        return;
    const state *extended = tnt_state_with(l, s, P_EXTENDED, true);
    bool has_power = is_powered(l, event->at, facing_of(s));
    if (event->action == EXTEND) {
        if (has_power && tnt_stroke(l, event->at, s, true))
            tnt_set_block(l, event->at, extended, SET_ALL | SET_BY_PISTON);
    } else if (has_power) {
        tnt_set_block(l, event->at, extended, SET_QUIET);
    } else {
        retract(l, event, s);
    }
}

/* Those that they post in turn run in the same tick. */
void tnt_pistons_run_events(level *l)
{
    struct pistons *p = l->pistons;
    while (p->next_event < p->events.count && l->status == TNT_OK) {
        piston_event event = p->events.items[p->next_event++];
        l->steps += 8;
        act(l, &event);
    }
    p->events.count = p->next_event = 0;
}

const part TNT_PISTON = {
    .blocks = "piston sticky_piston", .is_steady = true, .placed = placed, .notified = notified};
