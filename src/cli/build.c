#include "commands.h"
#include "complain.h"
#include "input.h"
#include "search.h"

static int build(const arguments *args, const tnt_spec *spec)
{
    return answer_question(args, spec, &(question){.show = show_designs});
}

static int run(const arguments *args)
{
    if (!args->values[FLAG_SITE])
        return complain_usage(
            "give the cell that is to hold the projectile's feet, like --site 0,64,0");
    return with_spec(args, build);
}

const command BUILD_COMMAND = {
    .name = "build",
    .files = "[SPEC]",
    .most_files = 1,
    .flags = (SEARCH_FLAGS & ~(FLAG_BIT(FLAG_FROM) | FLAG_BIT(FLAG_VARY))) | MOUNT_FLAGS |
             FLAG_BIT(FLAG_TOP),
    .summary = N_("design a mount, block by block, whose shot hits in the replay"),
    .examples = "  tntsolve build --site 0,64,0 --target 300,64,120 --save cannon.json\n"
                "  tntsolve build --site 0,64,0 --target 900,80,-400 --blocks all --without snow\n",
    .run = run,
};
