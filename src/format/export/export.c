/* tnt_export_create: choosing the kind, and what all kinds need. */
#include "base/words.h"
#include "format/export/kinds.h"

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
    placing_extent extent;
} export_kind;

/* Block states came in 1.13 and forceload in 1.13.2, but a function may use that only from 1.14.4.
 */
static const char *const KIND_NAMES[] = {"scene", "commands",  "datapack",
                                         "schem", "litematic", NULL};
static const export_kind KINDS[] = {
    {tnt_write_scene, 0, true, PLACE_NOTHING},
    {tnt_write_commands, RELEASE(1, 13, 2), true, PLACE_WITH_SCENERY},
    {tnt_write_datapack, RELEASE(1, 14, 4), false, PLACE_WITH_SCENERY},
    {tnt_write_schem, RELEASE(1, 13, 0), false, PLACE_CANNON},
    {tnt_write_litematic, RELEASE(1, 13, 0), false, PLACE_CANNON},
};

static void copy_title(char title[MAX_NAME_BYTES + 1], const char *name)
{
    size_t used = 0;
    for (size_t left = strlen(name); left > 0;) {
        size_t length = tnt_utf8_length(name, left);
        if (length == 0 || used + length > MAX_NAME_BYTES)
            break;
        bool is_kept = length < 4 && (unsigned char)*name >= ' ';
        memcpy(title + used, is_kept ? name : " ", is_kept ? length : 1);
        used += is_kept ? length : 1;
        name += length;
        left -= length;
    }
    title[used] = '\0';
}

static tnt_status write_kind(const export_kind *kind, const tnt_spec *spec, export_record *record,
                             tnt_message *error)
{
    text_buffer out = {0};
    export_source source = {.warnings = &record->warnings};
    copy_title(source.title, spec->name && *spec->name ? spec->name : "TNT cannon");
    tnt_status status = tnt_rehearse(&source.shot, spec, source.warnings, error);
    if (status == TNT_OK && kind->extent != PLACE_NOTHING)
        status =
            tnt_placing_init(&source.placed, &source.shot, kind->extent, source.warnings, error);
    if (status == TNT_OK)
        status = kind->write(&source, &out, error);
    tnt_placing_release(&source.placed);
    tnt_rehearsal_release(&source.shot);

    size_t length = out.length;
    record->bytes = tnt_text_finish(&out);
    record->file = (tnt_export){length, record->bytes, kind->is_text, record->warnings.count,
                                record->warnings.items};
    return status == TNT_OK && !record->bytes ? OUT_OF_MEMORY(error) : status;
}

tnt_status tnt_export_create(const tnt_spec *spec, const char *kind, tnt_export **file,
                             tnt_message *error)
{
    *file = NULL;
    int index = 0;
    TRY(tnt_word_choose(kind, KIND_NAMES, NULL, &index, error));
    if (!spec->game)
        return FAIL(error, export_needs_game, "game", NULL);
    if (spec->game < KINDS[index].since)
        return FAIL(error, game_too_old, "game", kind, tnt_game_name(KINDS[index].since).text,
                    tnt_game_name(spec->game).text);
    export_record *record = calloc(1, sizeof *record);
    if (!record)
        return OUT_OF_MEMORY(error);
    tnt_status status = write_kind(&KINDS[index], spec, record, error);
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
