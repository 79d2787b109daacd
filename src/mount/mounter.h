/* The search over what blocks can hold in place: one stack, and a mount for it and the projectile.
 */
#ifndef TNT_MOUNTER_H
#define TNT_MOUNTER_H

#include "shot/report.h"

typedef struct mounter mounter;

typedef struct {
    size_t count; /* Of designs found. */
    uint64_t work;
    bool ran_out, cancelled;
} mount_outcome;

/* `gun` and `options` must outlive it. */
tnt_status tnt_mounter_create(const cannon *gun, const tnt_options *options, mounter **made,
                              tnt_message *error);
void tnt_mounter_free(mounter *m);

mount_outcome tnt_mounter_run(mounter *m, const box3 *target);

/* Replays the design of this rank. `warnings` may be NULL. */
void tnt_mounter_report(mounter *m, size_t rank, shot_report *report, warning_list *warnings);

/* After a run without a hit. */
void tnt_mounter_explain(mounter *m, tnt_message *reason);

#endif
