#include "commands/commands.h"

/* Where something has no value as built, an answer without changes is still a new design. */
static void show(const tnt_result *result, const tnt_spec *spec)
{
    const tnt_shot *best = result->solution_count > 0 ? result->solutions[0] : NULL;
    if (best && best->changes &&
        (best->change_count > 0 || tnt_spec_check_design(spec, NULL) == TNT_OK))
        show_tuning(result, spec);
    else
        show_designs(result, spec);
}

static int solve(const arguments *args, tnt_spec *spec)
{
    return answer_question(args, spec, (question){.show = show, .plot = plot_shot});
}

static int run(const arguments *args)
{
    return with_spec(args, solve);
}

const command SOLVE_COMMAND = {
    .name = "solve",
    .files = "[SPEC]",
    .most_files = 1,
    .groups = SPEC_FLAGS | ANSWER_FLAGS,
    .flags = FLAG_LIST(FLAG_TOP, FLAG_JSON),
    .summary = N_("find the charges, offsets and T that hit a target"),
    .examples = "  tntsolve solve --from 0.5,64,0.5 --target 300,64,120\n"
                "  tntsolve solve --target 300,0,120 --max-charges 32 --minimize ticks\n"
                "  tntsolve solve configs/aim.json --target 180,70,40 --save shot.json\n",
    .run = run,
};
