#include "commands/commands.h"

static int simulate(const arguments *args, tnt_spec *design)
{
    tnt_message error;
    tnt_flight *flight = NULL;
    CHECK(report_error(tnt_simulate(design, &flight, &error), &error, args->files[0]));
    return answer_with_flight(args, design, flight);
}

static int run(const arguments *args)
{
    CHECK(check_one_shot(args));
    return with_spec(args, simulate);
}

const command SIMULATE_COMMAND = {
    .name = "simulate",
    .files = "[DESIGN]",
    .most_files = 1,
    .needs = WHOLE_DESIGN,
    .groups = DESIGN_FLAGS,
    .flags = FLAG_LIST(FLAG_PLOT, FLAG_JSON),
    .summary = N_("fly a design by the formulas, tick by tick"),
    .examples = "  tntsolve simulate configs/scattered.json\n"
                "  tntsolve simulate configs/scattered.json --ticks 61 --json\n"
                "  tntsolve simulate --count 20 --offset 1.5,1,0 --repeaters 4,4,3\n",
    .run = run,
};
