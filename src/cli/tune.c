#include "commands.h"
#include "complain.h"
#include "input.h"
#include "search.h"
#include "show_changes.h"

/* Without a value for everything, there is nothing to count changes from. */
static int check_is_design(const arguments *args, const tnt_spec *spec)
{
    tnt_message error;
    return complain(tnt_spec_check_design(spec, &error), &error, args->files[0]);
}

static int tune(const arguments *args, const tnt_spec *spec)
{
    CHECK(check_is_design(args, spec));
    return answer_question(args, spec, &(question){.show = show_tuning});
}

static int run(const arguments *args)
{
    arguments tuning = *args;
    tuning.values[FLAG_MINIMIZE] = "changes";
    if (!tuning.values[FLAG_VARY])
        tuning.values[FLAG_VARY] = "count,ticks";
    return with_spec(&tuning, tune);
}

const command TUNE_COMMAND = {
    .name = "tune",
    .files = "DESIGN",
    .least_files = 1,
    .most_files = 1,
    .flags = (SEARCH_FLAGS & ~FLAG_BIT(FLAG_MINIMIZE)) | KIT_FLAGS | FLAG_BIT(FLAG_TOP),
    .summary = N_("find the fewest changes that make a built cannon hit"),
    .examples = "  tntsolve tune configs/tune.json --target 560,70,0.5\n"
                "  tntsolve tune configs/tune.json --vary count,offset --top 1 --sensitivity\n",
    .run = run,
};
