#include "commands.h"
#include "input.h"
#include "search.h"
#include "show_changes.h"

static void show(const tnt_result *result, const tnt_spec_info *spec)
{
    if (result->solution_count > 0 && result->solutions[0]->changes) {
        show_tuning(result, spec);
        return;
    }
    show_designs(result, spec);
}

/* Where something has no value as built, an answer without changes is still a new design. */
static void show_unfinished(const tnt_result *result, const tnt_spec_info *spec)
{
    if (result->solution_count > 0 && result->solutions[0]->change_count > 0)
        show_tuning(result, spec);
    else
        show_designs(result, spec);
}

static int solve(const arguments *args, const tnt_spec *spec)
{
    bool is_design = tnt_spec_check_design(spec, NULL) == TNT_OK;
    return answer_question(args, spec, &(question){.show = is_design ? show : show_unfinished});
}

static int run(const arguments *args)
{
    return with_spec(args, solve);
}

const command SOLVE_COMMAND = {
    .name = "solve",
    .files = "[SPEC]",
    .most_files = 1,
    .flags = SEARCH_FLAGS | FLAG_BIT(FLAG_TOP),
    .summary = N_("find the charges, offsets and T that hit a target"),
    .examples = "  tntsolve solve --from 0.5,64,0.5 --target 300,64,120\n"
                "  tntsolve solve --target 300,0,120 --max-charges 32 --minimize ticks\n"
                "  tntsolve solve configs/aim.json --target 180,70,40 --save shot.json\n",
    .run = run,
};
