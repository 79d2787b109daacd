#include "batch/rows.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    GROUPS_PER_THREAD = 4,
    STACK_BYTES = 4 << 20, /* musl would give 128 KiB, and macOS 512. */
};

/* Long enough that the locks cost nothing, and short enough that the threads finish together. */
#define GROUP_SECONDS 0.002

typedef struct {
    row_group rows;
    bool is_solved;
} slot;

typedef struct {
    const list_job *job;
    size_t slot_count;
    slot *slots;
    atomic_bool is_over;

    pthread_mutex_t reading;
    size_t groups_read;
    bool is_all_read;

    pthread_mutex_t delivering;
    pthread_cond_t slot_freed;
    size_t groups_delivered;
} ring;

typedef struct {
    ring *ring;
    tnt_solver *solver;
    pthread_t thread;
    bool is_started;
} worker;

/* NULL when there is nothing more to do. */
static slot *take_group(ring *r, size_t wanted)
{
    slot *taken = NULL;
    pthread_mutex_lock(&r->reading);
    pthread_mutex_lock(&r->delivering);
    while (!r->is_over && !r->is_all_read && r->groups_read - r->groups_delivered == r->slot_count)
        pthread_cond_wait(&r->slot_freed, &r->delivering);
    pthread_mutex_unlock(&r->delivering);
    if (!r->is_over && !r->is_all_read) {
        taken = &r->slots[r->groups_read++ % r->slot_count];
        group_read(&taken->rows, r->job->reader, wanted);
        r->is_all_read = taken->rows.is_last;
    }
    pthread_mutex_unlock(&r->reading);
    return taken;
}

static void deliver_in_order(ring *r, slot *solved)
{
    pthread_mutex_lock(&r->delivering);
    solved->is_solved = true;
    while (!r->is_over) {
        slot *next = &r->slots[r->groups_delivered % r->slot_count];
        if (!next->is_solved)
            break;
        r->is_over = !r->job->deliver(&next->rows, r->job->context) || next->rows.is_cut_short;
        next->is_solved = false;
        r->groups_delivered++;
    }
    pthread_cond_broadcast(&r->slot_freed);
    pthread_mutex_unlock(&r->delivering);
}

static void *work(void *context)
{
    worker *w = context;
    size_t wanted = 1;
    for (;;) {
        progress_line clock = progress_start();
        slot *taken = take_group(w->ring, wanted);
        if (!taken)
            return NULL;
        group_solve(&taken->rows, w->solver);
        double seconds = progress_seconds(&clock);
        if (seconds < GROUP_SECONDS && wanted < MAX_GROUP_ROWS)
            wanted *= 2;
        else if (seconds > 4 * GROUP_SECONDS && wanted > 1)
            wanted /= 2;
        deliver_in_order(w->ring, taken);
    }
}

static bool keep_searching(const tnt_progress *progress, void *context)
{
    (void)progress;
    ring *r = context;
    if (pthread_mutex_trylock(&r->delivering) == 0) {
        r->job->still_working(r->job->context);
        pthread_mutex_unlock(&r->delivering);
    }
    return !r->is_over && !is_interrupted();
}

static tnt_status create_solvers(ring *r, worker *workers, tnt_message *error)
{
    const list_job *job = r->job;
    tnt_options options = job->options;
    options.progress = keep_searching;
    options.progress_context = r;
    tnt_status status = TNT_OK;
    for (size_t i = 0; i < MAX_THREADS; i++)
        workers[i].ring = r;
    for (size_t i = 0; status == TNT_OK && i < job->thread_count; i++)
        status = tnt_solver_create(job->spec, &options, &workers[i].solver, error);
    for (size_t i = 0; job->keeps_designs && i < r->slot_count; i++)
        r->slots[i].rows.packed_spec = job->spec;
    for (size_t i = 0; status == TNT_OK && i < r->slot_count; i++)
        status = group_init(&r->slots[i].rows, job->spec, job->format, error);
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

tnt_status solve_on_threads(const list_job *job, tnt_message *error)
{
    ring r = {.job = job,
              .slot_count = job->thread_count > 1 ? GROUPS_PER_THREAD * job->thread_count : 1,
              .reading = PTHREAD_MUTEX_INITIALIZER,
              .delivering = PTHREAD_MUTEX_INITIALIZER,
              .slot_freed = PTHREAD_COND_INITIALIZER};
    worker workers[MAX_THREADS] = {0};
    r.slots = calloc(r.slot_count, sizeof *r.slots);
    if (!r.slots)
        return out_of_memory(error);
    tnt_status status = create_solvers(&r, workers, error);
    if (status == TNT_OK)
        run_workers(workers, job->thread_count);
    for (size_t i = 0; i < job->thread_count; i++)
        tnt_solver_free(workers[i].solver);
    for (size_t i = 0; i < r.slot_count; i++)
        group_release(&r.slots[i].rows);
    free(r.slots);
    return status;
}
