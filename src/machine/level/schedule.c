/* Scheduled ticks. Those of one game tick run by priority, and then in the order of scheduling. */
#include "machine/level/books.h"
#include "machine/level/driver.h"

#include <string.h>

enum { WATER_DELAY = 5 };
/* With more in one game tick, the game would put some off. */
enum { MAX_PENDING_TICKS = 65536 };

/* To the game, these are two fluids. */
static const block_kind WATERS[] = {{.name = "flowing water"}, {.name = "water"}};

static scheduled_tick *tick_numbered(const level *l, uint32_t number)
{
    return &l->books->ticks.items[number - 1];
}

static bool has_tick(const level *l, cell at, const block_kind *kind, bool is_due)
{
    for (uint32_t n = slot_of(l, cell_key(at))->first_tick; n;
         n = tick_numbered(l, n)->next_in_cell)
        if (tick_numbered(l, n)->kind == kind && tick_numbered(l, n)->is_due == is_due)
            return true;
    return false;
}

bool tnt_is_scheduled(const level *l, cell at, const block_kind *kind)
{
    return has_tick(l, at, kind, false);
}

bool tnt_is_due(const level *l, cell at, const block_kind *kind)
{
    return has_tick(l, at, kind, true);
}

/* 0 on failure. */
static uint32_t new_tick(level *l)
{
    struct level_books *books = l->books;
    uint32_t spare = books->first_spare_tick;
    if (spare) {
        books->first_spare_tick = tick_numbered(l, spare)->next_in_queue;
        return spare;
    }
    if (books->ticks.count == MAX_PENDING_TICKS)
        STOP(l, machine_runs_away, EXACT(reported_tick(l)));
    return l->status == TNT_OK && HAS_ROOM(l, books->ticks) ? (uint32_t)++books->ticks.count : 0;
}

static void add_tick(level *l, cell at, const block_kind *kind, int delay, int queue_index)
{
    slot *here = has_tick(l, at, kind, false) ? NULL : tnt_slot_make(l, at);
    uint32_t number = here ? new_tick(l) : 0;
    if (!number)
        return;
    *tick_numbered(l, number) = (scheduled_tick){at, kind, .next_in_cell = here->first_tick};
    here->first_tick = number;
    tick_queue *queue = &l->books->queues[(l->tick + delay) % TICKS_AHEAD][queue_index];
    *(queue->first ? &tick_numbered(l, queue->last)->next_in_queue : &queue->first) = number;
    queue->last = number;
    l->books->pending_ticks++;
    l->steps += 4;
}

void tnt_schedule(level *l, cell at, const block_kind *kind, int delay, int priority)
{
    add_tick(l, at, kind, delay, priority - PRIORITY_EXTREME);
}

void tnt_schedule_water(level *l, cell at, bool is_source)
{
    add_tick(l, at, &WATERS[is_source], WATER_DELAY, WATER_QUEUE);
}

static scheduled_tick take_first(level *l, tick_queue *queue)
{
    uint32_t number = queue->first;
    scheduled_tick taken = *tick_numbered(l, number);
    queue->first = taken.next_in_queue;
    uint32_t *link = &slot_of(l, cell_key(taken.at))->first_tick;
    while (*link != number)
        link = &tick_numbered(l, *link)->next_in_cell;
    *link = taken.next_in_cell;
    tick_numbered(l, number)->next_in_queue = l->books->first_spare_tick;
    l->books->first_spare_tick = number;
    l->books->pending_ticks--;
    return taken;
}

static void run_tick(level *l, const scheduled_tick *tick)
{
    const state *s = state_at(l, tick->at);
    if (s->kind == tick->kind && s->part->ticked)
        s->part->ticked(l, tick->at, s);
    else if (s->block.is_wet && tick->kind == &WATERS[is_water_source(s)])
        for (const mechanism *const *m = l->books->mechanisms; *m; m++)
            if ((*m)->flow)
                (*m)->flow(l, tick->at, s);
}

/* All are due before the first runs, so any of their blocks may be scheduled anew. */
static void run_queues(level *l, tick_queue *first, const tick_queue *end)
{
    for (const tick_queue *queue = first; queue < end; queue++)
        for (uint32_t n = queue->first; n; n = tick_numbered(l, n)->next_in_queue)
            tick_numbered(l, n)->is_due = true;
    for (tick_queue *queue = first; queue < end; queue++)
        while (queue->first && l->status == TNT_OK) {
            scheduled_tick tick = take_first(l, queue);
            run_tick(l, &tick);
        }
}

void tnt_level_run_ticks(level *l)
{
    tick_queue *queues = l->books->queues[l->tick % TICKS_AHEAD];
    run_queues(l, queues, queues + WATER_QUEUE);
    run_queues(l, queues + WATER_QUEUE, queues + QUEUES);
}

bool tnt_level_has_ticks(const level *l)
{
    return l->books->pending_ticks > 0;
}

void tnt_schedule_clear(level *l)
{
    struct level_books *books = l->books;
    if (books->pending_ticks > 0) {
        for (size_t i = 0; i < books->ticks.count; i++)
            slot_of(l, cell_key(books->ticks.items[i].at))->first_tick = 0;
        memset(books->queues, 0, sizeof books->queues);
    }
    books->ticks.count = books->pending_ticks = 0;
    books->first_spare_tick = 0;
}
