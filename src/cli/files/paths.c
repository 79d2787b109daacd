#include "files/files.h"

#include <string.h>

static bool is_dash(const char *path)
{
    return strcmp(path, "-") == 0;
}

static file_facts facts_of(const char *path, int descriptor_of_dash)
{
    return is_dash(path) ? facts_of_descriptor(descriptor_of_dash) : facts_of_path(path);
}

/* `path` may be NULL. It may be one of the files before the `first`. */
static int check_is_no_input(const arguments *args, const char *path, size_t first)
{
    const char *inputs[] = {args->files[0], args->files[1], args->values[FLAG_TERRAIN]};
    for (size_t i = first; path && i < sizeof inputs / sizeof *inputs; i++)
        if (inputs[i] && is_same_regular_file(facts_of(path, STANDARD_OUTPUT),
                                              facts_of(inputs[i], STANDARD_INPUT)))
            return usage_error("%s is an input; write to another file",
                               is_dash(path) ? tr("standard output") : path);
    return EXIT_DONE;
}

static bool names_another_format(const char *plot)
{
    static const char *const ENDINGS[] = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf"};
    const char *ending = strrchr(plot, '.');
    for (size_t i = 0; ending && i < sizeof ENDINGS / sizeof *ENDINGS; i++)
        if (strcmp(ending, ENDINGS[i]) == 0)
            return true;
    return false;
}

int check_plot_path(const arguments *args)
{
    const char *plot = args->values[FLAG_PLOT];
    if (is_dash(plot))
        return usage_error("standard output holds the answer; give --plot a file, like shot.svg");
    if (names_another_format(plot))
        return usage_error("--plot draws only SVG; give it a name like shot.svg");
    CHECK(check_is_no_input(args, plot, 0));
    file_facts drawn = facts_of_path(plot);
    const char *answers[] = {"-", args->values[FLAG_OUTPUT], args->values[FLAG_SAVE]};
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)
        if (answers[i] &&
            (drawn.exists ? is_same_regular_file(drawn, facts_of(answers[i], STANDARD_OUTPUT))
                          : strcmp(plot, answers[i]) == 0))
            return usage_error("%s holds the answer; give --plot another file", plot);
    return EXIT_DONE;
}

int check_paths(const arguments *args)
{
    const char *written = args->values[FLAG_OUTPUT];
    if (args->values[FLAG_PLOT])
        CHECK(check_plot_path(args));
    if (args->file_count == 2 && is_dash(args->files[0]) && is_dash(args->files[1]))
        return usage_error("only one of the two files can be standard input");
    CHECK(check_is_no_input(args, written ? written : "-", 0));
    /* The spec may be updated in place, but shots cannot be fired again. */
    return check_is_no_input(args, args->values[FLAG_SAVE], 1);
}
