#include "commands.h"
#include "complain.h"
#include "input.h"
#include "output.h"

#include <errno.h>

typedef struct {
    FILE *file;
    int failure;
} source;

static ptrdiff_t read_source(char *buffer, size_t size, void *context)
{
    source *from = context;
    size_t count = fread(buffer, 1, size, from->file);
    from->failure = ferror(from->file) ? errno : 0;
    return from->failure ? -1 : (ptrdiff_t)count;
}

static int import(const arguments *args, tnt_spec **spec)
{
    uint64_t shot = 0;
    CHECK(whole_flag(args, FLAG_SHOT, 1, UINT32_MAX, &shot));
    tnt_import_options options = TNT_IMPORT_OPTIONS_DEFAULT;
    options.game = args->values[FLAG_GAME];
    options.cannon = args->values[FLAG_CANNON];
    options.from = args->values[FLAG_FROM];
    options.velocity = args->values[FLAG_VELOCITY];
    options.encoding = args->values[FLAG_ENCODING];
    options.shot = (size_t)shot;
    options.charges_suffice = args->values[FLAG_TICKS] || args->values[FLAG_DELAY];

    const char *path = args->files[0];
    source from = {0};
    CHECK(open_input(path, &from.file));
    tnt_message error;
    tnt_status status = tnt_spec_import(read_source, &from, &options, spec, &error);
    close_input(from.file);
    return from.failure ? complain_about_file("read", path, from.failure)
                        : complain(status, &error, path);
}

static int write_spec(const arguments *args, tnt_spec *spec)
{
    arguments remaining = *args;
    remaining.values[FLAG_FROM] = NULL;
    CHECK(apply_spec_flags(&remaining, spec));
    int code = save_text(args->values[FLAG_OUTPUT], tnt_spec_json(spec, NULL));
    warn_of(tnt_spec_get_info(spec)->warnings, tnt_spec_get_info(spec)->warning_count);
    return code;
}

static int run(const arguments *args)
{
    CHECK(check_output_is_no_input(args));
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
    .flags = (SPEC_FLAGS & ~FLAG_BIT(FLAG_VARY)) | FLAG_BIT(FLAG_CANNON) | FLAG_BIT(FLAG_SHOT) |
             FLAG_BIT(FLAG_VELOCITY) | FLAG_BIT(FLAG_OUTPUT) | FLAG_BIT(FLAG_JSON),
    .summary = N_("turn the game's log, or a pearl calculator's config, into a spec"),
    .examples = "  tntsolve import examples/latest.log --shot 1 --from 12.51,70.5625,-7.49\n"
                "  tntsolve import examples/pearl-calculator.json --game 1.21.4 -o cannon.json\n",
    .run = run,
};
