#include "terminal/terminal.h"

#include <stdatomic.h>

static atomic_int pending;

static void note(int number)
{
    pending = number;
}

void defer_interrupts(void)
{
    static bool is_deferring;
    if (!is_deferring)
        catch_interrupts(note);
    is_deferring = true;
}

bool is_interrupted(void)
{
    return pending != 0;
}

void obey_interrupt(void)
{
    if (pending)
        end_by_interrupt(pending);
}
