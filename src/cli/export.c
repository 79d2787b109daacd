#include "commands.h"
#include "complain.h"
#include "input.h"
#include "output.h"

static int save(const arguments *args, const tnt_export *file)
{
    const char *path = args->values[FLAG_OUTPUT];
    if (!path && !file->is_text)
        return complain_usage("a %s is not text; give -o FILE", args->values[FLAG_AS]);
    CHECK(save_bytes(path, file->bytes, file->length));
    warn_of(file->warnings, file->warning_count);
    return EXIT_DONE;
}

static int export_design(const arguments *args, const tnt_spec *design)
{
    tnt_message error;
    tnt_export *file = NULL;
    tnt_status status = tnt_export_create(design, args->values[FLAG_AS], &file, &error);
    /* Only a fault in the kind has no key. */
    if (status != TNT_OK)
        return complain(status, &error, error.path[0] ? args->files[0] : "--as");
    int code = save(args, file);
    tnt_export_free(file);
    return code;
}

static int run(const arguments *args)
{
    CHECK(check_one_flight_time(args));
    if (!args->values[FLAG_AS])
        return complain_usage("export needs --as: %s", tr(FLAGS[FLAG_AS].help));
    CHECK(check_output_is_no_input(args));
    return with_spec(args, export_design);
}

const command EXPORT_COMMAND = {
    .name = "export",
    .files = "DESIGN",
    .least_files = 1,
    .most_files = 1,
    .flags = DESIGN_FLAGS | FLAG_BIT(FLAG_AS) | FLAG_BIT(FLAG_OUTPUT) | FLAG_BIT(FLAG_JSON),
    .summary = N_("write a design as a data pack, commands, a schematic or a scene"),
    .examples = "  tntsolve build --site 0,64,0 --target 300,64,120 --save cannon.json\n"
                "  tntsolve export cannon.json --game 1.21.10 --as datapack -o cannon.zip\n"
                "  tntsolve export cannon.json --game 1.20.1 --as commands\n",
    .run = run,
};
