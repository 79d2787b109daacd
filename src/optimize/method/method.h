/* What a way to choose the cannon is asked, and what it answers. */
#ifndef TNT_OPTIMIZE_METHOD_H
#define TNT_OPTIMIZE_METHOD_H

#include "spec/spec.h"

/* The steps of a brief search for one target, which is what a cannon is judged by. */
enum { BRIEF_WORK = 500000 };

/* Of the work limit, for aiming the chosen cannon at every target. */
#define SETTINGS_SHARE 0.25

/* The caller's callback. Only for the thread of the call. */
typedef struct {
    const tnt_optimize_options *options;
    tnt_optimize_progress progress;
    bool is_cancelled;
} progress_watch;

static inline bool watch_goes_on(progress_watch *watch)
{
    const tnt_optimize_options *options = watch->options;
    if (options->progress && !watch->is_cancelled)
        watch->is_cancelled = !options->progress(&watch->progress, options->progress_context);
    return !watch->is_cancelled;
}

typedef struct {
    const tnt_spec *spec; /* It minimizes the miss. */
    size_t target_count;
    const tnt_target *targets;
    bool is_sample; /* The targets stand for many others. */
    const tnt_optimize_options *options;
    progress_watch *watch;
} cannon_request;

typedef struct built_mount built_mount;

typedef struct {
    built_mount *built;   /* NULL unless it is made of blocks. The caller's, like `cannon`. */
    tnt_spec *cannon;     /* Only its counts and T vary. The caller frees it, even on failure. */
    uint64_t evaluations; /* Fewer than the options allow, since the caller aims once more. */
    bool is_exhaustive;   /* Every cannon was aimed, with a proof. */
    bool ran_out;         /* Of work, before its evaluations were spent. */
} cannon_choice;

/* Gives a cannon even if it is cancelled at once. */
typedef tnt_status cannon_method(const cannon_request *request, cannon_choice *choice,
                                 tnt_message *error);

#endif
