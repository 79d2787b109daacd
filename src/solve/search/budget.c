/* The work limit, and the caller's progress callback. */
#include "solve/search/search.h"

enum {
    PROGRESS_INTERVAL = 1 << 20,
    /* However low the limit, this much may go into finding some design to show. */
    GRACE_STEPS = 200000,
};

void tnt_budget_reset(budget *b)
{
    b->used = 0;
    b->next_check = PROGRESS_INTERVAL;
    b->stopped = b->cancelled = false;
}

void tnt_search_begin_pass(search *s, uint64_t pass_limit)
{
    budget *b = &s->budget;
    b->pass_limit = pass_limit < b->limit ? pass_limit : b->limit;
    b->next_check = b->next_check < b->pass_limit ? b->next_check : b->pass_limit;
    b->stopped = b->cancelled;
    s->shortlist.has_unsettled = false;
}

void tnt_search_check_budget(search *s)
{
    budget *b = &s->budget;
    if (b->used >= b->pass_limit) {
        b->stopped |= s->shortlist.best.count > 0 || b->used - b->pass_limit >= GRACE_STEPS;
        return;
    }
    uint64_t left = b->pass_limit - b->used;
    b->next_check = b->used + (left < PROGRESS_INTERVAL ? left : PROGRESS_INTERVAL);
    tnt_progress progress = {
        b->used, b->limit, s->shortlist.best.count ? s->shortlist.best.entries[0].miss : INFINITY};
    if (b->progress && !b->cancelled && !b->progress(&progress, b->context))
        b->cancelled = b->stopped = true;
}
