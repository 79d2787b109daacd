#include "commands/commands.h"

static int save(const arguments *args, const tnt_export *file)
{
    const char *path = args->values[FLAG_OUTPUT];
    if (!path && !file->is_text)
        return usage_error("a %s is not text; give -o FILE", args->values[FLAG_AS]);
    CHECK(save_bytes(path, file->bytes, file->length));
    report_warnings(file->warnings, file->warning_count);
    return EXIT_DONE;
}

static int export_design(const arguments *args, tnt_spec *design)
{
    tnt_message error;
    tnt_export *file = NULL;
    tnt_status status = tnt_export_create(design, args->values[FLAG_AS], &file, &error);
    /* Only a fault in the kind has no key. */
    if (status != TNT_OK)
        return report_error(status, &error, error.path[0] ? args->files[0] : "--as");
    int code = save(args, file);
    tnt_export_free(file);
    return code;
}

static int run(const arguments *args)
{
    CHECK(check_one_shot(args));
    if (!args->values[FLAG_AS])
        return usage_error("export needs --as: %s", tr(FLAGS[FLAG_AS].help));
    return with_spec(args, export_design);
}

const command EXPORT_COMMAND = {
    .name = "export",
    .files = "[DESIGN]",
    .most_files = 1,
    .needs = WHOLE_DESIGN,
    .groups = DESIGN_FLAGS,
    .flags = FLAG_LIST(FLAG_AT, FLAG_PRESS, FLAG_AS, FLAG_OUTPUT, FLAG_JSON),
    .summary = N_("write a design or a machine as a data pack, commands, a schematic or a scene"),
    .examples = "  tntsolve build --site 0,64,0 --target 300,64,120 --save cannon.json\n"
                "  tntsolve export cannon.json --game 1.21.10 --as datapack -o cannon.zip\n"
                "  tntsolve export cannon.json --game 1.20.1 --as commands\n",
    .run = run,
};
