/* Updates run depth first: all that one leads to comes before the next. But a part is never
 * interrupted, so those that it sends start only once it has returned, in the order sent. */
#include "machine/level/books.h"

#include <string.h>

/* Where the game itself gives up. */
enum { MAX_CHAINED_UPDATES = 1000000 };

static const direction RESHAPE_ORDER[] = {WEST, EAST, NORTH, SOUTH, DOWN, UP};

static inline void notify(level *l, cell at, const block_kind *cause)
{
    slot *here = slot_of(l, cell_key(at));
    const state *s = here->state ? here->state : unlisted_state(l, at);
    if (!s->part->notified)
        return;
    if (s->part->is_steady && here->state) {
        if (here->notified_at == l->edits)
            return;
        here->notified_at = l->edits;
    }
    l->steps += 2;
    s->part->notified(l, at, s, cause);
}

static inline const state *reshaped(level *l, cell at, const state *s, direction side,
                                    const state *other)
{
    const state *result = s->part->reshaped       ? s->part->reshaped(l, at, s, side, other)
                          : can_survive(l, at, s) ? s
                                                  : l->air;
    if (s->block.is_wet && !s->block.is_empty && result != l->air)
        tnt_schedule_water(l, at, true);
    return result;
}

static inline void reshape(level *l, cell at, direction side, const update *u)
{
    const state *s = state_at(l, at);
    const state *result = reshaped(l, at, s, side, u->state);
    if (result != s)
        tnt_set_or_break_at_depth(l, at, result, u->flags, u->depth);
}

/* These two go on until `u` leads to another update, and return whether it has more to do. */
static bool notify_on(level *l, update *u)
{
    size_t waiting = l->books->updates.count;
    for (; u->centres; u->centres >>= 4, u->sides_left = ALL_SIDES) {
        cell centre = beside(u->at, (direction)(u->centres % 16 - 1));
        const slot *here = slot_of(l, cell_key(centre));
        unsigned sides = u->sides_left & (l->land_states ? ALL_SIDES : here->listeners);
        for (; sides; sides &= sides - 1) {
            int i = __builtin_ctz(sides);
            notify(l, beside(centre, NOTIFY_ORDER[i]), u->cause);
            if (l->books->updates.count != waiting) {
                u->sides_left &= (uint8_t)(ALL_SIDES << (i + 1));
                return true;
            }
        }
    }
    return false;
}

static bool reshape_on(level *l, update *u)
{
    size_t waiting = l->books->updates.count;
    while (u->side < DIRECTIONS && l->books->updates.count == waiting) {
        direction d = RESHAPE_ORDER[u->side++];
        reshape(l, beside(u->at, d), opposite(d), u);
    }
    return u->side < DIRECTIONS;
}

static bool advance(level *l, update *u)
{
    if (u->type == NOTIFY_AROUND)
        return notify_on(l, u);
    if (u->type == RESHAPE_AROUND)
        return reshape_on(l, u);
    if (u->type == RESHAPE)
        reshape(l, u->at, (direction)u->side, u);
    else if (u->state)
        u->state->part->notified(l, u->at, u->state, u->cause);
    else
        notify(l, u->at, u->cause);
    return false;
}

static void reverse(update *first, update *last)
{
    for (; first < last; first++, last--) {
        update kept = *first;
        *first = *last;
        *last = kept;
    }
}

static void run_updates(level *l)
{
    struct level_books *books = l->books;
    books->is_updating = true;
    for (int count = 0; books->updates.count > 0 && l->status == TNT_OK; count++) {
        update u = books->updates.items[--books->updates.count];
        size_t older = books->updates.count;
        if (count == MAX_CHAINED_UPDATES || l->steps > MAX_RUN_STEPS)
            STOP(l, machine_runs_away, EXACT(reported_tick(l)));
        l->steps += 4;
        if (advance(l, &u) && HAS_ROOM(l, books->updates))
            books->updates.items[books->updates.count++] = u;
        if (books->updates.count > older + 1)
            reverse(books->updates.items + older, books->updates.items + books->updates.count - 1);
    }
    books->updates.count = 0;
    books->is_updating = false;
}

void tnt_update(level *l, update u)
{
    struct level_books *books = l->books;
    if (!HAS_ROOM(l, books->updates))
        return;
    books->updates.items[books->updates.count++] = u;
    if (!books->is_updating)
        run_updates(l);
}

void tnt_notify(level *l, cell at, const block_kind *cause)
{
    tnt_update(l, (update){at, NOTIFY, .cause = cause});
}

void tnt_notify_around_each(level *l, cell at, const block_kind *cause, uint32_t centres)
{
    tnt_update(l, (update){at, NOTIFY_AROUND, .sides_left = ALL_SIDES, .centres = centres,
                           .cause = cause});
}

void tnt_notify_around(level *l, cell at, const block_kind *cause)
{
    tnt_notify_around_each(l, at, cause, DIRECTIONS + 1);
}

void tnt_notify_around_except(level *l, cell at, const block_kind *cause, direction skipped)
{
    uint8_t sides = 0;
    for (int i = 0; i < DIRECTIONS; i++)
        sides |= (uint8_t)((NOTIFY_ORDER[i] != skipped) << i);
    tnt_update(l, (update){at, NOTIFY_AROUND, .sides_left = sides, .centres = DIRECTIONS + 1,
                           .cause = cause});
}

void tnt_notify_readers(level *l, cell at, const block_kind *cause)
{
    for (int i = 0; i < 4; i++) {
        cell next = beside(at, AROUND[i]);
        if (state_has(state_at(l, next), CONDUCTS))
            next = beside(next, AROUND[i]);
        const state *s = state_at(l, next);
        if (s->part->notified && strcmp(s->kind->name, "comparator") == 0)
            tnt_update(l, (update){next, NOTIFY, .cause = cause, .state = s});
    }
}

void tnt_reshape(level *l, cell at, direction side, const state *other, unsigned flags, int depth)
{
    tnt_update(
        l, (update){at, RESHAPE, (uint8_t)side, .flags = flags, .depth = depth, .state = other});
}

void tnt_reshape_around(level *l, cell at, const state *s, unsigned flags)
{
    tnt_update(l, (update){at, RESHAPE_AROUND, .flags = flags, .depth = SHAPE_DEPTH, .state = s});
}

void tnt_reshape_further(level *l, cell at, const state *s, unsigned flags)
{
    if (s->part->reshapes_further)
        s->part->reshapes_further(l, at, s, flags, SHAPE_DEPTH);
}

const state *tnt_state_fitted(level *l, cell at, const state *s)
{
    for (int i = 0; i < DIRECTIONS; i++)
        s = reshaped(l, at, s, RESHAPE_ORDER[i], state_at(l, beside(at, RESHAPE_ORDER[i])));
    return s;
}
