#include "commands/commands.h"

enum { SHOTS_SHOWN = 200 };

static int replay_scene(const arguments *args, tnt_scene *scene)
{
    for (flag f = 0; f < FLAG_COUNT; f++)
        if (args->values[f] && f != FLAG_JSON && f != FLAG_PLOT && f != FLAG_ENCODING &&
            f != FLAG_TERRAIN && f != FLAG_TERRAIN_AT && f != FLAG_MIRROR && f != FLAG_TURN)
            return usage_error("--%s is for a design, and %s is a scene", FLAGS[f].name,
                               args->files[0]);
    CHECK(apply_terrain(args, NULL, scene));
    CHECK(apply_turning(args, NULL, scene));
    tnt_message error;
    tnt_flight *flight = NULL;
    CHECK(report_error(tnt_scene_replay(scene, &flight, &error), &error, args->files[0]));
    return answer_with_flight(args, NULL, flight);
}

static int replay_design(const arguments *args, tnt_spec *spec)
{
    bool is_machine = tnt_spec_get_info(spec)->is_machine;
    /* One shot of a real cannon says little, so people are shown its spread unasked. */
    uint64_t shots = is_machine && !args->values[FLAG_JSON] ? SHOTS_SHOWN : 0;
    uint64_t seed = 1;
    CHECK(whole_flag(args, FLAG_SHOTS, 1, TNT_MAX_SPREAD_SHOTS, &shots));
    CHECK(whole_flag(args, FLAG_SEED, 0, UINT64_C(1) << 53, &seed));
    if (!shots && !is_machine && (args->values[FLAG_SEED] || args->values[FLAG_LOOSE]))
        return usage_error("--seed and --loose are for random kicks; give --shots too");
    tnt_message error;
    tnt_flight *flight = NULL;
    tnt_status status = shots || is_machine
                            ? tnt_replay_spread(spec, (int64_t)shots, seed, &flight, &error)
                            : tnt_replay(spec, &flight, &error);
    CHECK(report_error(status, &error, args->files[0]));
    return answer_with_flight(args, spec, flight);
}

static int run(const arguments *args)
{
    CHECK(check_one_shot(args));
    return with_spec_or_scene(args, replay_design, replay_scene);
}

const command REPLAY_COMMAND = {
    .name = "replay",
    .files = "[FILE]",
    .most_files = 1,
    .needs = WHOLE_DESIGN,
    .groups = DESIGN_FLAGS,
    .flags =
        FLAG_LIST(FLAG_AT, FLAG_PRESS, FLAG_LOOSE, FLAG_SHOTS, FLAG_SEED, FLAG_PLOT, FLAG_JSON),
    .summary = N_("fire a design or a machine, or play a scene, exactly as the game does"),
    .examples = "  tntsolve replay configs/mount.json --target 90,64,0.5\n"
                "  tntsolve replay configs/mount.json --target 90,64,0.5 --shots 1000 --loose z\n"
                "  tntsolve replay trough --shots 1000 --seed 7\n",
    .run = run,
};
