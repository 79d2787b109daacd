#include "batch/rows.h"

void summary_clear(list_summary *s)
{
    s->hits = s->misses = s->errors = s->unproven = 0;
    s->warning_kinds = 0;
}

void summary_add_warning(list_summary *s, const tnt_message *warning, int64_t line, int64_t count)
{
    size_t kind = 0;
    while (kind < s->warning_kinds && s->first_warnings[kind].code != warning->code)
        kind++;
    if (kind == MAX_WARNING_KINDS)
        return;
    if (kind == s->warning_kinds) {
        s->first_warnings[s->warning_kinds++] = *warning;
        s->first_warnings[kind].line = line;
        s->warning_counts[kind] = 0;
    }
    s->warning_counts[kind] += count;
}

void summary_add(list_summary *s, const tnt_result *result, int64_t line)
{
    s->hits += result->hit;
    s->misses += !result->hit;
    s->unproven += !result->proven;
    for (size_t i = 0; i < result->warning_count; i++)
        summary_add_warning(s, &result->warnings[i], line, 1);
}

void summary_merge(list_summary *s, const list_summary *later)
{
    s->hits += later->hits;
    s->misses += later->misses;
    s->errors += later->errors;
    s->unproven += later->unproven;
    for (size_t i = 0; i < later->warning_kinds; i++)
        summary_add_warning(s, &later->first_warnings[i], later->first_warnings[i].line,
                            later->warning_counts[i]);
}

void summary_print(const list_summary *s, double seconds, bool interrupted)
{
    for (size_t i = 0; i < s->warning_kinds; i++)
        fprintf(stderr,
                tr_count("tntsolve: warning: %s row, first at line %s: %s\n",
                         "tntsolve: warning: %s rows, first at line %s: %s\n",
                         s->warning_counts[i]),
                whole(s->warning_counts[i]).text, whole(s->first_warnings[i].line).text,
                translated(&s->first_warnings[i]).text);
    int64_t rows = summary_rows(s);
    fprintf(stderr,
            interrupted
                ? tr_count("Interrupted after %s target: %s hit, %s missed",
                           "Interrupted after %s targets: %s hit, %s missed", rows)
                : tr_count("%s target: %s hit, %s missed", "%s targets: %s hit, %s missed", rows),
            whole(rows).text, whole(s->hits).text, whole(s->misses).text);
    if (s->errors > 0)
        fprintf(stderr, tr(", %s unreadable"), whole(s->errors).text);
    if (s->unproven > 0)
        fprintf(stderr, tr("; %s not proven best"), whole(s->unproven).text);
    else if (s->hits + s->misses > 0)
        fputs(tr("; all proven best"), stderr);
    if (seconds >= 1)
        fprintf(stderr, tr("; %.1f s"), seconds);
    fputc('\n', stderr);
}
