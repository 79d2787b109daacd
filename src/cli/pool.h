/* Solves a list on several threads, and delivers its rows in order.
 *
 * Each thread reads a chunk, solves it, and delivers whichever finished chunks are next in line.
 * The chunks form a ring of fixed size, so a fast thread can run only so far ahead. */
#ifndef CLI_POOL_H
#define CLI_POOL_H

#include "chunk.h"

enum { MAX_THREADS = 256 };

typedef struct {
    const tnt_spec *spec;
    tnt_options options;
    tnt_row_format format;
    tnt_target_reader *reader;
    size_t thread_count;
    /* Called by one thread at a time. Returning false ends the job. */
    bool (*deliver)(chunk *c, void *context);
    /* Likewise, now and then during a long search. */
    void (*still_working)(void *context);
    void *context;
} pool_job;

/* Fails only before it has read anything. */
tnt_status pool_run(const pool_job *job, tnt_message *error);

#endif
