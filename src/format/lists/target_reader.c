/* The public face of target lists: tells the formats apart, and numbers the rows. */
#include "format/lists/reader.h"
#include "format/nbt/nbt.h"

#include <stdio.h>
#include <stdlib.h>

tnt_status tnt_target_reader_create(const tnt_spec *spec, bool centre, tnt_read_callback read,
                                    void *context, tnt_target_reader **reader, tnt_message *error)
{
    tnt_target_reader *made = *reader = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    memcpy(made->encoding, spec->encoding, sizeof made->encoding);
    tnt_stream_init(&made->input, read, context, made->encoding);
    tnt_cells_init(&made->row);
    made->origin = spec_start(spec);
    made->wanted = spec->dimension;
    made->centre = centre;
    made->info.warnings = made->warnings.items;
    return TNT_OK;
}

void tnt_target_reader_free(tnt_target_reader *reader)
{
    if (!reader)
        return;
    tnt_stream_release(&reader->input);
    tnt_cells_release(&reader->row);
    cJSON_Delete(reader->json.document);
    free(reader->json.found.data);
    free(reader->json.line.data);
    free(reader->marked.data);
    free(reader->place.name.data);
    free(reader);
}

const tnt_list_info *tnt_target_reader_get_info(const tnt_target_reader *reader)
{
    return &reader->info;
}

static tnt_status read_journeymap(slice bytes, cJSON **places, tnt_message *error)
{
    TRY(tnt_nbt_read(bytes, "waypoints", places, error));
    return *places ? TNT_OK : FAIL(error, not_text, NULL, WORDS("a binary file"));
}

/* The files that are not read line by line. */
typedef struct {
    const char *signature; /* How it starts; NULL for NBT, which the stream has told from text. */
    /* Makes a tree of the whole file, in which places are found as in any JSON. */
    tnt_status (*read)(slice bytes, cJSON **places, tnt_message *error);
    bool has_waypoints;  /* Its places are PLACE_WAYPOINT. */
    const char *refusal; /* What the file is, if there is no reader. */
} file_form;

static const file_form FILE_FORMS[] = {
    {NULL, .read = read_journeymap, .has_waypoints = true},
    {"PK\x03\x04", .refusal = WORDS("a workbook or a zip file")},
    {"\xD0\xCF\x11\xE0", .refusal = WORDS("a workbook")},
    {"\x1F\x8B", .refusal = WORDS("a compressed file")},
};

static tnt_status read_whole_file(tnt_target_reader *reader, const file_form *form,
                                  tnt_message *error)
{
    stream *s = &reader->input;
    json_list *json = &reader->json;
    if (!form->read)
        return FAIL(error, not_text, NULL, form->refusal);
    reader->is_json = true;
    json->first_line = 1;
    if (stream_has(s, TNT_MAX_SPEC_BYTES))
        return FAIL(error, file_too_large, NULL, BRIEF(TNT_MAX_SPEC_BYTES));
    TRY(form->read(stream_slice(s, 0, s->window.length - s->start), &json->document, error));
    if (json->document->child)
        tnt_find_places(json->document, form->has_waypoints, &json->found);
    s->start = s->window.length;
    return json->found.failed ? OUT_OF_MEMORY(error) : TNT_OK;
}

static tnt_status begin(tnt_target_reader *reader, tnt_message *error)
{
    stream *s = &reader->input;
    size_t end = tnt_stream_line_end(s, 0);
    for (size_t i = 0; i < sizeof FILE_FORMS / sizeof *FILE_FORMS; i++)
        if (FILE_FORMS[i].signature ? stream_starts(s, 0, FILE_FORMS[i].signature) : s->is_nbt)
            return read_whole_file(reader, &FILE_FORMS[i], error);
    if (end > 0 && memchr(stream_slice(s, 0, end).at, 0, end))
        return FAIL(error, not_text, NULL, WORDS("a binary file"));
    return tnt_text_list_begin(reader, error);
}

static tnt_status check_system(const tnt_target_reader *reader, tnt_message *error)
{
    if (reader->place.name.failed || reader->row.text.failed || reader->marked.failed)
        return OUT_OF_MEMORY(error);
    return tnt_stream_status(&reader->input, error);
}

/* Room for a warning, or NULL if one with that code has been given. */
static tnt_message *first_of(tnt_target_reader *reader, const char *code)
{
    for (size_t i = 0; i < reader->warnings.count; i++)
        if (strcmp(reader->warnings.items[i].code, code) == 0)
            return NULL;
    reader->info.warning_count++;
    return tnt_warning_add(&reader->warnings);
}

