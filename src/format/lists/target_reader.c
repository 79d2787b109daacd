/* The public face of target lists: tells the formats apart, and numbers the rows. */
#include "format/lists/game_lines.h"
#include "format/lists/json_list.h"

#include <stdio.h>
#include <stdlib.h>

struct tnt_target_reader {
    stream input;
    char encoding[sizeof((tnt_spec *)0)->encoding];
    world_dimension wanted;
    bool centre, has_begun;
    json_list json;
    text_list text;
    list_entry entry;
    tnt_target_row row;
    size_t rows_elsewhere;
    json_text first_dimension;
    warning_list warnings;
    tnt_list_info info;
};

tnt_status tnt_target_reader_create(const tnt_spec *spec, bool centre, tnt_read_callback read,
                                    void *context, tnt_target_reader **reader, tnt_message *error)
{
    tnt_target_reader *made = *reader = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    memcpy(made->encoding, spec->encoding, sizeof made->encoding);
    tnt_stream_init(&made->input, read, context, made->encoding);
    tnt_cells_init(&made->text.row);
    made->text.origin = spec_start(spec);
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
    tnt_cells_release(&reader->text.row);
    tnt_json_list_release(&reader->json);
    free(reader->text.marked.data);
    free(reader->entry.name.data);
    free(reader);
}

void tnt_target_reader_share(tnt_target_reader *reader, other_columns *others)
{
    reader->entry.others = others;
}

bool tnt_target_reader_has_titles(const tnt_target_reader *reader)
{
    return reader->text.is_json || reader->text.has_header;
}

const tnt_list_info *tnt_target_reader_get_info(const tnt_target_reader *reader)
{
    return &reader->info;
}

static tnt_status refuse_binary(stream *s, tnt_message *error)
{
    static const char *const SIGNATURES[][2] = {{"PK\x03\x04", WORDS("a workbook or a zip file")},
                                                {"\xD0\xCF\x11\xE0", WORDS("a workbook")},
                                                {"\x1F\x8B", WORDS("a compressed file")}};
    size_t end = tnt_stream_line_end(s, 0);
    if (end == 0)
        return TNT_OK;
    slice line = stream_slice(s, 0, end);
    for (size_t i = 0; i < sizeof SIGNATURES / sizeof *SIGNATURES; i++)
        if (slice_starts(line, SIGNATURES[i][0]))
            return FAIL(error, not_text, NULL, SIGNATURES[i][1]);
    return memchr(line.at, 0, line.length) ? FAIL(error, not_text, NULL, WORDS("a binary file"))
                                           : TNT_OK;
}

static tnt_status begin(tnt_target_reader *reader, tnt_message *error)
{
    stream *input = &reader->input;
    reader->has_begun = true;
    reader->text.is_json = stream_has(input, 0) && input->is_nbt;
    reader->json.first_line = 1;
    if (input->is_nbt)
        return tnt_json_list_take_nbt(&reader->json, input, error);
    TRY(refuse_binary(input, error));
    return tnt_text_list_begin(&reader->text, input, &reader->entry, error);
}

static tnt_status check_system(const tnt_target_reader *reader, tnt_message *error)
{
    if (reader->entry.name.failed || reader->text.row.text.failed || reader->text.marked.failed)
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

static void warn_of_doubts(tnt_target_reader *reader, const tnt_target_row *row)
{
    const decoder *encoding = &reader->input.encoding;
    char *first = reader->first_dimension.text;
    if (encoding->has_guessed)
        WARN_ONCE(reader, encoding_guessed, encoding->is_japanese ? "Shift_JIS" : "Windows-1252");
    if (!row || row->error)
        return;
    if (row->dimension && !*first)
        snprintf(first, sizeof reader->first_dimension.text, "%s", row->dimension);
    if (row->dimension && strcmp(row->dimension, first) != 0)
        WARN_ONCE(reader, mixed_dimensions, first, row->dimension);
    if (reader->entry.may_be_shifted)
        WARN_ONCE(reader, number_taken_for_x, row->name, EXACT(row->target.min[AXIS_X]));
}

static entry_kind read_entry(tnt_target_reader *reader)
{
    list_entry *entry = &reader->entry;
    int64_t line = reader->input.line;
    entry->name.length = 0;
    entry->form = PLACE_TYPED;
    entry->dimensions = (dimension_set){0};
    entry->may_be_shifted = false;
    entry_kind kind = reader->text.is_json
                          ? tnt_json_list_read(&reader->json, &reader->input, &reader->text, entry)
                          : tnt_text_list_read(&reader->text, &reader->input, entry);
    tnt_text_put(&entry->name, "");
    const char *dimension = tnt_dimensions_choose(&entry->dimensions, reader->wanted);
    const char *named = reader->input.encoding.named;
    if (kind == ENTRY_TARGET) {
        tnt_entry_aim(entry, dimension, reader->centre);
        kind = entry_kind_of(tnt_target_check(&entry->target, &entry->error));
    }
    if (kind != ENTRY_NONE && named && !entry->name.failed &&
        strstr(entry->name.data, REPLACEMENT_CHARACTER))
        kind = entry_kind_of(FAIL(&entry->error, bad_encoding, NULL, named));
    line = reader->text.is_json ? reader->json.first_line : line;
    if (kind >= ENTRY_BAD) {
        /* A JSON error has counted lines from the start of its own row. */
        entry->error.line = line + (entry->error.line > 0 ? entry->error.line - 1 : 0);
        entry->error.column = 0;
    }
    reader->row = (tnt_target_row){entry->name.data, line, entry->target,
                                   kind == ENTRY_BAD ? &entry->error : NULL, dimension};
    return kind;
}

static bool advance(tnt_target_reader *reader)
{
    if (reader->entry.is_unfinished)
        tnt_stream_skip_line(&reader->input);
    reader->entry.is_unfinished = false;
    return reader->text.is_json ? tnt_json_list_advance(&reader->json, &reader->input)
                                : tnt_stream_skip(&reader->input, "\r\n");
}

tnt_status tnt_target_reader_next(tnt_target_reader *reader, const tnt_target_row **row,
                                  tnt_message *error)
{
    const char *wanted =
        reader->wanted == DIMENSION_UNSTATED ? NULL : TNT_DIMENSION_NAMES[reader->wanted];
    *row = NULL;
    tnt_status status = reader->has_begun ? TNT_OK : begin(reader, error);
    /* Text that the system cut short is not the user's mistake. */
    TRY(check_system(reader, error));
    TRY(status);
    while (!*row && advance(reader)) {
        if (stream_starts(&reader->input, 0, CODE_FENCE)) {
            tnt_stream_skip_line(&reader->input);
            continue;
        }
        entry_kind kind = read_entry(reader);
        const char *dimension = reader->row.dimension;
        TRY(check_system(reader, error));
        if (kind == ENTRY_FATAL && error)
            *error = reader->entry.error;
        if (kind == ENTRY_FATAL)
            return TNT_ERR_INPUT;
        if (reader->info.row_count == 0)
            reader->info.has_dimensions |= dimension || reader->text.has_dimensions;
        if (kind != ENTRY_NONE && wanted && dimension && dimension != wanted)
            reader->rows_elsewhere++;
        else if (kind != ENTRY_NONE)
            *row = &reader->row;
    }
    reader->info.row_count += *row != NULL;
    warn_of_doubts(reader, *row);
    TRY(check_system(reader, error));
    if (reader->info.row_count == 0 && reader->rows_elsewhere > 0)
        return FAIL(error, dimension_is_empty, NULL, wanted, EXACT(reader->rows_elsewhere));
    return TNT_OK;
}
