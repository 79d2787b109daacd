/* What a batch has to say at its end. */
#ifndef CLI_TALLY_H
#define CLI_TALLY_H

#include <tntsolve/tntsolve.h>

enum { MAX_WARNING_KINDS = 24 };

typedef struct {
    int64_t hits, misses, errors, unproven;
    size_t warning_kinds;
    int64_t warning_counts[MAX_WARNING_KINDS];
    tnt_message first_warnings[MAX_WARNING_KINDS]; /* Each with the line of its row. */
} tally;

void tally_clear(tally *t);
void tally_result(tally *t, const tnt_result *result, int64_t line);
void tally_merge(tally *t, const tally *later);

static inline int64_t tally_rows(const tally *t)
{
    return t->hits + t->misses + t->errors;
}

void tally_print(const tally *t, double seconds, bool interrupted);

#endif
