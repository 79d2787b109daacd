/* Changing cells. Each remembers what it was before the run, and before the tick. */
#include "machine/level/books.h"

#include <stdlib.h>

enum { FIRST_SLOTS = 1024, MAX_SLOTS = 1 << 21, SLOTS_PER_CELL = 4 };

static bool grow_slots(level *l)
{
    slot *old = l->slots;
    size_t old_count = old ? l->slot_mask + 1 : 0;
    size_t count = old ? 2 * old_count : FIRST_SLOTS;
    if (count > MAX_SLOTS)
        STOP(l, machine_too_wide, EXACT(l->slot_count));
    slot *slots = count > MAX_SLOTS ? NULL : calloc(count, sizeof *slots);
    if (!slots) {
        tnt_level_out_of_memory(l);
        return false;
    }
    l->slots = slots;
    l->slot_mask = count - 1;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].state)
            *slot_of(l, old[i].key) = old[i];
    free(old);
    return true;
}

slot *tnt_slot_make(level *l, cell at)
{
    uint64_t key = cell_key(at);
    slot *found = l->slots ? slot_of(l, key) : NULL;
    if (found && found->state)
        return found;
    if ((!found || l->slot_count * SLOTS_PER_CELL >= l->slot_mask) && !grow_slots(l))
        return NULL;
    found = slot_of(l, key);
    *found = (slot){.key = key, .state = state_at(l, at)};
    l->slot_count++;
    return found;
}

static void include_in_bounds(cell *lowest, cell *highest, cell at)
{
    *lowest = (cell){at.x < lowest->x ? at.x : lowest->x, at.y < lowest->y ? at.y : lowest->y,
                     at.z < lowest->z ? at.z : lowest->z};
    *highest = (cell){at.x > highest->x ? at.x : highest->x, at.y > highest->y ? at.y : highest->y,
                      at.z > highest->z ? at.z : highest->z};
}

/* So that updates need not look at the rest. Slots may move. */
static void list_listener(level *l, cell at, const state *s)
{
    for (int i = 0; s->part->notified && i < DIRECTIONS; i++) {
        slot *next = tnt_slot_make(l, beside(at, opposite(NOTIFY_ORDER[i])));
        if (next)
            next->listeners |= (uint8_t)(1 << i);
    }
}

void tnt_put_block(level *l, cell at, const state *s, int number)
{
    slot *here = tnt_slot_make(l, at);
    if (!here)
        return;
    here->state = s;
    here->number = number;
    l->edits++;
    l->solid_edits++;
    include_in_bounds(&l->lowest, &l->highest, at);
    include_in_bounds(&l->books->first_lowest, &l->books->first_highest, at);
    list_listener(l, at, s);
}

/* NULL on failure. */
static slot *slot_to_edit(level *l, cell at)
{
    struct level_books *books = l->books;
    slot *here = tnt_slot_make(l, at);
    if (!here)
        return NULL;
    saved_cell saved = {at, here->number, here->state};
    if (!here->is_saved) {
        if (!HAS_ROOM(l, books->before_run))
            return NULL;
        books->before_run.items[books->before_run.count++] = saved;
        here->is_saved = true;
        include_in_bounds(&l->lowest, &l->highest, at);
    }
    if (l->options.records_changes && !here->is_changed && HAS_ROOM(l, books->before_tick)) {
        books->before_tick.items[books->before_tick.count++] = saved;
        here->is_changed = true;
    }
    l->edits++;
    l->steps += 2;
    return here;
}

void tnt_set_number(level *l, cell at, int number)
{
    slot *here = slot_to_edit(l, at);
    if (here)
        here->number = number;
}

static void tell_neighbours(level *l, cell at, const state *old, const state *s, unsigned flags,
                            int depth)
{
    if (flags & SET_NOTIFY) {
        tnt_notify_around(l, at, old->kind);
        if (state_has(s, HAS_READING))
            tnt_notify_readers(l, at, s->kind);
    }
    if ((flags & SET_KEEP_SHAPES) || depth <= 0)
        return;
    flags &= ~(unsigned)SET_NOTIFY;
    if (old->part->reshapes_further)
        old->part->reshapes_further(l, at, old, flags, depth - 1);
    tnt_update(l, (update){at, RESHAPE_AROUND, .flags = flags, .depth = depth - 1, .state = s});
    if (s->part->reshapes_further)
        s->part->reshapes_further(l, at, s, flags, depth - 1);
}

static bool is_same_to_entities(const state *a, const state *b)
{
    const shape *solid = &a->block.collision;
    if (a->kind != b->kind || a->block.is_wet || b->block.is_wet || solid->count > 1 ||
        solid->count != b->block.collision.count)
        return false;
    return solid->count == 0 || (vec3_equal(solid->boxes->lo, b->block.collision.boxes->lo) &&
                                 vec3_equal(solid->boxes->hi, b->block.collision.boxes->hi));
}

bool tnt_set_block_at_depth(level *l, cell at, const state *s, unsigned flags, int depth)
{
    const state *old = state_at(l, at);
    if (old == s || l->status != TNT_OK || at.y < l->rules.world_bottom ||
        at.y >= l->rules.world_top)
        return false;
    slot *here = slot_to_edit(l, at);
    if (!here)
        return false;
    here->state = s;
    l->solid_edits += !is_same_to_entities(old, s);
    bool by_piston = flags & SET_BY_PISTON;
    if (old->kind != s->kind) {
        here->number = 0;
        list_listener(l, at, s);
        if (old->part->removed && (flags & (SET_NOTIFY | SET_BY_PISTON)))
            old->part->removed(l, at, old, by_piston);
        if (state_at(l, at)->kind != s->kind)
            return false;
    }
    if (s->part->placed && !(flags & SET_SKIP_PLACED))
        s->part->placed(l, at, s, old, by_piston);
    /* If all that has changed it again, the neighbours have been told of that instead. */
    if (state_at(l, at) == s)
        tell_neighbours(l, at, old, s, flags, depth);
    return true;
}

bool tnt_set_block(level *l, cell at, const state *s, unsigned flags)
{
    return tnt_set_block_at_depth(l, at, s, flags, SHAPE_DEPTH);
}

static const state *remains(const level *l, cell at)
{
    const state *s = state_at(l, at);
    return !s->block.is_wet ? l->air : s->block.is_empty ? s : l->books->water;
}

void tnt_remove_block(level *l, cell at, bool by_piston)
{
    tnt_set_block(l, at, remains(l, at), SET_ALL | (by_piston ? SET_BY_PISTON : 0));
}

void tnt_set_or_break_at_depth(level *l, cell at, const state *s, unsigned flags, int depth)
{
    if (!state_has(s, IS_AIR))
        tnt_set_block_at_depth(l, at, s, flags, depth);
    else if (!state_has(state_at(l, at), IS_AIR))
        tnt_set_block_at_depth(l, at, remains(l, at), SET_ALL, depth);
}

void tnt_set_or_break(level *l, cell at, const state *old, const state *s, unsigned flags)
{
    if (s != old)
        tnt_set_or_break_at_depth(l, at, s, flags, SHAPE_DEPTH);
}
