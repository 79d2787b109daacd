/* tnt_export_create: set the shot up, then write it in the format asked for. */
#include "base/words.h"
#include "format/export/formats.h"

#include <stdlib.h>

typedef struct {
    tnt_export file; /* First, so that the caller's pointer leads back to the whole. */
    char *bytes;
    warning_list warnings;
} export_record;

typedef struct {
    export_writer *write;
    game_release since;
    bool is_text;
    setup_scope scope;
} export_format;

#define NAME(name, ...) #name,
#define ROW(name, ...) {tnt_write_##name, __VA_ARGS__},
static const char *const NAMES[] = {EXPORT_FORMATS(NAME) NULL};
static const export_format FORMATS[] = {EXPORT_FORMATS(ROW)};

static tnt_status write_file(const export_format *format, const tnt_spec *spec,
                             export_record *record, tnt_message *error)
{
    text_buffer out = {0};
    shot_setup setup;
    tnt_status status = tnt_setup_init(&setup, spec, format->scope, &record->warnings, error);
    if (status == TNT_OK)
        status = format->write(&setup, &out, error);
    tnt_setup_release(&setup);

    size_t length = out.length;
    record->bytes = tnt_text_finish(&out);
    record->file = (tnt_export){length, record->bytes, format->is_text, record->warnings.count,
                                record->warnings.items};
    return status == TNT_OK && !record->bytes ? OUT_OF_MEMORY(error) : status;
}

tnt_status tnt_export_of_bytes(text_buffer *bytes, tnt_export **file, tnt_message *error)
{
    export_record *record = calloc(1, sizeof *record);
    size_t length = bytes->length;
    char *finished = tnt_text_finish(bytes);
    if (!record || !finished) {
        free(record);
        free(finished);
        return OUT_OF_MEMORY(error);
    }
    record->bytes = finished;
    record->file = (tnt_export){.length = length, .bytes = finished};
    *file = &record->file;
    return TNT_OK;
}

tnt_status tnt_check_export(const tnt_spec *spec, const char *kind, tnt_message *error)
{
    int index = 0;
    TRY(tnt_word_choose(kind, NAMES, NULL, &index, error));
    /* A machine's schematics and scenes are of the release that it is replayed in. */
    if (!spec->game && (!spec->info.is_machine || FORMATS[index].scope == SETUP_WORLD))
        return FAIL(error, export_needs_game, "game", NULL);
    if (spec_release(spec) < FORMATS[index].since)
        return FAIL(error, game_too_old, "game", kind, tnt_game_name(FORMATS[index].since).text,
                    tnt_game_name(spec->game).text);
    return TNT_OK;
}

tnt_status tnt_export_create(const tnt_spec *spec, const char *kind, tnt_export **file,
                             tnt_message *error)
{
    *file = NULL;
    TRY(tnt_check_export(spec, kind, error));
    export_record *record = calloc(1, sizeof *record);
    if (!record)
        return OUT_OF_MEMORY(error);
    tnt_status status = write_file(&FORMATS[tnt_word_index(kind, NAMES)], spec, record, error);
    if (status == TNT_OK)
        *file = &record->file;
    else
        tnt_export_free(&record->file);
    return status;
}

void tnt_export_free(tnt_export *file)
{
    export_record *record = (export_record *)file;
    if (!record)
        return;
    free(record->bytes);
    free(record);
}
