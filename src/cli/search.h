/* What the commands that search for one answer share: progress, JSON, warnings and --save. */
#ifndef CLI_SEARCH_H
#define CLI_SEARCH_H

#include "arguments.h"

#define SEARCH_FLAGS                                                                               \
    (SPEC_FLAGS | FLAG_BIT(FLAG_WORK_LIMIT) | FLAG_BIT(FLAG_SENSITIVITY) | FLAG_BIT(FLAG_SAVE) |   \
     FLAG_BIT(FLAG_PLOT) | FLAG_BIT(FLAG_JSON))

typedef struct {
    const double *height; /* For the longest shot that ends there; NULL for the spec's target. */
    void (*show)(const tnt_result *result, const tnt_spec_info *spec);
} question;

/* Returns an exit code. */
int answer_question(const arguments *args, const tnt_spec *spec, const question *asked);

/* The reason for a miss, if any, and then a line about the first solution. */
void show_verdict(const tnt_result *result);

/* The verdict, the best design in full, and the others in brief. */
void show_designs(const tnt_result *result, const tnt_spec_info *spec);

#endif
