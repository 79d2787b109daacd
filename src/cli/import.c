#include "commands.h"
#include "complain.h"
#include "input.h"
#include "output.h"

static int import(const arguments *args, const char *text, size_t length)
{
    tnt_import_options options = TNT_IMPORT_OPTIONS_DEFAULT;
    options.game = args->values[FLAG_GAME];
    options.cannon = args->values[FLAG_CANNON];
    tnt_message error;
    tnt_spec *spec = NULL;
    CHECK(complain(tnt_spec_import(text, length, &options, &spec, &error), &error, args->files[0]));
    int code = apply_spec_flags(args, spec);
    if (code == EXIT_DONE) {
        code = save_text(args->values[FLAG_OUTPUT], tnt_spec_json(spec, NULL));
        warn_of(tnt_spec_get_info(spec)->warnings, tnt_spec_get_info(spec)->warning_count);
    }
    tnt_spec_free(spec);
    return code;
}

static int run(const arguments *args)
{
    CHECK(check_output_is_no_input(args));
    return with_file(args, import);
}

const command IMPORT_COMMAND = {
    .name = "import",
    .files = "FILE",
    .least_files = 1,
    .most_files = 1,
    .flags = (SPEC_FLAGS & ~FLAG_BIT(FLAG_VARY)) | FLAG_BIT(FLAG_CANNON) | FLAG_BIT(FLAG_OUTPUT) |
             FLAG_BIT(FLAG_JSON),
    .summary = "turn a pearl calculator's config into a spec",
    .examples = "  tntsolve import examples/pearl-calculator.json --game 1.21.4 -o cannon.json\n",
    .run = run,
};
