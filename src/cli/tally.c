#include "tally.h"

#include "show.h"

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

void tally_print(const tally *t, double seconds, bool interrupted)
{
    for (size_t i = 0; i < t->warning_kinds; i++)
        fprintf(stderr,
                tr_count("tntsolve: warning: %s row, first at line %s: %s\n",
                         "tntsolve: warning: %s rows, first at line %s: %s\n",
                         t->warning_counts[i]),
                whole(t->warning_counts[i]).text, whole(t->first_warnings[i].line).text,
                translated(&t->first_warnings[i]).text);
    int64_t rows = tally_rows(t);
    fprintf(stderr,
            interrupted
                ? tr_count("Interrupted after %s target: %s hit, %s missed",
                           "Interrupted after %s targets: %s hit, %s missed", rows)
                : tr_count("%s target: %s hit, %s missed", "%s targets: %s hit, %s missed", rows),
            whole(rows).text, whole(t->hits).text, whole(t->misses).text);
    if (t->errors > 0)
        fprintf(stderr, tr(", %s unreadable"), whole(t->errors).text);
    if (t->unproven > 0)
        fprintf(stderr, tr("; %s not proven best"), whole(t->unproven).text);
    else if (t->hits + t->misses > 0)
        fputs(tr("; all proven best"), stderr);
    if (seconds >= 1)
        fprintf(stderr, tr("; %.1f s"), seconds);
    fputc('\n', stderr);
}
