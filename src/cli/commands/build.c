#include "commands/commands.h"

static int build(const arguments *args, tnt_spec *spec)
{
    return answer_question(args, spec, (question){.show = show_designs, .plot = plot_shot});
}

static int run(const arguments *args)
{
    if (!args->values[FLAG_SITE])
        return usage_error(
            "give the cell that is to hold the projectile's feet, like --site 0,64,0");
    return with_spec(args, build);
}

const command BUILD_COMMAND = {
    .name = "build",
    .files = "[SPEC]",
    .most_files = 1,
    .groups = SPEC_FLAGS | ANSWER_FLAGS | MOUNT_FLAGS,
    .flags = FLAG_LIST(FLAG_TOP, FLAG_JSON),
    .except = FLAG_LIST(FLAG_FROM, FLAG_OFFSET, FLAG_VARY, FLAG_MIRROR, FLAG_TURN),
    .summary = N_("design a mount, block by block, whose shot hits in the replay"),
    .examples = "  tntsolve build --site 0,64,0 --target 300,64,120 --save cannon.json\n"
                "  tntsolve build --site 0,64,0 --target 900,80,-400 --blocks all --without snow\n"
                "  tntsolve build --site 0,64,0 --target 120,64,40 --wired --save wired.json\n",
    .run = run,
};
