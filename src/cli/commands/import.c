#include "commands/commands.h"

static int import(const arguments *args, tnt_spec **spec)
{
    uint64_t shot = 0;
    CHECK(whole_flag(args, FLAG_SHOT, 1, UINT32_MAX, &shot));
    tnt_import_options options = TNT_IMPORT_OPTIONS_DEFAULT;
    options.game = args->values[FLAG_GAME];
    options.at = args->values[FLAG_AT];
    options.press = args->values[FLAG_PRESS];
    options.cannon = args->values[FLAG_CANNON];
    options.from = args->values[FLAG_FROM];
    options.velocity = args->values[FLAG_VELOCITY];
    options.encoding = args->values[FLAG_ENCODING];
    options.shot = (size_t)shot;
    options.charges_suffice = args->values[FLAG_TICKS] || args->values[FLAG_DELAY];

    input in;
    tnt_message error;
    CHECK(open_input(&in, args->files[0]));
    return close_input(&in, tnt_spec_import(read_input, &in, &options, spec, &error), &error);
}

static int write_spec(const arguments *args, tnt_spec *spec)
{
    arguments remaining = *args;
    remaining.values[FLAG_FROM] = NULL;
    CHECK(apply_spec_flags(&remaining, spec));
    const char *path = args->values[FLAG_OUTPUT];
    int code = tnt_spec_get_info(spec)->is_machine ? save_spec(path, spec, NULL)
                                                   : save_text(path, tnt_spec_json(spec, NULL));
    report_warnings(tnt_spec_get_info(spec)->warnings, tnt_spec_get_info(spec)->warning_count);
    return code;
}

static int run(const arguments *args)
{
    tnt_spec *spec = NULL;
    int code = import(args, &spec);
    if (code == EXIT_DONE)
        code = write_spec(args, spec);
    tnt_spec_free(spec);
    return code;
}

const command IMPORT_COMMAND = {
    .name = "import",
    .files = "FILE",
    .least_files = 1,
    .most_files = 1,
    .groups = SPEC_FLAGS,
    .flags = FLAG_LIST(FLAG_AT, FLAG_PRESS, FLAG_CANNON, FLAG_SHOT, FLAG_VELOCITY, FLAG_OUTPUT,
                       FLAG_JSON),
    .except = FLAG_LIST(FLAG_VARY),
    .summary = N_("turn a schematic, a game log or a calculator's config into a spec"),
    .examples = "  tntsolve import examples/latest.log --shot 1 --from 12.51,70.5625,-7.49\n"
                "  tntsolve import examples/pearl-calculator.json --game 1.21.4 -o cannon.json\n",
    .run = run,
};
