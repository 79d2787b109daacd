#include "tally.h"

#include "show.h"

#include <inttypes.h>
#include <stdio.h>

void tally_clear(tally *t)
{
    t->hits = t->misses = t->errors = t->unproven = 0;
    t->warning_kinds = 0;
}

static void add_warnings(tally *t, const tnt_message *warning, int64_t line, int64_t count)
{
    size_t kind = 0;
    while (kind < t->warning_kinds && t->first_warnings[kind].code != warning->code)
        kind++;
    if (kind == MAX_WARNING_KINDS)
        return;
    if (kind == t->warning_kinds) {
        t->first_warnings[t->warning_kinds++] = *warning;
        t->first_warnings[kind].line = line;
        t->warning_counts[kind] = 0;
    }
    t->warning_counts[kind] += count;
}

void tally_result(tally *t, const tnt_result *result, int64_t line)
{
    t->hits += result->hit;
    t->misses += !result->hit;
    t->unproven += !result->proven;
    for (size_t i = 0; i < result->warning_count; i++)
        add_warnings(t, &result->warnings[i], line, 1);
}

void tally_merge(tally *t, const tally *later)
{
    t->hits += later->hits;
    t->misses += later->misses;
    t->errors += later->errors;
    t->unproven += later->unproven;
    for (size_t i = 0; i < later->warning_kinds; i++)
        add_warnings(t, &later->first_warnings[i], later->first_warnings[i].line,
                     later->warning_counts[i]);
}

void tally_print(const tally *t, double seconds)
{
    for (size_t i = 0; i < t->warning_kinds; i++)
        fprintf(stderr, "tntsolve: warning: %" PRId64 " row%s, first at line %" PRId64 ": %s\n",
                t->warning_counts[i], plural(t->warning_counts[i]), t->first_warnings[i].line,
                t->first_warnings[i].text);
    fprintf(stderr, "%" PRId64 " target%s: %" PRId64 " hit, %" PRId64 " missed", tally_rows(t),
            plural(tally_rows(t)), t->hits, t->misses);
    if (t->errors > 0)
        fprintf(stderr, ", %" PRId64 " unreadable", t->errors);
    if (t->unproven > 0)
        fprintf(stderr, "; %" PRId64 " not proven best", t->unproven);
    else if (t->hits + t->misses > 0)
        fprintf(stderr, "; all proven best");
    if (seconds >= 1)
        fprintf(stderr, "; %.1f s", seconds);
    fputc('\n', stderr);
}
