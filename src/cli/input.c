#include "input.h"

#include "complain.h"
#include "language.h"
#include "ready.h"
#include "system/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

int open_input(const char *path, FILE **file)
{
    *file = strcmp(path, "-") == 0 ? stdin : open_to_read(path);
    return *file ? EXIT_DONE : complain_about_file("read", path, errno);
}

void close_input(FILE *file)
{
    if (file && file != stdin)
        fclose(file);
}

static int read_ready_config(const char *ready, char **text, size_t *length)
{
    *text = strdup(ready);
    *length = strlen(ready);
    return *text ? EXIT_DONE : complain_out_of_memory();
}

/* A real file wins over a ready config of the same name. */
static int read_whole_file(const char *path, char **text, size_t *length)
{
    FILE *file = NULL;
    *text = NULL;
    file_facts found = facts_of_path(path);
    bool is_absent = !found.exists && (errno == ENOENT || errno == ENOTDIR);
    if (ready_config(path) && (is_absent || found.is_folder))
        return read_ready_config(ready_config(path), text, length);
    if (is_absent && nearest_ready_config(path))
        return complain_about_slip(path, nearest_ready_config(path));
    CHECK(open_input(path, &file));
    *text = malloc(TNT_MAX_SPEC_BYTES + 1);
    int code = *text ? EXIT_DONE : complain_out_of_memory();
    if (*text)
        *length = fread(*text, 1, TNT_MAX_SPEC_BYTES + 1, file);
    if (ferror(file))
        code = complain_about_file("read", path, errno);
    close_input(file);
    return code;
}

/* A file past the limit is left for the library to refuse. */
static int read_first_file(const arguments *args, char **text, size_t *length)
{
    CHECK(check_output_is_no_input(args));
    CHECK(read_whole_file(args->files[0], text, length));
    if (!args->values[FLAG_ENCODING] || *length > TNT_MAX_SPEC_BYTES)
        return EXIT_DONE;
    char *bytes = *text;
    tnt_message error;
    tnt_status status = tnt_text_decode(args->values[FLAG_ENCODING], bytes, length, text, &error);
    free(bytes);
    return complain(status, &error, args->files[0]);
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

static int check_mount_flags(const arguments *args)
{
    const char *vary = args->values[FLAG_VARY];
    bool has_mount = args->values[FLAG_SITE] || (vary && strstr(vary, "mount"));
    if (!has_mount && (args->values[FLAG_BLOCKS] || args->values[FLAG_WITHOUT]))
        return complain_usage("--blocks and --without choose a mount's blocks, so they need "
                              "--site, or mount in --vary");
    if (args->values[FLAG_SITE] && args->values[FLAG_FROM])
        return complain_usage("--site and --from both place the projectile; give one");
    return EXIT_DONE;
}

int apply_spec_flags(const arguments *args, tnt_spec *spec)
{
    CHECK(check_mount_flags(args));
    for (flag f = 0; f < SPEC_FLAG_COUNT; f++) {
        tnt_message error;
        char source[32];
        snprintf(source, sizeof source, "--%s", FLAGS[f].name);
        if (args->values[f])
            CHECK(complain(tnt_spec_set(spec, FLAGS[f].name, args->values[f], &error), &error,
                           source));
    }
    return EXIT_DONE;
}

static int load_spec(const arguments *args, tnt_spec **spec)
{
    const char *path = args->files[0];
    tnt_message error;
    char *text = NULL;
    size_t length = 0;
    *spec = NULL;
    int code = path ? read_first_file(args, &text, &length) : EXIT_DONE;
    if (code == EXIT_DONE) {
        tnt_status status =
            path ? tnt_spec_parse(text, length, spec, &error) : tnt_spec_create(spec, &error);
        code = complain(status, &error, path);
    }
    free(text);
    return code == EXIT_DONE ? apply_spec_flags(args, *spec) : code;
}

int with_spec(const arguments *args, int (*job)(const arguments *args, const tnt_spec *spec))
{
    tnt_spec *spec = NULL;
    int code = load_spec(args, &spec);
    if (code == EXIT_DONE)
        code = job(args, spec);
    tnt_spec_free(spec);
    return code;
}

int check_one_flight_time(const arguments *args)
{
    for (flag f = FLAG_TICKS; f <= FLAG_DELAY; f++)
        if (args->values[f] && strstr(args->values[f], ".."))
            return complain_usage("this command fires one shot, so --%s takes one value; table "
                                  "takes a range",
                                  FLAGS[f].name);
    return EXIT_DONE;
}

static file_facts facts_of_file(const char *path, int descriptor_of_dash)
{
    return strcmp(path, "-") == 0 ? facts_of_descriptor(descriptor_of_dash) : facts_of_path(path);
}

int check_output_is_no_input(const arguments *args)
{
    const char *path = args->values[FLAG_OUTPUT] ? args->values[FLAG_OUTPUT] : "-";
    file_facts out = facts_of_file(path, STANDARD_OUTPUT);
    for (size_t i = 0; i < args->file_count; i++)
        if (is_same_regular_file(out, facts_of_file(args->files[i], STANDARD_INPUT)))
            return complain_usage("%s is an input; write to another file",
                                  strcmp(path, "-") == 0 ? tr("standard output") : path);
    return EXIT_DONE;
}

int load_options(const arguments *args, tnt_options *options)
{
    *options = (tnt_options)TNT_OPTIONS_DEFAULT;
    uint64_t top = options->top;
    CHECK(whole_flag(args, FLAG_TOP, 1, TNT_MAX_TOP, &top));
    options->top = (size_t)top;
    options->sensitivity = args->values[FLAG_SENSITIVITY] != NULL;
    return whole_flag(args, FLAG_WORK_LIMIT, 1, UINT64_C(1000000000000000000),
                      &options->work_limit);
}
