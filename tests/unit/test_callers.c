/* Callers that share the library with others, or whose reads fail. */
#include "checks.h"
#include "jobs.h"

#include <gsl/gsl_errno.h>
#include <pthread.h>

enum { THREADS = 4, ROUNDS = 2 };

typedef struct {
    const tnt_spec *cannon;
    pthread_barrier_t *start;
    size_t first_job;
    tnt_status statuses[ROUNDS][JOB_COUNT];
    uint64_t digests[ROUNDS][JOB_COUNT];
} caller;

/* In the first round all do the same job at once, and in the next each does another. */
static void *call_everything(void *context)
{
    caller *c = context;
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t turn = 0; turn < JOB_COUNT; turn++) {
            size_t i = (turn + round * c->first_job) % JOB_COUNT;
            job_run run = {.cannon = c->cannon};
            pthread_barrier_wait(c->start);
            c->statuses[round][i] = JOBS[i](&run);
            c->digests[round][i] = run.digest;
        }
    }
    return NULL;
}

TEST(callers_at_once_get_what_one_gets_alone)
{
    tnt_spec *cannon = NULL;
    assert_int_equal(make_cannon(&cannon, NULL), TNT_OK);
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREADS);
    pthread_t threads[THREADS];
    caller callers[THREADS];
    for (size_t t = 0; t < THREADS; t++) {
        callers[t] = (caller){.cannon = cannon, .start = &start, .first_job = 3 * t};
        assert_int_equal(pthread_create(&threads[t], NULL, call_everything, &callers[t]), 0);
    }
    for (size_t t = 0; t < THREADS; t++)
        pthread_join(threads[t], NULL);
    for (size_t i = 0; i < JOB_COUNT; i++) {
        job_run alone = {.cannon = cannon};
        assert_int_equal(JOBS[i](&alone), TNT_OK);
        for (size_t t = 0; t < THREADS; t++) {
            for (size_t round = 0; round < ROUNDS; round++) {
                assert_int_equal(callers[t].statuses[round][i], TNT_OK);
                assert_int_equal(callers[t].digests[round][i], alone.digest);
            }
        }
    }
    pthread_barrier_destroy(&start);
    tnt_spec_free(cannon);
}

TEST(each_failed_read_is_the_systems_failure)
{
    tnt_spec *cannon = NULL;
    assert_int_equal(make_cannon(&cannon, NULL), TNT_OK);
    int readers = 0;
    for (size_t i = 0; i < JOB_COUNT; i++) {
        job_run clean = {.cannon = cannon};
        assert_int_equal(JOBS[i](&clean), TNT_OK);
        readers += clean.reads > 0;
        for (int read = 1; read <= clean.reads; read++) {
            job_run run = {.cannon = cannon, .failing_read = read};
            assert_int_equal(JOBS[i](&run), TNT_ERR_SYSTEM);
            assert_string_equal(run.error.code, "read_failed");
        }
    }
    assert_int_equal(readers, 3);
    tnt_spec_free(cannon);
}

int main(void)
{
    gsl_set_error_handler_off();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callers_at_once_get_what_one_gets_alone),
        cmocka_unit_test(each_failed_read_is_the_systems_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
