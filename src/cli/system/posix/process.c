#include "system.h"

#include <signal.h>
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

void catch_interrupts(void (*note)(int number))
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

void end_by_interrupt(int number)
{
    raise(number);
}
