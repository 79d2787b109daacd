/* Columns of text, aligned for a terminal. */
#ifndef CLI_COLUMNS_H
#define CLI_COLUMNS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_COLUMNS = 25 };

/* The rows are given twice, first to measure and then to print, so nothing is stored:
 *     for (table t = table_start("lr"); table_pass(&t);)
 *         TABLE_ROW(&t, "name", "count");
 */
typedef struct {
    const char *alignment; /* 'l' or 'r' for each column. */
    int pass;
    size_t column;
    size_t owed; /* Spaces not yet printed, in case nothing follows them. */
    size_t widths[MAX_COLUMNS];
} table;

table table_start(const char *alignment);
bool table_pass(table *t);
void table_cell(table *t, const char *text);
void table_end_row(table *t);

/* A whole row; the list ends with NULL. */
void table_row(table *t, const char *const *cells);
#define TABLE_ROW(t, ...) table_row(t, (const char *const[]){__VA_ARGS__, NULL})

/* One line of a block of labels and values. */
__attribute__((format(printf, 2, 3))) void print_labelled(const char *label, const char *format,
                                                          ...);

/* Returned by value so that `decimal(x, 2).text` can stand in an argument list. */
typedef struct {
    char text[256];
} cell_text;

/* Rounded to `places`, without trailing zeros. Above 15, as many as read back exactly. */
cell_text decimal(double value, int places);
cell_text whole(int64_t value);
__attribute__((format(printf, 1, 2))) cell_text formatted(const char *format, ...);

/* The user's text, with a ? for each character that could steer a terminal. */
cell_text printable(const char *text);
void make_printable(char *text);

cell_text padded_decimal(double value, int places); /* With its trailing zeros. */
cell_text coordinates(const double value[3], int places);

enum { ALL_PLACES = 16 };

#endif
