#include "commands/commands.h"

#include <gsl/gsl_errno.h>
#include <string.h>

#define COMMAND_ADDRESS(name) &name##_COMMAND,
static const command *const COMMANDS[] = {FOR_EACH_COMMAND(COMMAND_ADDRESS) NULL};

static const char EXIT_CODES[] =
    N_("Exit codes: 0 done, 1 a target was not hit, 2 bad usage or input, 3 the system failed.\n");

static int show_overview(void)
{
    fputs(tr("tntsolve designs TNT cannons for Minecraft Java Edition.\n\n"
             "Usage: tntsolve COMMAND [FILES] [FLAGS]\n\nCommands:\n"),
          stdout);
    for (const command *const *cmd = COMMANDS; *cmd; cmd++)
        printf("  %-10s%s\n", (*cmd)->name, tr((*cmd)->summary));
    show_ready_configs();
    printf("\n%s\n", tr("Examples:"));
    for (const command *const *cmd = COMMANDS; *cmd; cmd++) {
        /* Lines before a command's own prepare its input. */
        const char *example =
            strstr((*cmd)->examples, formatted("  tntsolve %s ", (*cmd)->name).text);
        if (example)
            printf("%.*s\n", (int)strcspn(example, "\n"), example);
    }
    printf(tr("\ntntsolve COMMAND --help lists a command's flags; tntsolve --version gives the "
              "release."
              "\nA file may be - for standard input.\n%s"),
           tr(EXIT_CODES));
    return EXIT_DONE;
}

static int show_help(const command *cmd)
{
    printf(tr("tntsolve %s: %s.\n\nUsage: tntsolve %s %s [FLAGS]\n\nFlags, which override the "
              "file:\n"),
           cmd->name, tr(cmd->summary), cmd->name, cmd->files);
    for (flag f = 0; f < FLAG_COUNT; f++) {
        cell_text usage = formatted("--%s %s", FLAGS[f].name, FLAGS[f].value ? FLAGS[f].value : "");
        if (takes_flag(cmd, f))
            printf("  %-21s%s\n", usage.text, tr(FLAGS[f].help));
    }
    if (cmd->takes_config_name)
        show_ready_configs();
    printf("\n%s\n%s\n%s", tr("Examples:"), cmd->examples, tr(EXIT_CODES));
    return EXIT_DONE;
}

static const command *find_command(const char *name)
{
    for (const command *const *cmd = COMMANDS; name && *cmd; cmd++)
        if (strcmp(name, (*cmd)->name) == 0)
            return *cmd;
    return NULL;
}

static int dispatch(char *const *words)
{
    if (!words[0])
        return usage_error("no command; try tntsolve solve --target 300,0,120, or --help");
    if (strcmp(words[0], "--version") == 0) {
        printf("tntsolve %s\n", tnt_version());
        return EXIT_DONE;
    }
    if (strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 ||
        strcmp(words[0], "help") == 0)
        return find_command(words[1]) ? show_help(find_command(words[1])) : show_overview();
    const command *cmd = find_command(words[0]);
    if (!cmd)
        return usage_error("\"%s\" is not a command; tntsolve --help lists them", words[0]);
    arguments args;
    CHECK(parse_arguments(cmd, words + 1, &args));
    if (args.values[FLAG_HELP])
        return show_help(cmd);
    if (!cmd->takes_config_name)
        CHECK(check_paths(&args));
    return cmd->run(&args);
}

int main(int argc, char **argv)
{
    (void)argc;
    char **words = start_process(argv);
    if (!words)
        return memory_error();
    open_catalogue(words[0]);
    gsl_set_error_handler_off();
    int code = dispatch(words + (words[0] != NULL));
    obey_interrupt();
    if (flush_printed() && code != EXIT_SYSTEM)
        return write_error(tr("standard output"), flush_printed());
    return code;
}
