/* Speaking to the user: language, numbers, columns, errors, progress and Ctrl-C. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "system/system.h"

#include <tntsolve/tntsolve.h>

/* language.c */

/* Marks English for scripts/translations, where tr comes later. */
#define N_(english) english

/* A tnt_translator, which needs no context. */
const char *language_translate(const char *english, void *context);

/* With its remedies. A copy, so that `translated(message).text` can stand in an argument list. */
tnt_message translated(const tnt_message *message);

/* remedies.c */

/* Words them after the text, in English if `translate` is NULL. */
void add_remedies(tnt_message *message, tnt_translator translate);

/* For CSV, whose `reason` is only text. */
void add_row_with_remedies(tnt_row_writer *writer, const char *name, const tnt_target *target,
                           const tnt_result *result);

/* text.c */

enum { ALL_PLACES = 16 };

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

/* Three significant digits, so that a small miss is not shown as none. */
cell_text miss_text(double miss);

/* columns.c */

enum { MAX_COLUMNS = 25 };

/* The rows are given twice, first to measure and then to print, so nothing is stored:
 *     for (table t = table_start("lr"); table_pass(&t);)
 *         TABLE_ROW(&t, "name", "count");
 */
typedef struct {
    const char *alignment; /* 'l' or 'r' for each column; the last goes for any further ones. */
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

/* errors.c: on standard error, with the exit codes that go with them. */

enum { EXIT_DONE = 0, EXIT_MISSED = 1, EXIT_BAD_INPUT = 2, EXIT_SYSTEM = 3 };

#define CHECK(call)                                                                                \
    do {                                                                                           \
        int checked = (call);                                                                      \
        if (checked != EXIT_DONE)                                                                  \
            return checked;                                                                        \
    } while (0)

/* From now on, write each error as one line of JSON, and speak English. */
void report_in_json(void);

/* Each returns the exit code. `source` is a file or a flag, and may be NULL. `format` is
 * English, and is translated here. */
int report_error(tnt_status status, const tnt_message *error, const char *source);
__attribute__((format(printf, 1, 2))) int usage_error(const char *format, ...);
int memory_error(void);

/* The error that the library gives for the same failure. */
tnt_status out_of_memory(tnt_message *error);

int read_error(const char *path, int error_number);
int write_error(const char *path, int error_number);

/* For a missing file whose name is near that of a ready config. */
int misspelt_config_error(const char *path, const char *config);

void report_warnings(const tnt_message *warnings, size_t count);

/* Flushes standard output. Returns the errno of its first failure, or 0. */
int flush_printed(void);

/* progress.c: a line on standard error that shows a long job is alive. Quick jobs show nothing. */

typedef struct {
    bool on_terminal; /* There the line is redrawn; elsewhere a new one comes now and then. */
    bool is_drawn;
    double started;
    double next_time;
} progress_line;

progress_line progress_start(void);
double progress_seconds(const progress_line *line);
bool progress_is_due(const progress_line *line);

/* `share` is from 0 to 1, or negative if unknown. */
void progress_show(progress_line *line, double share, const char *text);
void progress_clear(progress_line *line);

/* interrupt.c: Ctrl-C waits until the work in hand can stop cleanly. A second one does not. */

void defer_interrupts(void);
bool is_interrupted(void);

/* A tnt_progress_callback, which needs no context. */
bool goes_on_until_interrupt(const tnt_progress *progress, void *context);

/* Ends the process as the signal would have, if there was one, and defers no later one. */
void obey_interrupt(void);

#endif
