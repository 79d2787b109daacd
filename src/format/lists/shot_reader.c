/* Tables of shots: target lists whose other columns give the counts and T. */
#include "base/words.h"
#include "calibrate/calibrate.h"
#include "format/lists/reader.h"
#include "format/spec/values.h"

#include <stdlib.h>

/* What a column may give: a stack's count, or one of these. */
enum { FIELD_TICKS = MAX_CALIBRATED_STACKS, FIELD_DELAY, FIELD_COUNT, NO_FIELD = FIELD_COUNT };

typedef struct {
    const tnt_spec *spec;
    other_columns columns;
    double fields[FIELD_COUNT]; /* Of this row; NAN if not given. */
    short_text titles[FIELD_COUNT];
} shot_table;

static size_t time_field(slice title)
{
    title = title_without_remark(title);
    if (tnt_slice_is(title, "ticks") || tnt_slice_is(title, "tick") || tnt_slice_is(title, "t"))
        return FIELD_TICKS;
    return tnt_slice_is(title, "delay") ? FIELD_DELAY : NO_FIELD;
}

static bool names_a_time(const cell_row *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (time_field(row->cells[i]) != NO_FIELD)
            return true;
    return false;
}

/* A stack's exact name comes first, since two may differ only in case. */
static size_t find_field(const tnt_spec *spec, slice title)
{
    size_t loose = time_field(title);
    for (size_t k = 0; k < spec->stack_count; k++) {
        const char *name = spec->stacks[k].name;
        if (title.length == strlen(name) && slice_starts(title, name))
            return k;
        if (loose == NO_FIELD &&
            (tnt_slice_is(title, name) || tnt_slice_is(title_without_remark(title), name)))
            loose = k;
    }
    return loose;
}

/* Titles under which a whole number is no count of charges. */
static bool is_bookkeeping(slice title)
{
    static const char *const TITLES[] = {"",      "#",     "no",       "no.",       "number",
                                         "index", "id",    "shot",     "name",      "label",
                                         "note",  "notes", "comment",  "date",      "time",
                                         "miss",  "range", "distance", "total",     "total_charges",
                                         "名前",  "名称",  "dim",      "dimension", NULL};
    return tnt_slice_index(title_without_remark(title), TITLES) >= 0;
}

static word_list_text stack_names(const tnt_spec *spec)
{
    const char *names[MAX_CALIBRATED_STACKS + 1] = {0};
    for (size_t k = 0; k < spec->stack_count; k++)
        names[k] = spec->stacks[k].name;
    return tnt_word_list(names);
}

static tnt_status take_cell(void *context, slice title, slice cell, number_style *style,
                            tnt_message *error)
{
    shot_table *table = context;
    size_t field = find_field(table->spec, title);
    short_text name = tnt_slice_text(title);
    span number = {0, 0};
    cell_kind kind = tnt_cell_read(cell, style, 0, &number);
    if (kind == CELL_NUMBER && number.lo != number.hi)
        kind = CELL_TEXT;
    if (field == NO_FIELD) {
        if (kind == CELL_NUMBER && number.lo == floor(number.lo) && !is_bookkeeping(title))
            return FAIL(error, unknown_stack_column, NULL, name.text,
                        stack_names(table->spec).text);
        return TNT_OK;
    }
    if (!isnan(table->fields[field]))
        return FAIL(error, repeated_column, NULL, table->titles[field].text, name.text);
    /* An empty count is a stack that did not fire. */
    if (cell.length == 0 && field >= FIELD_TICKS)
        return TNT_OK;
    if (cell.length > 0 && kind != CELL_NUMBER)
        return tnt_cell_refuse(cell, kind, name.text, error);
    number_rule rule = field == FIELD_TICKS   ? TICKS_RULE
                       : field == FIELD_DELAY ? (number_rule){0, MAX_TICKS - 1, true}
                                              : COUNT_RULE;
    table->fields[field] = number.lo;
    table->titles[field] = name;
    return tnt_number_check(number.lo, rule, name.text, error);
}

