#include "optimize/offsets/stages.h"

typedef struct {
    round_job *job;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool is_cancelled;
} round_state;

bool tnt_worker_goes_on(worker *self)
{
    if (self->watch && !watch_goes_on(self->watch))
        *self->is_cancelled = true;
    return !*self->is_cancelled;
}

static void take_jobs(round_state *state, progress_watch *watch)
{
    worker self = {watch, &state->is_cancelled};
    for (size_t index = state->next++; index < state->count; index = state->next++)
        state->job(state->context, index, &self);
}

#ifdef __EMSCRIPTEN__

static void share_out(round_state *state, progress_watch *watch)
{
    take_jobs(state, watch);
}

#else

#include <pthread.h>

static void *help(void *state)
{
    take_jobs(state, NULL);
    return NULL;
}

/* A thread that cannot be started only leaves more to the others. */
static void share_out(round_state *state, progress_watch *watch)
{
    pthread_t helpers[ROUND_SIZE];
    size_t started = 0;
    while (started + 1 < watch->options->threads && started + 1 < state->count &&
           pthread_create(&helpers[started], NULL, help, state) == 0)
        started++;
    take_jobs(state, watch);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

#endif

void tnt_run_round(progress_watch *watch, size_t count, round_job *job, void *context)
{
    round_state state = {.job = job, .context = context, .count = count};
    share_out(&state, watch);
}
