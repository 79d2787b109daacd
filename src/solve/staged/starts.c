/* The designs that came nearest in a round. Those that come near wherever the stacks are put would
 * fill every round, so each fit makes its counts and ticks less welcome. */
#include "solve/staged/parts.h"

static uint8_t *fits_of_plan(staged_search *s)
{
    uint64_t hash = 0;
    for (size_t k = 0; k < s->problem.stack_count; k++)
        hash = (hash + (uint64_t)(s->plan.counts[k] * FUSE_TICKS + s->plan.delays[k])) *
               0x9E3779B97F4A7C15U;
    return &s->fits[hash >> 48];
}

static double handicap(staged_search *s)
{
    return 1 + 2 * *fits_of_plan(s);
}

void tnt_staged_clear_starts(staged_search *s, size_t room)
{
    s->start_count = 0;
    s->start_room = room;
}

double tnt_staged_widest_start(const staged_search *s)
{
    if (s->start_room == 0)
        return 0;
    return s->start_count < s->start_room ? INFINITY : s->starts[s->start_room - 1].score;
}

double tnt_staged_start_limit(staged_search *s)
{
    return s->start_room > 0 ? tnt_staged_widest_start(s) / handicap(s) : 0;
}

void tnt_staged_keep_start(staged_search *s, double miss)
{
    size_t stacks = s->problem.stack_count;
    /* Designs miss by the very same when they differ only in charges that are out of reach. */
    for (near_design *same = s->starts; same < s->starts + s->start_count; same++) {
        if (same->miss != miss)
            continue;
        if (design_total(&s->plan, stacks) < design_total(&same->plan, stacks))
            tnt_design_copy(&same->plan, &s->plan, stacks);
        return;
    }
    size_t slot = s->start_count < s->start_room ? s->start_count++ : s->start_room - 1;
    near_design kept = {s->starts[slot].plan, miss, miss * handicap(s)};
    tnt_design_copy(&kept.plan, &s->plan, stacks);
    for (; slot > 0 && s->starts[slot - 1].score > kept.score; slot--)
        s->starts[slot] = s->starts[slot - 1];
    s->starts[slot] = kept;
}

void tnt_staged_take_start(staged_search *s, size_t index)
{
    tnt_design_copy(&s->plan, &s->starts[index].plan, s->problem.stack_count);
    uint8_t *fits = fits_of_plan(s);
    if (*fits < UINT8_MAX)
        ++*fits;
}
