/* tnt_spec_import: tells the formats apart. */
#include "base/options.h"
#include "format/import/logs/logs.h"
#include "format/import/machine.h"
#include "format/import/peers/peers.h"

#include <stdio.h>
#include <stdlib.h>

static tnt_status import_json(stream *s, const tnt_import_options *options, tnt_spec *spec,
                              tnt_message *error)
{
    tnt_stream_fill(s, TNT_MAX_SPEC_BYTES);
    TRY(tnt_stream_status(s, error));
    cJSON *document = NULL;
    TRY(tnt_json_parse(s->window.data + s->start, s->window.length - s->start, &document, error));
    json_field root = tnt_json_root(document, error);
    tnt_status status = tnt_peer_import(&root, options, spec);
    cJSON_Delete(document);
    return status;
}

static tnt_status about(const char *option, tnt_status status, tnt_message *error)
{
    if (status != TNT_OK && error)
        snprintf(error->path, sizeof error->path, "%s", option);
    return status;
}

/* "~" has nothing to be relative to. */
static tnt_status read_absolute(const char *typed, double limit, vec3 *vector, tnt_message *error)
{
    char text[512];
    if (snprintf(text, sizeof text, "%s", typed) >= (int)sizeof text)
        return FAIL(error, bad_position, NULL, typed);
    tnt_text_narrow(text);
    if (strchr(text, '~'))
        return FAIL(error, bad_position, NULL, text);
    TRY(tnt_typed_position(slice_of(text), VEC3_ZERO, vector, error));
    for (int axis = 0; axis < AXES; axis++)
        TRY(tnt_number_check(vector->axis[axis], (number_rule){-limit, limit, false}, NULL, error));
    return TNT_OK;
}

static tnt_status import_log(stream *s, const tnt_import_options *options, tnt_spec *spec,
                             tnt_message *error)
{
    if (options->cannon)
        return FAIL(error, unknown_cannon, NULL, options->cannon);
    if (options->game)
        TRY(tnt_game_parse(options->game, "game", &spec->game, error));
    vec3 from = VEC3_ZERO;
    if (options->from)
        TRY(about("from", read_absolute(options->from, MAX_COORDINATE, &from, error), error));
    vec3_store(from, spec->info.position);
    return tnt_log_import(s, options, spec, error);
}

/* A point stands for the cell that holds it. */
static tnt_status read_cell(const char *option, const char *typed, vec3 *cell, tnt_message *error)
{
    *cell = VEC3_ZERO;
    if (typed)
        TRY(about(option, read_absolute(typed, MAX_CELL_LEVEL, cell, error), error));
    for (int axis = 0; axis < AXES; axis++)
        cell->axis[axis] = floor(cell->axis[axis]) + 0.0;
    return TNT_OK;
}

static tnt_status import_schematic(stream *s, const tnt_import_options *options, tnt_spec *spec,
                                   tnt_message *error)
{
    vec3 lowest;
    vec3 pressed;
    TRY(read_cell("at", options->at, &lowest, error));
    TRY(read_cell("press", options->press, &pressed, error));
    if (options->game)
        TRY(tnt_game_parse(options->game, "game", &spec->game, error));
    if (!s->has_ended)
        TRY(tnt_schematic_load(s->read, s->context, &s->raw, error));
    TRY(tnt_stream_status(s, error));
    TRY(tnt_machine_import((slice){s->raw.data, s->raw.length}, lowest,
                           options->press ? &pressed : NULL, spec, error));
    /* Checked last, so that a compressed log is named as that. */
    const char *misplaced = options->from       ? "from"
                            : options->velocity ? "velocity"
                            : options->cannon   ? "cannon"
                            : options->shot     ? "shot"
                                                : NULL;
    return misplaced ? FAIL(error, not_for_schematics, NULL, misplaced) : TNT_OK;
}

/* Where the first line with content starts. A config behind a comment is still a config, so that
 * its error names the comment. */
static size_t past_preamble(stream *s)
{
    size_t start = 0;
    for (int c = stream_byte(s, 0); c > 0 && start < MAX_ROW_BYTES; c = stream_byte(s, start)) {
        if (stream_starts(s, start, "//") || stream_starts(s, start, CODE_FENCE))
            start = tnt_stream_line_end(s, start);
        else if (strchr(SPACES, c))
            start++;
        else
            break;
    }
    return start;
}

static tnt_status import_file(stream *s, const tnt_import_options *options, tnt_spec *spec,
                              tnt_message *error)
{
    slice first = tnt_stream_peek(s);
    if (tnt_is_schematic(first.at, first.length))
        return import_schematic(s, options, spec, error);
    if (options->at || options->press)
        return FAIL(error, only_for_schematics, NULL, options->at ? "at" : "press");
    size_t start = past_preamble(s);
    size_t end = tnt_stream_line_end(s, start);
    TRY(tnt_stream_status(s, error));
    if (end == start && !stream_has(s, start))
        return FAIL(error, empty_file, NULL, NULL);
    slice line = stream_slice(s, start, end - start);
    if (slice_starts(line, "PK\x03\x04"))
        return FAIL(error, compressed_log, NULL, NULL);
    if (end > MAX_ROW_BYTES && memchr(line.at, 0, line.length))
        return FAIL(error, binary_import, NULL, NULL);
    /* Lines pasted from chat start as share codes and JSON do. */
    if (slice_starts(line, "#") && line.length > 1 && !slice_contains(line, " "))
        return FAIL(error, share_code, NULL, NULL);
    if (!slice_starts(line, "{") || slice_contains(line, "Motion:"))
        return import_log(s, options, spec, error);
    TRY(import_json(s, options, spec, error));
    return options->from ? about("from", tnt_spec_set(spec, "from", options->from, error), error)
                         : TNT_OK;
}

static tnt_status import_into(tnt_spec *spec, stream *s, const tnt_import_options *options,
                              tnt_message *error)
{
    spec->warnings = calloc(1, sizeof *spec->warnings);
    if (!spec->warnings)
        return OUT_OF_MEMORY(error);
    TRY(import_file(s, options, spec, error));
    spec->info.warning_count = spec->warnings->count;
    spec->info.warnings = spec->warnings->items;
    if (!options->velocity)
        return TNT_OK;
    return about("velocity", read_absolute(options->velocity, MAX_SPEED, &spec->velocity, error),
                 error);
}

tnt_status tnt_spec_import(tnt_read_callback read, void *context, const tnt_import_options *options,
                           tnt_spec **spec, tnt_message *error)
{
    tnt_import_options taken = TNT_IMPORT_OPTIONS_DEFAULT;
    *spec = NULL;
    TRY(tnt_take_options(&taken, sizeof taken, options, error));
    TRY(tnt_spec_create(spec, error));
    stream s;
    tnt_stream_init(&s, read, context, taken.encoding);
    tnt_status status = import_into(*spec, &s, &taken, error);
    tnt_stream_release(&s);
    if (status != TNT_OK) {
        tnt_spec_free(*spec);
        *spec = NULL;
    }
    return status;
}
