#include "files/files.h"

#include <stdlib.h>
#include <string.h>

/* A name and a target make both a spec and a list of one row, and are taken for the list. */
static bool is_spec(const char *text, size_t length)
{
    static const char *const KEYS[] = {"\"charges\"", "\"projectile\"", "\"ticks\"",
                                       "\"blocks\"",  "\"tolerance\"",  "\"max_charges\"",
                                       "\"game\"",    "\"minimize\"",   "\"trough\""};
    tnt_spec *spec = NULL;
    if (tnt_spec_parse(text, length, &spec, NULL) != TNT_OK)
        return false;
    bool is_more_than_row = !tnt_spec_get_info(spec)->has_target;
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++)
        is_more_than_row |= strstr(text, KEYS[i]) != NULL;
    tnt_spec_free(spec);
    return is_more_than_row;
}

int open_list(input *in, const arguments *args)
{
    CHECK(open_input(in, args->files[1]));
    in->may_be_spec = !args->files[0];
    return EXIT_DONE;
}

ptrdiff_t screen_for_spec(input *in, const char *bytes, ptrdiff_t count)
{
    char *text = in->may_be_spec && count > 0 ? calloc((size_t)count + 1, 1) : NULL;
    in->may_be_spec = false;
    if (text)
        in->is_spec = is_spec(memcpy(text, bytes, (size_t)count), (size_t)count);
    free(text);
    return in->is_spec ? -1 : count;
}

int spec_is_no_list(const char *path)
{
    return usage_error("%s is a spec, so a file is missing; give the list after it",
                       strcmp(path, "-") == 0 ? tr("standard input") : path);
}

bool lone_list_is_spec(const arguments *args)
{
    const char *path = args->files[1];
    if (args->files[0] || !path || strcmp(path, "-") == 0)
        return false;
    file_facts found = facts_of_path(path);
    if (!found.exists || found.is_folder)
        return ready_config(path) != NULL;
    FILE *file = found.is_regular && found.size <= TNT_MAX_SPEC_BYTES ? open_to_read(path) : NULL;
    if (!file)
        return false;
    char *text = calloc((size_t)found.size + 1, 1);
    bool verdict = text && is_spec(text, fread(text, 1, (size_t)found.size, file));
    free(text);
    fclose(file);
    return verdict;
}

int check_lone_list(const arguments *args)
{
    return lone_list_is_spec(args) ? spec_is_no_list(args->files[1]) : EXIT_DONE;
}
