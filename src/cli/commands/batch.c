#include "batch/batch.h"
#include "commands/commands.h"

static int solve_for_design(const arguments *args, tnt_spec *spec)
{
    const tnt_spec_info *info = tnt_spec_get_info(spec);
    tnt_message error;
    if (info->is_machine && !info->is_wired)
        return usage_error("batch takes no machine; use tune for each target, or table");
    /* A row has no room for blocks to swap. */
    if (info->is_wired)
        CHECK(report_error(tnt_spec_set(spec, "vary", "count,ticks", &error), &error, NULL));
    return solve_list(args, spec);
}

static int run(const arguments *args)
{
    CHECK(check_lone_list(args));
    return with_spec(args, solve_for_design);
}

const command BATCH_COMMAND = {
    .name = "batch",
    .files = "[SPEC] TARGETS",
    .least_files = 1,
    .most_files = 2,
    .takes_list = true,
    .groups = SPEC_FLAGS | MOUNT_FLAGS,
    .flags = FLAG_LIST(FLAG_WORK_LIMIT, FLAG_AS, FLAG_OUTPUT, FLAG_THREADS, FLAG_PLOT, FLAG_JSON),
    .except = FLAG_LIST(FLAG_TARGET),
    .summary = N_("solve every target of a list: CSV, JSON, plain lines, F3+C or waypoints"),
    .examples =
        "  tntsolve batch configs/tnt-cannon.json examples/targets.csv\n"
        "  tntsolve batch configs/tnt-cannon.json examples/targets.csv --json -o shots.jsonl\n"
        "  tntsolve batch examples/targets.csv --game 1.21.10 --as datapack -o shots.zip\n",
    .run = run,
};
