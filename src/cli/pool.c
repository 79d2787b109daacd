#include "pool.h"

#include "complain.h"
#include "interrupt.h"
#include "progress.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    CHUNKS_PER_THREAD = 4,
    STACK_BYTES = 4 << 20, /* musl would give 128 KiB, and macOS 512. */
};

/* Long enough that the locks cost nothing, and short enough that the threads finish together. */
#define CHUNK_SECONDS 0.002

typedef struct {
    chunk rows;
    bool is_solved;
} slot;

typedef struct {
    const pool_job *job;
    size_t slot_count;
    slot *slots;
    atomic_bool is_over;

    pthread_mutex_t reading;
    size_t chunks_read;
    bool is_all_read;

    pthread_mutex_t delivering;
    pthread_cond_t slot_freed;
    size_t chunks_delivered;
} pool;

typedef struct {
    pool *pool;
    tnt_solver *solver;
    pthread_t thread;
    bool is_started;
} worker;

/* NULL when there is nothing more to do. */
static slot *take_chunk(pool *p, size_t wanted)
{
    slot *taken = NULL;
    pthread_mutex_lock(&p->reading);
    pthread_mutex_lock(&p->delivering);
    while (!p->is_over && !p->is_all_read && p->chunks_read - p->chunks_delivered == p->slot_count)
        pthread_cond_wait(&p->slot_freed, &p->delivering);
    pthread_mutex_unlock(&p->delivering);
    if (!p->is_over && !p->is_all_read) {
        taken = &p->slots[p->chunks_read++ % p->slot_count];
        chunk_read(&taken->rows, p->job->reader, wanted);
        p->is_all_read = taken->rows.is_last;
    }
    pthread_mutex_unlock(&p->reading);
    return taken;
}

static void hand_in(pool *p, slot *solved)
{
    pthread_mutex_lock(&p->delivering);
    solved->is_solved = true;
    while (!p->is_over) {
        slot *next = &p->slots[p->chunks_delivered % p->slot_count];
        if (!next->is_solved)
            break;
        p->is_over = !p->job->deliver(&next->rows, p->job->context) || next->rows.is_cut_short;
        next->is_solved = false;
        p->chunks_delivered++;
    }
    pthread_cond_broadcast(&p->slot_freed);
    pthread_mutex_unlock(&p->delivering);
}

static void *work(void *context)
{
    worker *w = context;
    size_t wanted = 1;
    for (;;) {
        progress_line clock = progress_start();
        slot *taken = take_chunk(w->pool, wanted);
        if (!taken)
            return NULL;
        chunk_solve(&taken->rows, w->solver);
        double seconds = progress_seconds(&clock);
        if (seconds < CHUNK_SECONDS && wanted < MAX_CHUNK_ROWS)
            wanted *= 2;
        else if (seconds > 4 * CHUNK_SECONDS && wanted > 1)
            wanted /= 2;
        hand_in(w->pool, taken);
    }
}

static bool keep_searching(const tnt_progress *progress, void *context)
{
    (void)progress;
    pool *p = context;
    if (pthread_mutex_trylock(&p->delivering) == 0) {
        p->job->still_working(p->job->context);
        pthread_mutex_unlock(&p->delivering);
    }
    return !p->is_over && !is_interrupted();
}

static tnt_status equip(pool *p, worker *workers, tnt_message *error)
{
    const pool_job *job = p->job;
    tnt_options options = job->options;
    options.progress = keep_searching;
    options.progress_context = p;
    tnt_status status = TNT_OK;
    for (size_t i = 0; i < MAX_THREADS; i++)
        workers[i].pool = p;
    for (size_t i = 0; status == TNT_OK && i < job->thread_count; i++)
        status = tnt_solver_create(job->spec, &options, &workers[i].solver, error);
    for (size_t i = 0; status == TNT_OK && i < p->slot_count; i++)
        status = tnt_row_writer_create(job->spec, job->format, &p->slots[i].rows.writer, error);
    return status;
}

/* A thread that cannot be started costs only time: the others do its share. */
static void run_workers(worker *workers, size_t count)
{
    pthread_attr_t settings;
    if (pthread_attr_init(&settings) == 0) {
        bool has_room = pthread_attr_setstacksize(&settings, STACK_BYTES) == 0;
        for (worker *w = workers + 1; has_room && w < workers + count; w++)
            w->is_started = pthread_create(&w->thread, &settings, work, w) == 0;
        pthread_attr_destroy(&settings);
    }
    work(&workers[0]);
    for (size_t i = 1; i < count; i++)
        if (workers[i].is_started)
            pthread_join(workers[i].thread, NULL);
}

tnt_status pool_run(const pool_job *job, tnt_message *error)
{
    pool p = {.job = job,
              .slot_count = job->thread_count > 1 ? CHUNKS_PER_THREAD * job->thread_count : 1,
              .reading = PTHREAD_MUTEX_INITIALIZER,
              .delivering = PTHREAD_MUTEX_INITIALIZER,
              .slot_freed = PTHREAD_COND_INITIALIZER};
    worker workers[MAX_THREADS] = {0};
    p.slots = calloc(p.slot_count, sizeof *p.slots);
    if (!p.slots)
        return out_of_memory(error);
    tnt_status status = equip(&p, workers, error);
    if (status == TNT_OK)
        run_workers(workers, job->thread_count);
    for (size_t i = 0; i < job->thread_count; i++)
        tnt_solver_free(workers[i].solver);
    for (size_t i = 0; i < p.slot_count; i++)
        chunk_release(&p.slots[i].rows);
    free(p.slots);
    return status;
}
