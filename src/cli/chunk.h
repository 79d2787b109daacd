/* A run of consecutive rows of a target list, which one thread solves. */
#ifndef CLI_CHUNK_H
#define CLI_CHUNK_H

#include "tally.h"

enum { MAX_CHUNK_ROWS = 512, MAX_CHUNK_ERRORS = 8 };

typedef struct {
    tnt_target target;
    int64_t line;
    size_t name; /* Where it starts in the chunk's names. Its dimension follows it there. */
    bool is_bad; /* It then has the next of the chunk's errors. */
    bool is_hit;
} chunk_row;

typedef struct {
    size_t rows_before; /* In the list. */
    size_t row_count;
    chunk_row rows[MAX_CHUNK_ROWS];
    size_t error_count;
    tnt_message errors[MAX_CHUNK_ERRORS];
    char *names;
    size_t names_length, names_capacity;
    bool is_last;
    bool has_dimensions; /* The list has. */

    tnt_row_writer *writer;
    tally counts;
    bool is_cut_short;
    tnt_status status; /* A failure that follows the rows that it holds. */
    tnt_message failure;
} chunk;

void chunk_release(chunk *c);

/* Reads up to `wanted` rows. */
void chunk_read(chunk *c, tnt_target_reader *reader, size_t wanted);

/* Adds a row to the writer for each target, up to the first whose search is cancelled. */
void chunk_solve(chunk *c, tnt_solver *solver);

#endif
