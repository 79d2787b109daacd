#include "interrupt.h"

#include "system/system.h"

#include <stdatomic.h>

static atomic_int pending;

static void note(int number)
{
    pending = number;
}

void defer_interrupts(void)
{
    catch_interrupts(note);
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
