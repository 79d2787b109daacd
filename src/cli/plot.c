#include "plot.h"

#include "complain.h"
#include "language.h"
#include "output.h"
#include "system/system.h"

#include <string.h>

static const tnt_plot_options OPTIONS = {
    .size = sizeof OPTIONS, .width = TNT_DEFAULT_PLOT_WIDTH, .translate = language_translate};

/* "-" stands for `descriptor`. */
static bool is_same_file(const char *plot, const char *path, int descriptor)
{
    if (!path)
        return false;
    file_facts ours = facts_of_path(plot);
    if (!ours.exists)
        return strcmp(plot, path) == 0;
    return is_same_regular_file(ours, strcmp(path, "-") == 0 ? facts_of_descriptor(descriptor)
                                                             : facts_of_path(path));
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
    if (!plot)
        return EXIT_DONE;
    if (strcmp(plot, "-") == 0)
        return complain_usage(
            "standard output holds the answer; give --plot a file, like shot.svg");
    if (names_another_format(plot))
        return complain_usage("--plot draws only SVG; give it a name like shot.svg");
    for (size_t i = 0; i < args->file_count; i++)
        if (is_same_file(plot, args->files[i], STANDARD_INPUT))
            return complain_usage("%s is an input; write to another file", plot);
    const char *answers[] = {"-", args->values[FLAG_SAVE], args->values[FLAG_OUTPUT]};
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)
        if (is_same_file(plot, answers[i], STANDARD_OUTPUT))
            return complain_usage("%s holds the answer; give --plot another file", plot);
    return EXIT_DONE;
}

/* The path is checked again, since only now does a new answer file exist to compare with. */
static int save_plot(const arguments *args, tnt_status status, const tnt_message *error, char *svg)
{
    int code = complain(status, error, "--plot");
    if (code == EXIT_DONE)
        code = check_plot_path(args);
    if (code == EXIT_DONE)
        return save_text(args->values[FLAG_PLOT], svg);
    tnt_text_free(svg);
    return code;
}

int plot_reach(const arguments *args, const tnt_spec *spec)
{
    if (!args->values[FLAG_PLOT])
        return EXIT_DONE;
    tnt_message error;
    char *svg = NULL;
    tnt_status status = tnt_plot_reach(spec, &OPTIONS, &svg, &error);
    return save_plot(args, status, &error, svg);
}

static int plot_reach_as_built(const arguments *args, const tnt_spec *spec, const tnt_shot *shot)
{
    tnt_message error;
    tnt_spec *built = NULL;
    char *text = tnt_spec_json(spec, shot);
    tnt_status status =
        text ? tnt_spec_parse(text, strlen(text), &built, &error) : out_of_memory(&error);
    if (status == TNT_OK && args->values[FLAG_VARY] && !shot->mount)
        status = tnt_spec_set(built, "vary", args->values[FLAG_VARY], &error);
    int code = status == TNT_OK ? plot_reach(args, built) : complain(status, &error, "--plot");
    tnt_spec_free(built);
    tnt_text_free(text);
    return code;
}

int plot_result(const arguments *args, const tnt_spec *spec, const tnt_result *result)
{
    if (!args->values[FLAG_PLOT] || result->solution_count == 0)
        return EXIT_DONE;
    if (args->values[FLAG_HEIGHT])
        return plot_reach_as_built(args, spec, result->solutions[0]);
    tnt_message error;
    char *svg = NULL;
    tnt_status status = tnt_plot_shot(spec, result->solutions[0], &OPTIONS, &svg, &error);
    return save_plot(args, status, &error, svg);
}

int plot_flight(const arguments *args, const tnt_spec *spec, const tnt_flight *flight)
{
    if (!args->values[FLAG_PLOT])
        return EXIT_DONE;
    tnt_message error;
    char *svg = NULL;
    tnt_status status = tnt_plot_flight(spec, flight, &OPTIONS, &svg, &error);
    return save_plot(args, status, &error, svg);
}

int start_hit_map(const arguments *args, const tnt_spec *spec, tnt_hit_map **map)
{
    tnt_message error;
    *map = NULL;
    return args->values[FLAG_PLOT] ? complain(tnt_hit_map_create(spec, map, &error), &error, NULL)
                                   : EXIT_DONE;
}

void add_to_hit_map(tnt_hit_map *map, const chunk *c)
{
    for (const chunk_row *row = c->rows; map && row < c->rows + tally_rows(&c->counts); row++)
        if (!row->is_bad)
            tnt_hit_map_add(map, c->names + row->name, &row->target, row->is_hit);
}

int plot_hit_map(const arguments *args, const tnt_hit_map *map)
{
    if (!map)
        return EXIT_DONE;
    tnt_message error;
    char *svg = NULL;
    tnt_status status = tnt_plot_hit_map(map, &OPTIONS, &svg, &error);
    return save_plot(args, status, &error, svg);
}
