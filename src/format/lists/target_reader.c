/* The public face of target lists: tells the formats apart, and numbers the rows. */
#include "format/lists/json_list.h"
#include "format/lists/text_list.h"
#include "spec/spec.h"

#include <stdlib.h>

struct tnt_target_reader {
    stream input;
    bool has_begun;
    bool is_json;
    json_list json;
    text_list text;
    list_entry entry;
    tnt_target_row row;
};

tnt_status tnt_target_reader_create(const tnt_spec *spec, bool centre, tnt_read_callback read,
                                    void *context, tnt_target_reader **reader, tnt_message *error)
{
    tnt_target_reader *made = *reader = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    tnt_stream_init(&made->input, read, context);
    tnt_cells_init(&made->text.row);
    made->text.origin = spec_start(spec);
    made->text.centre = centre;
    return TNT_OK;
}

void tnt_target_reader_free(tnt_target_reader *reader)
{
    if (!reader)
        return;
    tnt_stream_release(&reader->input);
    tnt_cells_release(&reader->text.row);
    free(reader->entry.name.data);
    free(reader);
}

void tnt_target_reader_share(tnt_target_reader *reader, other_columns *others)
{
    reader->entry.others = others;
}

bool tnt_target_reader_has_titles(const tnt_target_reader *reader)
{
    return reader->is_json || reader->text.has_header;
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
    reader->has_begun = true;
    TRY(refuse_binary(&reader->input, error));
    TRY(tnt_text_list_begin(&reader->text, &reader->input, &reader->entry, error));
    reader->is_json = reader->text.is_json;
    return TNT_OK;
}

static tnt_status check_system(const tnt_target_reader *reader, tnt_message *error)
{
    if (reader->entry.name.failed || reader->text.row.text.failed)
        return OUT_OF_MEMORY(error);
    return tnt_stream_status(&reader->input, error);
}

static tnt_status read_entry(tnt_target_reader *reader, entry_kind *kind, tnt_message *error)
{
    list_entry *entry = &reader->entry;
    entry->name.length = 0;
    if (!reader->is_json)
        *kind = tnt_text_list_read(&reader->text, &reader->input, entry);
    else if (tnt_json_list_read(&reader->json, &reader->input, entry, kind) != TNT_OK)
        return OUT_OF_MEMORY(error);
    if (reader->is_json && reader->text.centre)
        tnt_target_centre(&entry->target);
    if (*kind == ENTRY_TARGET)
        *kind = entry_kind_of(tnt_target_check(&entry->target, &entry->error));
    tnt_text_put(&entry->name, "");
    return check_system(reader, error);
}

tnt_status tnt_target_reader_next(tnt_target_reader *reader, const tnt_target_row **row,
                                  tnt_message *error)
{
    stream *input = &reader->input;
    list_entry *entry = &reader->entry;
    *row = NULL;
    tnt_status status = reader->has_begun ? TNT_OK : begin(reader, error);
    /* Text that the system cut short is not the user's mistake. */
    TRY(check_system(reader, error));
    TRY(status);
    if (entry->is_unfinished)
        tnt_stream_skip_line(input);
    entry->is_unfinished = false;
    while (reader->is_json ? tnt_json_list_advance(&reader->json, input)
                           : tnt_stream_skip(input, "\r\n")) {
        if (stream_starts(input, 0, CODE_FENCE)) {
            tnt_stream_skip_line(input);
            continue;
        }
        int64_t line = input->line;
        entry_kind kind = ENTRY_NONE;
        TRY(read_entry(reader, &kind, error));
        if (kind == ENTRY_NONE)
            continue;
        if (kind == ENTRY_BAD) {
            /* A JSON error has counted lines from the start of its own row. */
            entry->error.line = line + (entry->error.line > 0 ? entry->error.line - 1 : 0);
            entry->error.column = 0;
        }
        reader->row = (tnt_target_row){entry->name.data, line, entry->target,
                                       kind == ENTRY_BAD ? &entry->error : NULL};
        *row = &reader->row;
        return TNT_OK;
    }
    return check_system(reader, error);
}