/* What the row leaves out is the spec's, if the spec allows only one value. */
static tnt_status complete_fields(shot_table *table, tnt_message *error)
{
    const tnt_spec *spec = table->spec;
    double *fields = table->fields;
    for (size_t k = 0; k < spec->stack_count; k++) {
        const quantity *count = &spec->stacks[k].count;
        if (isnan(fields[k]) && count->min != count->max)
            return FAIL(error, missing_stack_column, NULL, spec->stacks[k].name);
        fields[k] = isnan(fields[k]) ? count->min : fields[k];
    }
    if (fabs(fields[FIELD_TICKS] - fields[FIELD_DELAY] - 1) > 0)
        return FAIL(error, ticks_contradict_delay, NULL, EXACT(fields[FIELD_TICKS]),
                    EXACT(fields[FIELD_DELAY]));
    if (!isnan(fields[FIELD_DELAY]))
        fields[FIELD_TICKS] = fields[FIELD_DELAY] + 1;
    if (isnan(fields[FIELD_TICKS]) && spec->ticks.min != spec->ticks.max)
        return FAIL(error, missing_ticks_column, NULL, NULL);
    if (isnan(fields[FIELD_TICKS]))
        fields[FIELD_TICKS] = spec->ticks.min;
    return TNT_OK;
}

static tnt_status find_feet(const tnt_spec *spec, const tnt_target *cells, bool centre,
                            double feet[AXES], tnt_message *error)
{
    for (int axis = 0; axis < AXES; axis++) {
        bool is_unknown = axis == AXIS_Y && isinf(cells->min[axis]) && isinf(cells->max[axis]);
        if (!is_unknown && cells->min[axis] != cells->max[axis])
            return FAIL(error, shot_is_no_point, (char[2]){"xyz"[axis]}, NULL);
        feet[axis] = is_unknown ? NAN : cells->min[axis];
    }
    /* A target is on its block's floor, but a burst in the air may be anywhere in the block. */
    double level = floor(feet[AXIS_Y]);
    if (centre)
        feet[AXIS_Y] = level == floor(spec->ground) ? spec->ground : level + 0.5;
    return TNT_OK;
}

static tnt_status add_row(tnt_calibrator *calibrator, shot_table *table, const tnt_target_row *row,
                          bool centre, tnt_message *error)
{
    const tnt_spec *spec = table->spec;
    if (row->error) {
        *error = *row->error;
        return TNT_ERR_INPUT;
    }
    int64_t counts[MAX_CALIBRATED_STACKS];
    double feet[AXES];
    error->line = 0;
    TRY(complete_fields(table, error));
    TRY(find_feet(spec, &row->target, centre, feet, error));
    for (size_t k = 0; k < spec->stack_count; k++)
        counts[k] = (int64_t)table->fields[k];
    TRY(tnt_calibrator_add_shot(calibrator, counts, spec->stack_count,
                                (int64_t)table->fields[FIELD_TICKS], feet, error));
    calibrator->problem.shots[calibrator->problem.shot_count - 1].shown.line = row->line;
    return TNT_OK;
}

static tnt_status read_rows(tnt_calibrator *calibrator, shot_table *table,
                            tnt_target_reader *reader, bool centre, tnt_message *error)
{
    for (;;) {
        const tnt_target_row *row = NULL;
        for (size_t field = 0; field < FIELD_COUNT; field++)
            table->fields[field] = NAN;
        TRY(tnt_target_reader_next(reader, &row, error));
        if (!row)
            return TNT_OK;
        if (!reader->is_json && !reader->has_header)
            return FAIL(error, shots_need_header, NULL, table->spec->stacks[0].name);
        tnt_status status = add_row(calibrator, table, row, centre, error);
        if (status == TNT_ERR_INPUT && error->line == 0)
            error->line = row->line;
        TRY(status);
    }
}

tnt_status tnt_calibrator_read_shots(tnt_calibrator *calibrator, bool centre,
                                     tnt_read_callback read, void *context, tnt_message *error)
{
    tnt_message unwanted;
    size_t count_before = calibrator->problem.shot_count;
    shot_table *table = calloc(1, sizeof *table);
    if (!table)
        return OUT_OF_MEMORY(error);
    table->spec = calibrator->problem.given;
    table->columns =
        (other_columns){.is_header = names_a_time, .take = take_cell, .context = table};
    tnt_cells_init(&table->columns.titles);
    tnt_target_reader *reader = NULL;
    tnt_status status =
        tnt_target_reader_create(table->spec, centre, read, context, &reader, error);
    if (status == TNT_OK) {
        reader->others = &table->columns;
        status = read_rows(calibrator, table, reader, centre, error ? error : &unwanted);
        const tnt_list_info *list = tnt_target_reader_get_info(reader);
        for (size_t i = 0; i < list->warning_count && calibrator->reading.count < MAX_WARNINGS; i++)
            *tnt_warning_add(&calibrator->reading) = list->warnings[i];
    }
    if (table->columns.titles.text.failed)
        status = OUT_OF_MEMORY(error);
    if (status != TNT_OK)
        tnt_calibrator_keep_shots(calibrator, count_before);
    tnt_target_reader_free(reader);
    tnt_cells_release(&table->columns.titles);
    free(table);
    return status;
}
