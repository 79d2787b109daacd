/* Reading lists of targets, and writing a row for each. */
#ifndef TNTSOLVE_LISTS_H
#define TNTSOLVE_LISTS_H

#include <tntsolve/solve.h>

TNT_BEGIN_DECLARATIONS

typedef struct tnt_target_row {
    const char *name; /**< UTF-8; empty if the row has none. */
    int64_t line;     /**< Where the row starts, from 1. */
    tnt_target target;
    const tnt_message *error; /**< NULL, or why this row has no target. Later rows are unharmed. */
    const char *dimension;    /**< Such as "the_nether"; NULL if the row states none. */
} tnt_target_row;

/** What a list has shown of itself so far. */
typedef struct tnt_list_info {
    size_t row_count;
    bool has_dimensions; /**< Whether its start states any. Settled with the first row. */
    size_t warning_count;
    const tnt_message *warnings;
} tnt_list_info;

/** Streams targets in constant memory, from any of the formats in docs/batch.md. */
typedef struct tnt_target_reader tnt_target_reader;

/** `spec` gives the origin of relative coordinates, the encoding, and the one dimension whose rows
 *  are wanted. With `centre`, plain numbers name blocks. */
TNT_API tnt_status tnt_target_reader_create(const tnt_spec *spec, bool centre,
                                            tnt_read_callback read, void *context,
                                            tnt_target_reader **reader, tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_target_reader_free(tnt_target_reader *reader);

/** `*row` is NULL at the end, and otherwise the reader's until its next call. */
TNT_API tnt_status tnt_target_reader_next(tnt_target_reader *reader, const tnt_target_row **row,
                                          tnt_message *error);

/** Lives as long as the reader, and follows its reading. */
TNT_API const tnt_list_info *tnt_target_reader_get_info(const tnt_target_reader *reader);

typedef enum tnt_row_format { TNT_ROWS_CSV, TNT_ROWS_JSON_LINES } tnt_row_format;

/** Explaining a miss can cost ten searches, so the command does it for only so many of a list's
 *  first rows. */
enum { TNT_EXPLAINED_ROWS = 1000 };

/** Collects one row of text for each target of a list. */
typedef struct tnt_row_writer tnt_row_writer;

/** `spec` is the one being solved, and must outlive the writer. */
TNT_API tnt_status tnt_row_writer_create(const tnt_spec *spec, tnt_row_format format,
                                         tnt_row_writer **writer, tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_row_writer_free(tnt_row_writer *writer);

/** Gives the rows that follow a dimension, which may be NULL and must last until they are added.
 *  CSV shows it only with `has_column`, which must be the same for the header and every row. */
TNT_API void tnt_row_writer_set_dimension(tnt_row_writer *writer, const char *dimension,
                                          bool has_column);

/** Adds the columns' names, if the format has them. */
TNT_API void tnt_row_writer_add_header(tnt_row_writer *writer);

/** Adds a row for the best solution of a result that was found for the writer's spec. A miss
 *  that has no reason is given a brief one. */
TNT_API void tnt_row_writer_add_result(tnt_row_writer *writer, const char *name,
                                       const tnt_target *target, const tnt_result *result);

/** Adds a row for a target that could not be read or solved. */
TNT_API void tnt_row_writer_add_error(tnt_row_writer *writer, const char *name,
                                      const tnt_message *error);

/** The rows added since the last take, and their length in bytes. The writer's until its next
 *  call. NULL if memory ran out in this or any earlier call. */
TNT_API const char *tnt_row_writer_take(tnt_row_writer *writer, size_t *length);

TNT_END_DECLARATIONS

#endif
