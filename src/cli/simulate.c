#include "commands.h"
#include "complain.h"
#include "input.h"
#include "output.h"
#include "plot.h"
#include "show.h"

static int simulate(const arguments *args, const tnt_spec *design)
{
    tnt_message error;
    tnt_flight *flight = NULL;
    CHECK(complain(tnt_simulate(design, &flight, &error), &error, args->files[0]));
    int code = EXIT_DONE;
    if (args->values[FLAG_JSON]) {
        code = print_text(tnt_flight_json(flight));
    } else {
        show_states(flight->states, flight->state_count);
        putchar('\n');
        show_shot(flight->shot, tnt_spec_get_info(design));
        print_labelled(tr("velocity"), tr("%s at the end"),
                       coordinates(flight->shot->velocity, 4).text);
    }
    warn_of(flight->warnings, flight->warning_count);
    code = code == EXIT_DONE ? plot_flight(args, design, flight) : code;
    tnt_flight_free(flight);
    return code;
}

static int run(const arguments *args)
{
    CHECK(check_one_flight_time(args));
    return with_spec(args, simulate);
}

const command SIMULATE_COMMAND = {
    .name = "simulate",
    .files = "DESIGN",
    .least_files = 1,
    .most_files = 1,
    .flags = DESIGN_FLAGS | FLAG_BIT(FLAG_PLOT) | FLAG_BIT(FLAG_JSON),
    .summary = N_("fly a design by the formulas, tick by tick"),
    .examples = "  tntsolve simulate configs/scattered.json\n"
                "  tntsolve simulate configs/scattered.json --ticks 61 --json\n",
    .run = run,
};
