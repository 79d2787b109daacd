#include "files/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

int open_input(input *in, const char *path)
{
    *in = (input){.path = path, .file = strcmp(path, "-") == 0 ? stdin : open_to_read(path)};
    return in->file ? EXIT_DONE : read_error(path, errno);
}

ptrdiff_t read_input(char *buffer, size_t size, void *context)
{
    input *in = context;
    size_t count = feof(in->file) ? 0 : fread(buffer, 1, size, in->file);
    in->failure = ferror(in->file) ? errno : 0;
    return in->failure ? -1 : screen_for_spec(in, buffer, (ptrdiff_t)count);
}

int close_input(input *in, tnt_status status, const tnt_message *error)
{
    if (in->file != stdin)
        fclose(in->file);
    if (in->is_spec && status != TNT_OK)
        return spec_is_no_list(in->path);
    return in->failure ? read_error(in->path, in->failure) : report_error(status, error, in->path);
}

typedef struct {
    input in;
    char *text; /* Up to one byte more than a spec may have, for the library to refuse. */
    size_t length;
    size_t reread;
    tnt_spec *spec;
    tnt_scene *scene;
} first_file;

/* From its start again, which a pipe cannot seek. */
static ptrdiff_t reread(char *buffer, size_t size, void *context)
{
    first_file *file = context;
    size_t left = file->length - file->reread;
    if (left == 0)
        return read_input(buffer, size, &file->in);
    size_t count = size < left ? size : left;
    memcpy(buffer, file->text + file->reread, count);
    file->reread += count;
    return (ptrdiff_t)count;
}

/* A schematic becomes a spec here. A real file wins over a ready config of the same name. */
static int read_first_file(const arguments *args, first_file *file)
{
    const char *path = args->files[0];
    file_facts found = facts_of_path(path);
    bool is_absent = !found.exists && (errno == ENOENT || errno == ENOTDIR);
    const char *config = is_absent || found.is_folder ? ready_config(path) : NULL;
    if (!config && is_absent && nearest_ready_config(path))
        return misspelt_config_error(path, nearest_ready_config(path));
    if (config) {
        file->text = strdup(config);
        file->length = strlen(config);
        return file->text ? EXIT_DONE : memory_error();
    }
    CHECK(open_input(&file->in, path));
    char *text = malloc(TNT_MAX_SPEC_BYTES + 1);
    if (!text) {
        close_input(&file->in, TNT_OK, NULL);
        return memory_error();
    }
    file->length = (size_t)read_input(text, TNT_MAX_SPEC_BYTES + 1, &file->in);
    file->text = text;
    if (file->in.failure || !tnt_is_schematic(file->text, file->length))
        return close_input(&file->in, TNT_OK, NULL);
    tnt_message error;
    tnt_import_options options = TNT_IMPORT_OPTIONS_DEFAULT;
    options.game = args->values[FLAG_GAME];
    options.at = args->values[FLAG_AT];
    options.press = args->values[FLAG_PRESS];
    return close_input(&file->in, tnt_spec_import(reread, file, &options, &file->spec, &error),
                       &error);
}

static tnt_status parse(const char *encoding, bool takes_scene, first_file *file,
                        tnt_message *error)
{
    tnt_status status = TNT_OK;
    if (encoding && file->length <= TNT_MAX_SPEC_BYTES) {
        char *bytes = file->text;
        status = tnt_text_decode(encoding, bytes, &file->length, &file->text, error);
        free(bytes);
    }
    tnt_scene *scene = NULL;
    tnt_spec *spec = NULL;
    if (status == TNT_OK && takes_scene)
        status = tnt_scene_parse(file->text, file->length, &scene, error);
    if (status == TNT_OK && !scene)
        status = tnt_spec_parse(file->text, file->length, &spec, error);
    file->scene = scene;
    file->spec = spec;
    return status;
}

static int load(const arguments *args, bool takes_scene, first_file *file)
{
    const char *path = args->files[0];
    tnt_message error;
    if (path)
        CHECK(read_first_file(args, file));
    if (file->spec)
        return EXIT_DONE;
    if (args->values[FLAG_AT] || args->values[FLAG_PRESS])
        return usage_error("--at and --press are for a schematic; a machine's JSON has its own "
                           "cells and presses");
    return report_error(path ? parse(args->values[FLAG_ENCODING], takes_scene, file, &error)
                             : tnt_spec_create(&file->spec, &error),
                        &error, path);
}

int with_spec_or_scene(const arguments *args, int (*job)(const arguments *args, tnt_spec *spec),
                       int (*scene_job)(const arguments *args, tnt_scene *scene))
{
    first_file file = {0};
    int code = load(args, scene_job != NULL, &file);
    free(file.text);
    if (code == EXIT_DONE && file.spec)
        code = apply_spec_flags(args, file.spec);
    if (code == EXIT_DONE)
        code = scene_job && file.scene ? scene_job(args, file.scene) : job(args, file.spec);
    /* With --json, an error is all that standard error holds. */
    if (file.spec && !(args->values[FLAG_JSON] && code >= EXIT_BAD_INPUT))
        report_warnings(tnt_spec_get_info(file.spec)->warnings,
                        tnt_spec_get_info(file.spec)->warning_count);
    tnt_scene_free(file.scene);
    tnt_spec_free(file.spec);
    return code;
}

int with_spec(const arguments *args, int (*job)(const arguments *args, tnt_spec *spec))
{
    return with_spec_or_scene(args, job, NULL);
}
