#include "files/files.h"

static const tnt_plot_options OPTIONS = {
    .size = sizeof OPTIONS, .width = TNT_DEFAULT_PLOT_WIDTH, .translate = language_translate};

/* The path is checked again, since only now does a new answer file exist to compare with. */
static int save_plot(const arguments *args, tnt_status status, const tnt_message *error, char *svg)
{
    int code = report_error(status, error, "--plot");
    if (code == EXIT_DONE)
        code = check_plot_path(args);
    if (code == EXIT_DONE)
        return save_text(args->values[FLAG_PLOT], svg);
    tnt_text_free(svg);
    return code;
}

int plot_shot(const arguments *args, const tnt_spec *spec, const tnt_shot *shot)
{
    if (!args->values[FLAG_PLOT])
        return EXIT_DONE;
    tnt_message error;
    char *svg = NULL;
    tnt_status status = tnt_plot_shot(spec, shot, &OPTIONS, &svg, &error);
    return save_plot(args, status, &error, svg);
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

int plot_flight(const arguments *args, const tnt_spec *spec, const tnt_flight *flight)
{
    if (!args->values[FLAG_PLOT])
        return EXIT_DONE;
    tnt_message error;
    char *svg = NULL;
    tnt_status status = tnt_plot_flight(spec, flight, &OPTIONS, &svg, &error);
    return save_plot(args, status, &error, svg);
}

int plot_hit_map(const arguments *args, const tnt_hit_map *map)
{
    if (!args->values[FLAG_PLOT])
        return EXIT_DONE;
    tnt_message error;
    char *svg = NULL;
    tnt_status status = tnt_plot_hit_map(map, &OPTIONS, &svg, &error);
    return save_plot(args, status, &error, svg);
}
