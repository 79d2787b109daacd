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
    return in->failure ? -1 : (ptrdiff_t)count;
}

int close_input(input *in, tnt_status status, const tnt_message *error)
{
    if (in->file != stdin)
        fclose(in->file);
    return in->failure ? read_error(in->path, in->failure) : report_error(status, error, in->path);
}

/* A real file wins over a ready config of the same name. */
static int read_whole_file(const char *path, char **text, size_t *length)
{
    file_facts found = facts_of_path(path);
    bool is_absent = !found.exists && (errno == ENOENT || errno == ENOTDIR);
    const char *config = is_absent || found.is_folder ? ready_config(path) : NULL;
    if (!config && is_absent && nearest_ready_config(path))
        return misspelt_config_error(path, nearest_ready_config(path));
    *text = config ? strdup(config) : malloc(TNT_MAX_SPEC_BYTES + 1);
    if (!*text)
        return memory_error();
    if (config) {
        *length = strlen(config);
        return EXIT_DONE;
    }
    input in;
    CHECK(open_input(&in, path));
    *length = (size_t)read_input(*text, TNT_MAX_SPEC_BYTES + 1, &in);
    return close_input(&in, TNT_OK, NULL);
}

/* A file past the limit is left for the library to refuse. */
static int read_first_file(const arguments *args, char **text, size_t *length)
{
    CHECK(read_whole_file(args->files[0], text, length));
    if (!args->values[FLAG_ENCODING] || *length > TNT_MAX_SPEC_BYTES)
        return EXIT_DONE;
    char *bytes = *text;
    tnt_message error;
    tnt_status status = tnt_text_decode(args->values[FLAG_ENCODING], bytes, length, text, &error);
    free(bytes);
    return report_error(status, &error, args->files[0]);
}

int with_file(const arguments *args,
              int (*job)(const arguments *args, const char *text, size_t length))
{
    char *text = NULL;
    size_t length = 0;
    int code = read_first_file(args, &text, &length);
    if (code == EXIT_DONE)
        code = job(args, text, length);
    free(text);
    return code;
}

static int load_spec(const arguments *args, tnt_spec **spec)
{
    const char *path = args->files[0];
    tnt_message error;
    char *text = NULL;
    size_t length = 0;
    int code = path ? read_first_file(args, &text, &length) : EXIT_DONE;
    if (code == EXIT_DONE) {
        tnt_status status =
            path ? tnt_spec_parse(text, length, spec, &error) : tnt_spec_create(spec, &error);
        code = report_error(status, &error, path);
    }
    free(text);
    return code == EXIT_DONE ? apply_spec_flags(args, *spec) : code;
}

int with_spec(const arguments *args, int (*job)(const arguments *args, tnt_spec *spec))
{
    tnt_spec *spec = NULL;
    int code = load_spec(args, &spec);
    if (code == EXIT_DONE)
        code = job(args, spec);
    tnt_spec_free(spec);
    return code;
}
