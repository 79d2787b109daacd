#include "machine/pistons/pistons.h"

#include "machine/pistons/internal.h"

#include <stdlib.h>

static bool create(level *l)
{
    struct pistons *p = l->pistons = calloc(1, sizeof *p);
    if (!p)
        return false;
    p->plain = tnt_state_named(l, "piston");
    p->sticky = tnt_state_named(l, "sticky_piston");
    p->head = tnt_state_named(l, "piston_head");
    p->stand_in = tnt_state_named(l, "moving_piston");
    p->shoving = DIRECTIONS;
    return true;
}

static void release(level *l)
{
    if (!l->pistons)
        return;
    free(l->pistons->events.items);
    free(l->pistons->moving.items);
    free(l->pistons);
}

static void reset(level *l)
{
    l->pistons->events.count = l->pistons->next_event = l->pistons->moving.count = 0;
}

static bool is_busy(const level *l)
{
    return l->pistons->events.count > 0 || l->pistons->moving.count > 0;
}

static const part *const PARTS[] = {&TNT_PISTON, &TNT_PISTON_HEAD, &TNT_MOVING_PISTON,
                                    &TNT_IMMOVABLE, NULL};

const mechanism TNT_PISTONS = {
    .parts = PARTS,
    .create = create,
    .release = release,
    .reset = reset,
    .run_events = tnt_pistons_run_events,
    .tick = tnt_moving_tick,
    .is_busy = is_busy,
};
