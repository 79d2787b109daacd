/* Which of a blast's rays a few blocks stop, without walking each ray through its cells. */
#ifndef TNT_SHADOW_H
#define TNT_SHADOW_H

#include "model/vec3.h"

enum { MAX_SAMPLES = 4, MAX_SAMPLE_POINTS = MAX_SAMPLES * MAX_SAMPLES * MAX_SAMPLES };

/* Where the game samples a box: every combination of these is the start of a ray. */
typedef struct {
    double at[AXES][MAX_SAMPLES];
    int counts[AXES];
} sample_grid;

/* A ray that only grazes a box is unsure, and has to be traced. */
typedef enum { RAY_CLEAR, RAY_UNSURE, RAY_STOPPED } ray_verdict;

/* Raises the verdict of each ray that meets `solid`, with z running fastest. `is_in_cell` says that
 * the box keeps within its block's cell. For releases that walk cells. */
void tnt_cast_shadow(const sample_grid *grid, vec3 centre, const box3 *solid, bool is_in_cell,
                     unsigned char verdicts[MAX_SAMPLE_POINTS]);

#endif
