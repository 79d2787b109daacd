#include "commands/commands.h"

static const char USUAL_CHOICES[] = "count,ticks";

static int tune(const arguments *args, tnt_spec *spec)
{
    tnt_message error;
    bool is_machine = tnt_spec_get_info(spec)->is_machine;
    /* Without a value for everything, there is nothing to count changes from. */
    if (!is_machine)
        CHECK(report_error(tnt_spec_check_design(spec, &error), &error, args->files[0]));
    if (is_machine && args->values[FLAG_VARY] == USUAL_CHOICES)
        CHECK(report_error(tnt_spec_set(spec, "vary", "count,ticks,mount", &error), &error, NULL));
    return answer_question(args, spec, (question){.show = show_tuning, .plot = plot_shot});
}

static int run(const arguments *args)
{
    arguments tuning = *args;
    tuning.values[FLAG_MINIMIZE] = "changes";
    if (!tuning.values[FLAG_VARY])
        tuning.values[FLAG_VARY] = USUAL_CHOICES;
    return with_spec(&tuning, tune);
}

const command TUNE_COMMAND = {
    .name = "tune",
    .files = "[DESIGN]",
    .most_files = 1,
    .needs = WHOLE_DESIGN,
    .groups = SPEC_FLAGS | ANSWER_FLAGS | MOUNT_FLAGS,
    .flags = FLAG_LIST(FLAG_AT, FLAG_PRESS, FLAG_TOP, FLAG_JSON),
    .except = FLAG_LIST(FLAG_MINIMIZE, FLAG_SITE, FLAG_WIRED),
    .summary = N_("find the fewest changes that make a built cannon hit"),
    .examples = "  tntsolve tune configs/tune.json --target 560,70,0.5\n"
                "  tntsolve tune configs/tune.json --vary count,offset --top 1 --sensitivity\n"
                "  tntsolve tune --count 20 --offset 1.5,1,0 --repeaters 4,4,3 --target 300,0\n"
                "  tntsolve tune configs/trough.json --target 30,63,0.5 --tolerance 8\n",
    .run = run,
};
