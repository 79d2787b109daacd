#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

static atomic_int pending;

static void note(int number)
{
    pending = number;
}

void defer_interrupts(void)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction deferred = {.sa_handler = note, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        struct sigaction old;
        /* A signal that nohup or a shell has set aside stays so. */
        if (sigaction(SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &deferred, NULL);
    }
}

bool is_interrupted(void)
{
    return pending != 0;
}

void obey_interrupt(void)
{
    if (pending)
        raise(pending);
}
