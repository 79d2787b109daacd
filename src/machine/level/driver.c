/* A level's life: set up, reset for each run, and logged. */
#include "machine/level/driver.h"
#include "machine/level/books.h"

#include <limits.h>
#include <stdlib.h>

enum { MAX_CHANGES = 1000000 };

void tnt_level_out_of_memory(level *l)
{
    if (l->status == TNT_OK)
        l->status = OUT_OF_MEMORY(&l->error);
}

void *tnt_level_grow(level *l, void *items, size_t *capacity, size_t item_size)
{
    size_t more = *capacity ? 2 * *capacity : 32;
    void *grown = realloc(items, more * item_size);
    if (grown)
        *capacity = more;
    else
        tnt_level_out_of_memory(l);
    return grown ? grown : items;
}

void tnt_refuse(level *l, cell at, const char *what)
{
    STOP(l, part_not_modelled, state_at(l, at)->kind->name, tnt_cell_name(cell_corner(at)).text,
         what);
}

static void name_land(level *l, const landscape *land)
{
    l->land_states = (const state **)calloc(land->kind_count, sizeof(state *));
    if (!l->land_states)
        tnt_level_out_of_memory(l);
    for (size_t i = 1; i < land->kind_count && l->status == TNT_OK; i++)
        l->land_states[i] = tnt_state_of_block(l, &land->kinds[i]);
}

void tnt_level_init(level *l, const mechanism *const *mechanisms)
{
    struct level_books *books = l->books = calloc(1, sizeof *books);
    if (!books) {
        tnt_level_out_of_memory(l);
        return;
    }
    books->mechanisms = mechanisms;
    l->air = tnt_state_named(l, "air");
    l->ground_block = tnt_state_named(l, "bedrock");
    books->water = tnt_state_named(l, "water");
    l->ground_y = fabs(l->ground) < MAX_CELL_HEIGHT ? (int)floor(l->ground) - 1 : INT_MIN;
    l->lowest = books->first_lowest = cell_of(l->blocks->cells.lo);
    l->highest = books->first_highest = cell_of(l->blocks->cells.hi);
    if (l->blocks->land)
        name_land(l, l->blocks->land);
    if (l->status == TNT_OK)
        tnt_slot_make(l, l->lowest); /* So that there is a table. */
    for (size_t i = 0; i < l->blocks->count && l->status == TNT_OK; i++) {
        const block *b = &l->blocks->blocks[i];
        tnt_put_block(l, cell_of(b->cell), tnt_state_of_block(l, b), b->tnt);
    }
}

void tnt_level_release(level *l)
{
    struct level_books *books = l->books;
    if (!books)
        return;
    tnt_states_release(l);
    free(books->before_run.items);
    free(books->before_tick.items);
    free(books->changes.items);
    free(books->updates.items);
    free(books->ticks.items);
    free(books);
    free(l->slots);
    free((void *)l->land_states);
}

void tnt_level_reset(level *l)
{
    struct level_books *books = l->books;
    tnt_schedule_clear(l);
    for (size_t i = 0; i < books->before_run.count; i++) {
        const saved_cell *saved = &books->before_run.items[i];
        slot *here = slot_of(l, cell_key(saved->at));
        here->state = saved->state;
        here->number = saved->number;
        here->is_saved = here->is_changed = false;
    }
    books->before_run.count = books->before_tick.count = books->changes.count = 0;
    l->lowest = books->first_lowest;
    l->highest = books->first_highest;
    l->edits++;
    l->solid_edits++;
    l->tick = 0;
    l->steps = 0;
    l->status = TNT_OK;
}

static int by_cell(const void *first, const void *second)
{
    vec3 apart = vec3_sub(((const cell_change *)first)->cell, ((const cell_change *)second)->cell);
    double deciding = apart.x != 0 ? apart.x : apart.y != 0 ? apart.y : apart.z;
    return (deciding > 0) - (deciding < 0);
}

void tnt_level_log_changes(level *l)
{
    struct level_books *books = l->books;
    size_t first = books->changes.count;
    for (size_t i = 0; i < books->before_tick.count; i++) {
        const saved_cell *saved = &books->before_tick.items[i];
        slot *here = slot_of(l, cell_key(saved->at));
        here->is_changed = false;
        const char *name = here->state->block.state;
        if (name != saved->state->block.state && HAS_ROOM(l, books->changes))
            books->changes.items[books->changes.count++] =
                (cell_change){l->tick, cell_corner(saved->at), name};
    }
    books->before_tick.count = 0;
    if (books->changes.count > MAX_CHANGES)
        STOP(l, too_many_changes, EXACT(MAX_CHANGES), EXACT(l->tick));
    else if (books->changes.count > first)
        qsort(books->changes.items + first, books->changes.count - first, sizeof(cell_change),
              by_cell);
}

void tnt_level_report(const level *l, machine_run *run)
{
    run->change_count = l->books->changes.count;
    run->changes = l->books->changes.items;
    run->last_tick = l->tick;
    run->steps = l->steps;
}
