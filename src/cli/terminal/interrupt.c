#include "terminal/terminal.h"

#include <stdatomic.h>

static atomic_int pending;
static atomic_bool is_deferring;

static void note(int number)
{
    pending = number;
    if (!is_deferring)
        end_by_interrupt(number);
}

void defer_interrupts(void)
{
    static bool is_catching;
    is_deferring = true;
    if (!is_catching)
        catch_interrupts(note);
    is_catching = true;
}

bool is_interrupted(void)
{
    return pending != 0;
}

bool goes_on_until_interrupt(const tnt_progress *progress, void *context)
{
    (void)progress;
    (void)context;
    return !is_interrupted();
}

void obey_interrupt(void)
{
    flush_printed();
    is_deferring = false;
    if (pending)
        end_by_interrupt(pending);
}
