/* A list's rows, from the reader to the summary. */
#ifndef CLI_ROWS_H
#define CLI_ROWS_H

#include "files/files.h"

/* summary.c: what a batch has to say at its end. */

enum { MAX_WARNING_KINDS = 24 };

typedef struct {
    int64_t hits, misses, errors, unproven;
    size_t warning_kinds;
    int64_t warning_counts[MAX_WARNING_KINDS];
    tnt_message first_warnings[MAX_WARNING_KINDS]; /* Each with the line of its row. */
} list_summary;

void summary_clear(list_summary *s);
void summary_add(list_summary *s, const tnt_result *result, int64_t line);
void summary_add_warning(list_summary *s, const tnt_message *warning, int64_t line, int64_t count);
void summary_merge(list_summary *s, const list_summary *later);

static inline int64_t summary_rows(const list_summary *s)
{
    return s->hits + s->misses + s->errors;
}

void summary_print(const list_summary *s, double seconds, bool interrupted);

/* group.c: consecutive rows, which one thread solves. */

enum { MAX_GROUP_ROWS = 512, MAX_GROUP_ERRORS = 8 };

typedef struct {
    tnt_target target;
    int64_t line;
    size_t name; /* Where it starts in the group's names. Its dimension follows it there. */
    bool is_bad; /* It then has the next of the group's errors. */
    bool is_hit;
    tnt_spec *design; /* Of a hit, if the group has a `packed_spec`. */
} listed_target;

typedef struct {
    size_t rows_before; /* In the list. */
    size_t row_count;
    listed_target rows[MAX_GROUP_ROWS];
    size_t error_count;
    tnt_message errors[MAX_GROUP_ERRORS];
    char *names;
    size_t names_length, names_capacity;
    bool is_last;
    bool has_dimensions; /* The list has. */

    tnt_row_writer *writer;
    const tnt_spec *packed_spec; /* The one being solved; NULL unless a pack is being made. */
    bool is_csv;                 /* Which has no place for remedies but the reason's text. */
    list_summary counts;
    bool is_cut_short;
    tnt_status status; /* A failure that follows the rows that it holds. */
    tnt_message failure;
} row_group;

/* `g` starts zeroed. */
tnt_status group_init(row_group *g, const tnt_spec *spec, tnt_row_format format,
                      tnt_message *error);
void group_release(row_group *g);

/* Reads up to `wanted` rows. */
void group_read(row_group *g, tnt_target_reader *reader, size_t wanted);

/* Adds a row to the writer for each target, up to the first whose search is cancelled. */
void group_solve(row_group *g, tnt_solver *solver);

/* pack.c. Each function that returns an int returns an exit code. */

typedef struct {
    tnt_pack *pack; /* NULL without --as. */
    const char *list_path;
    bool is_quiet; /* Standard output is for the rows. */
    int64_t packed, refused;
} list_pack;

int check_pack_flags(const arguments *args);

/* Adds the group's hits and prints their commands. It reports the rows that it leaves out. */
int pack_rows(list_pack *p, row_group *g);
int write_pack(list_pack *p, output *out);
void report_pack(const char *path, bool is_written);

/* threads.c. Each thread reads a group, solves it, and delivers whichever finished groups are next
 * in line. The groups form a ring of fixed size, so a fast thread can run only so far ahead. */

typedef struct {
    const tnt_spec *spec;
    tnt_options options;
    tnt_row_format format;
    bool keeps_designs;
    tnt_target_reader *reader;
    size_t thread_count;
    /* Called by one thread at a time. Returning false ends the job. */
    bool (*deliver)(row_group *g, void *context);
    /* Likewise, now and then during a long search. */
    void (*still_working)(void *context);
    void *context;
} list_job;

/* Fails only before it has read anything. */
tnt_status solve_on_threads(const list_job *job, tnt_message *error);

#endif
