#include "system/system.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

char **start_process(char **argv)
{
    /* A file size limit should fail the write, which can be cleaned up, not end the process. */
    signal(SIGXFSZ, SIG_IGN);
    return argv;
}

long count_cores(void)
{
    return sysconf(_SC_NPROCESSORS_ONLN);
}

bool is_terminal(int descriptor)
{
    return isatty(descriptor);
}

static void (*note_interrupt)(int number);

/* timeout and its like signal both the process and its group, which is one interrupt. */
static void hear_interrupt(int number)
{
    const long same_interrupt_ms = 200;
    static atomic_llong first_ms;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long long now_ms = now.tv_sec * 1000LL + now.tv_nsec / 1000000;
    long long before_ms = 0;
    if (atomic_compare_exchange_strong(&first_ms, &before_ms, now_ms))
        note_interrupt(number);
    else if (now_ms - before_ms > same_interrupt_ms)
        end_by_interrupt(number);
}

void catch_interrupts(void (*note)(int number))
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction deferred = {.sa_handler = hear_interrupt};
    note_interrupt = note;
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        struct sigaction old;
        /* A signal that nohup or a shell has set aside stays so. */
        if (sigaction(SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &deferred, NULL);
    }
}

void end_by_interrupt(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}
