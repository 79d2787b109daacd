/* The clock of the benchmarks that also run as WebAssembly. */
#ifndef BENCH_STOPWATCH_H
#define BENCH_STOPWATCH_H

#include <time.h>

static inline double seconds(void)
{
    struct timespec now = {0};
#ifdef __EMSCRIPTEN__
    clock_gettime(CLOCK_MONOTONIC, &now); /* It has no clock of processor time. */
#else
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
#endif
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
