/* The firing table: where each count and T of a built cannon lands. */
#ifndef TNTSOLVE_TABLE_H
#define TNTSOLVE_TABLE_H

#include <tntsolve/lists.h>

TNT_BEGIN_DECLARATIONS

enum { TNT_MAX_TABLE_ROWS = 1000000 };

typedef struct tnt_table_row {
    size_t stack_count;
    const char *const *names; /**< For every stack, in the spec's order. */
    const int64_t *counts;    /**< Likewise. */
    const double *gains;      /**< Likewise: the range that one charge more would add. */
    int64_t total_charges;
    int64_t ticks; /**< T. */
    double landing[3];
    double range;  /**< The level distance from the start to `landing`. */
    double height; /**< Of `landing`, above the start. */
    double apex;   /**< The greatest y of the feet. */
    /** For a calibrated spec or a machine, the radius about `landing` that holds 19 shots in 20;
     *  else 0. */
    double uncertainty;
    /* The rest is for a machine, which has no stacks. */
    int64_t shots; /**< The figures above are means over this many. */
    bool damages;  /**< One of them could break the cannon. */
    size_t setting_count;
    /** Every knob's block, in one order for all rows. `to` is `from` if it stays as it is. */
    const tnt_change *const *settings;
    /** For every stack, the tick in which it explodes; NULL unless the spec is staged. */
    const int64_t *stack_ticks;
} tnt_table_row;

/** Streams a row for each set of counts and each T that keeps to a spec's limits. */
typedef struct tnt_table tnt_table;

/** Every offset must be fixed or have a `now`. `spec` must outlive the table. A machine's shots are
 *  all fired here, which can take some seconds. */
TNT_API tnt_status tnt_table_create(const tnt_spec *spec, tnt_table **table, tnt_message *error);

/** The same, but `progress` is called while a machine's shots are fired. If it returns false, the
 *  table has only the rows so far. */
TNT_API tnt_status tnt_table_create_with_progress(const tnt_spec *spec,
                                                  tnt_progress_callback progress, void *context,
                                                  tnt_table **table, tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_table_free(tnt_table *table);

/** NULL at the end, after which the rows start again. The table's until its next call. */
TNT_API const tnt_table_row *tnt_table_next(tnt_table *table);

/** As for the rows of a target list. The writer and the table must have the same spec. */
TNT_API void tnt_row_writer_add_table_header(tnt_row_writer *writer);
TNT_API void tnt_row_writer_add_table_row(tnt_row_writer *writer, const tnt_table_row *row);

TNT_END_DECLARATIONS

#endif
