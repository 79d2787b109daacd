/* Runs the job of the number given, and exits as the command does. Without one, counts the jobs. */
#include "jobs.h"

#include <gsl/gsl_errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc < 2)
        return printf("%d\n", JOB_COUNT) < 0;
    gsl_set_error_handler_off();
    tnt_spec *cannon = NULL;
    job_run run = {.error.text = "a text is NULL, for lack of memory"};
    tnt_status status = make_cannon(&cannon, &run.error);
    run.cannon = cannon;
    if (status == TNT_OK)
        status = JOBS[strtoul(argv[1], NULL, 10) % JOB_COUNT](&run);
    tnt_spec_free(cannon);
    if (status == TNT_OK)
        return printf("%" PRIx64 "\n", run.digest) < 0;
    fprintf(stderr, "%s\n", run.error.text);
    return status == TNT_ERR_SYSTEM ? 3 : 2;
}
