#include "commands/commands.h"

#include <string.h>

static int run(const arguments *args)
{
    const char *name = args->files[0];
    if (!name)
        return usage_error("name a ready config; tntsolve --help lists them");
    const char *text = ready_config(name);
    if (text)
        return save_bytes(args->values[FLAG_OUTPUT], text, strlen(text));
    const char *meant = nearest_ready_config(name);
    if (meant)
        return usage_error("\"%s\" is not a ready config; did you mean %s?", name, meant);
    return usage_error("\"%s\" is not a ready config; tntsolve --help lists them", name);
}

const command CONFIG_COMMAND = {
    .name = "config",
    .files = "NAME",
    .most_files = 1,
    .takes_config_name = true,
    .flags = FLAG_LIST(FLAG_OUTPUT),
    .summary = N_("copy a ready config, to edit"),
    .examples = "  tntsolve config pearl-cannon -o my-cannon.json\n",
    .run = run,
};
