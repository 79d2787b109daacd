#include "commands.h"
#include "complain.h"
#include "input.h"
#include "search.h"
#include "show.h"

#include <math.h>
#include <stdlib.h>

static void show(const tnt_result *result, const tnt_spec_info *spec)
{
    const tnt_shot *best = result->solution_count > 0 ? result->solutions[0] : NULL;
    if (result->hit && best)
        printf(tr_count("The longest shot carries %s blocks, with %s charge at T = %s (%s).\n\n",
                        "The longest shot carries %s blocks, with %s charges at T = %s (%s).\n\n",
                        best->total_charges),
               decimal(best->range, 2).text, whole(best->total_charges).text,
               whole(best->ticks).text,
               result->proven ? tr("proven longest") : tr("the best found, not proven"));
    else
        show_verdict(result);
    if (best)
        show_shot(best, spec);
    show_notes(result);
}

static int reach(const arguments *args, const tnt_spec *spec)
{
    double height = tnt_spec_get_info(spec)->target.min[1];
    return answer_question(args, spec, &(question){&height, show});
}

/* The height is read as a target's, so that ~ means the same, and --save records it. */
static int run(const arguments *args)
{
    const char *height = args->values[FLAG_HEIGHT];
    if (!height)
        return complain_usage(
            "give the height at which the shot ends, like --height 64 or --height ~0");
    const char *number = height + (*height == '~');
    char *end = NULL;
    char target[64];
    if (!isfinite(strtod(number, &end)) || *end ||
        snprintf(target, sizeof target, "any,%s,any", height) >= (int)sizeof target)
        return complain_usage("--height must be a number, like 64 or ~-5, not \"%s\"", height);
    arguments levelled = *args;
    levelled.values[FLAG_TARGET] = target;
    return with_spec(&levelled, reach);
}

const command REACH_COMMAND = {
    .name = "reach",
    .files = "[SPEC]",
    .most_files = 1,
    .flags = (SEARCH_FLAGS & ~AIMING_FLAGS) | FLAG_BIT(FLAG_TOLERANCE) | FLAG_BIT(FLAG_HEIGHT),
    .summary = N_("find the longest shot that ends at a given height"),
    .examples = "  tntsolve reach --from 0.5,64,0.5 --height 64 --max-charges 64\n"
                "  tntsolve reach configs/tune.json --height 64\n",
    .run = run,
};