#define WARN_ONCE(reader, code, ...) SAY(first_of(reader, #code), code, NULL, __VA_ARGS__)

static void warn_of_guesses(tnt_target_reader *reader, const tnt_target_row *row)
{
    const decoder *encoding = &reader->input.encoding;
    char *first = reader->first_dimension.text;
    if (encoding->has_guessed)
        WARN_ONCE(reader, encoding_guessed, encoding->is_japanese ? "Shift_JIS" : "Windows-1252");
    if (!row || row->error)
        return;
    /* Beside rows that state another, those that state none are likely the Overworld's. */
    const char *dimension = row->dimension || reader->wanted != DIMENSION_UNSTATED
                                ? row->dimension
                                : TNT_DIMENSION_NAMES[DIMENSION_OVERWORLD];
    if (dimension && !*first)
        snprintf(first, sizeof reader->first_dimension.text, "%s", dimension);
    if (dimension && strcmp(dimension, first) != 0)
        WARN_ONCE(reader, mixed_dimensions, first, dimension);
    if (reader->may_be_shifted)
        WARN_ONCE(reader, number_taken_for_x, row->name, EXACT(row->target.min[AXIS_X]));
}

static row_kind read_row(tnt_target_reader *reader)
{
    named_place *place = &reader->place;
    int64_t line = reader->input.line;
    place->name.length = 0;
    place->form = PLACE_TYPED;
    place->dimensions = (dimension_set){0};
    reader->may_be_shifted = false;
    row_kind kind = reader->is_json ? tnt_json_list_read(reader) : tnt_text_list_read(reader);
    tnt_text_put(&place->name, "");
    const char *dimension = tnt_dimensions_choose(&place->dimensions, reader->wanted);
    const char *named = reader->input.encoding.named;
    if (kind == ROW_TARGET) {
        tnt_place_aim(place, dimension, reader->centre);
        kind = row_kind_of(tnt_target_check(&place->target, &place->error));
    }
    if (kind != ROW_NONE && named && !place->name.failed &&
        strstr(place->name.data, REPLACEMENT_CHARACTER))
        kind = row_kind_of(FAIL(&place->error, bad_encoding, NULL, named));
    line = reader->is_json ? reader->json.first_line : line;
    if (kind >= ROW_BAD) {
        /* A JSON error has counted lines from the start of its own row. */
        place->error.line = line + (place->error.line > 0 ? place->error.line - 1 : 0);
        place->error.column = 0;
    }
    reader->given = (tnt_target_row){place->name.data, line, place->target,
                                     kind == ROW_BAD ? &place->error : NULL, dimension};
    return kind;
}

static bool advance(tnt_target_reader *reader)
{
    if (reader->is_unfinished)
        tnt_stream_skip_line(&reader->input);
    reader->is_unfinished = false;
    return reader->is_json ? tnt_json_list_advance(&reader->json, &reader->input)
                           : tnt_stream_skip(&reader->input, "\r\n");
}

tnt_status tnt_target_reader_next(tnt_target_reader *reader, const tnt_target_row **row,
                                  tnt_message *error)
{
    const char *wanted =
        reader->wanted == DIMENSION_UNSTATED ? NULL : TNT_DIMENSION_NAMES[reader->wanted];
    *row = NULL;
    tnt_status status = reader->has_begun ? TNT_OK : begin(reader, error);
    reader->has_begun = true;
    /* Text that the system cut short is not the user's mistake. */
    TRY(check_system(reader, error));
    TRY(status);
    while (!*row && advance(reader)) {
        if (stream_starts(&reader->input, 0, CODE_FENCE)) {
            tnt_stream_skip_line(&reader->input);
            continue;
        }
        row_kind kind = read_row(reader);
        const char *dimension = reader->given.dimension;
        TRY(check_system(reader, error));
        if (kind == ROW_FATAL && error)
            *error = reader->place.error;
        if (kind == ROW_FATAL)
            return TNT_ERR_INPUT;
        if (reader->info.row_count == 0)
            reader->info.has_dimensions |= dimension || reader->has_dimensions;
        if (kind != ROW_NONE && wanted && dimension && dimension != wanted)
            reader->rows_elsewhere++;
        else if (kind != ROW_NONE)
            *row = &reader->given;
    }
    reader->info.row_count += *row != NULL;
    warn_of_guesses(reader, *row);
    TRY(check_system(reader, error));
    if (reader->info.row_count == 0 && reader->rows_elsewhere > 0)
        return FAIL(error, dimension_is_empty, NULL, wanted, EXACT(reader->rows_elsewhere));
    return TNT_OK;
}
