#include "commands/commands.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The map of the cannon that fires the shot. */
static int plot(const arguments *args, const tnt_spec *spec, const tnt_shot *best)
{
    tnt_message error;
    tnt_spec *built = NULL;
    tnt_status status = tnt_spec_of_shot(spec, best, &built, &error);
    if (status == TNT_OK && args->values[FLAG_VARY] && !best->mount)
        status = tnt_spec_set(built, "vary", args->values[FLAG_VARY], &error);
    int code = status == TNT_OK ? plot_reach(args, built) : report_error(status, &error, "--plot");
    tnt_spec_free(built);
    return code;
}

/* The level is the design's target: ~ is read as in any other, and --save records it. */
static int reach(const arguments *args, tnt_spec *spec)
{
    tnt_message error;
    cell_text level = formatted("any,%s,any", args->values[FLAG_HEIGHT]);
    CHECK(report_error(tnt_spec_set(spec, "target", level.text, &error), &error, "--height"));
    const double *height = &tnt_spec_get_info(spec)->target.min[1];
    return answer_question(args, spec, (question){height, show_longest, plot});
}

static int run(const arguments *args)
{
    enum { LONGEST_NUMBER = 55 };
    const char *height = args->values[FLAG_HEIGHT];
    if (!height)
        return usage_error(
            "give the height at which the shot ends, like --height 64 or --height ~0");
    char *end = NULL;
    if (!isfinite(strtod(height + (*height == '~'), &end)) || *end ||
        strlen(height) > LONGEST_NUMBER)
        return usage_error("--height must be a number, like 64 or ~-5, not \"%s\"", height);
    return with_spec(args, reach);
}

const command REACH_COMMAND = {
    .name = "reach",
    .files = "[SPEC]",
    .most_files = 1,
    .groups = SHOT_FLAGS | CHOICE_FLAGS | ANSWER_FLAGS,
    .flags = FLAG_LIST(FLAG_TOLERANCE, FLAG_HEIGHT, FLAG_JSON),
    .except = FLAG_LIST(FLAG_MINIMIZE),
    .summary = N_("find the longest shot that ends at a given height"),
    .examples = "  tntsolve reach --from 0.5,64,0.5 --height 64 --max-charges 64\n"
                "  tntsolve reach configs/tune.json --height 64\n",
    .run = run,
};
