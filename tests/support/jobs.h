/* Every public job of the library, each boiled down to a digest of what it gave. */
#ifndef TEST_JOBS_H
#define TEST_JOBS_H

#include <tntsolve/tntsolve.h>

typedef struct {
    const tnt_spec *cannon; /* From make_cannon. */
    int failing_read;       /* Which call of the read callback fails, from 1; 0 for none. */
    int reads;
    uint64_t digest;
    tnt_message error;
} job_run;

/* A call that leaves its object usable is made once more if the system fails it. */
typedef tnt_status (*job)(job_run *run);

enum { JOB_COUNT = 11 };
extern const job JOBS[JOB_COUNT];

tnt_status make_cannon(tnt_spec **cannon, tnt_message *error);

#endif
