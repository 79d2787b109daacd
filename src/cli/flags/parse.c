/* getopt_long would take "-12,64,3" for flags, and accept abbreviations that a later flag breaks.
 */
#include "flags/flags.h"

#include <string.h>

const flag_description FLAGS[FLAG_COUNT] = {
#define FLAG(id, ...) {.name = __VA_ARGS__},
#define SETTING(id, ...) {.is_setting = true, .name = __VA_ARGS__},
#include "flags/flags.def"
};

static bool is_listed(const flag *list, flag which)
{
    for (; list && *list != FLAG_COUNT; list++)
        if (*list == which)
            return true;
    return false;
}

bool takes_flag(const command *cmd, flag which)
{
    return is_listed(cmd->flags, which) ||
           ((cmd->groups & FLAGS[which].group) && !is_listed(cmd->except, which));
}

static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && !strchr("0123456789.", word[1]);
}

static flag find_flag(const char *word, size_t length)
{
    for (flag f = 0; f < FLAG_COUNT; f++) {
        const char *name = FLAGS[f].name;
        if ((FLAGS[f].alias && strcmp(word, FLAGS[f].alias) == 0) ||
            (word[1] == '-' && strlen(name) == length - 2 &&
             strncmp(word + 2, name, length - 2) == 0))
            return f;
    }
    return FLAG_COUNT;
}

static int refuse_flag(const command *cmd, const char *word, size_t length)
{
    const char *bare = word + strspn(word, "-");
    size_t longest = 2;
    const char *meant = NULL;
    for (flag f = 0; f < FLAG_COUNT; f++) {
        size_t shared = 0;
        while (bare[shared] && bare[shared] == FLAGS[f].name[shared])
            shared++;
        if (shared > longest && takes_flag(cmd, f)) {
            longest = shared;
            meant = FLAGS[f].name;
        }
    }
    if (meant)
        return usage_error("%s has no flag %.*s; did you mean --%s?", cmd->name, (int)length, word,
                           meant);
    return usage_error("%s has no flag %.*s; see tntsolve %s --help", cmd->name, (int)length, word,
                       cmd->name);
}

static bool takes_a_name(const flag_description *known)
{
    return strncmp(known->value, "FILE", 4) == 0 || strcmp(known->value, "NAME") == 0;
}

/* Takes the flag at `**words`, and its value. */
static int take_flag(const command *cmd, char *const **words, arguments *args)
{
    char *word = **words;
    size_t length = strcspn(word, "=");
    flag f = find_flag(word, length);
    if (f == FLAG_COUNT || (f != FLAG_HELP && !takes_flag(cmd, f)))
        return refuse_flag(cmd, word, length);
    const flag_description *known = &FLAGS[f];
    if (args->values[f] && known->value)
        return usage_error("--%s is given twice; keep one", known->name);
    char *value = word[length] ? word + length + 1 : NULL;
    if (value && !known->value)
        return usage_error("--%s takes no value", known->name);
    if (!value && known->value && (*words)[1] && strncmp((*words)[1], "--", 2) != 0)
        value = *++*words;
    if (known->value && (!value || !*value))
        return usage_error("--%s needs a value: --%s %s", known->name, known->name, known->value);
    if (value && !takes_a_name(known))
        tnt_text_narrow(value);
    args->values[f] = value ? value : "";
    return EXIT_DONE;
}

/* In "--target 300 64 120" the later numbers look like files. */
static int check_for_split_coordinates(const char *word, const char *previous_flag)
{
    const flag_description *known = &FLAGS[find_flag(previous_flag, strcspn(previous_flag, "="))];
    bool takes_coordinates =
        known->is_setting && known->value && strcmp(known->value, "X,Y,Z") == 0;
    cell_text plain = formatted("%s", word);
    tnt_text_narrow(plain.text);
    if (!takes_coordinates || strcmp(word, "-") == 0 ||
        plain.text[strspn(plain.text, "0123456789.,-~")])
        return EXIT_DONE;
    return usage_error("%s takes its coordinates as one argument: 300,64,120 or \"300 64 120\"",
                       previous_flag);
}

/* FLAG_COUNT if there is none. */
static flag missing_flag(spec_need needs, const char *const *values)
{
    bool has_time = values[FLAG_REPEATERS] || values[FLAG_TICKS] || values[FLAG_DELAY];
    if (needs == WHOLE_DESIGN && !values[FLAG_COUNT_OF_CHARGES])
        return FLAG_COUNT_OF_CHARGES;
    if (needs != ANY_SPEC && !values[FLAG_OFFSET])
        return FLAG_OFFSET;
    return needs == WHOLE_DESIGN && !has_time ? FLAG_TICKS : FLAG_COUNT;
}

static int settle_files(const command *cmd, arguments *args)
{
    if (args->file_count < cmd->least_files)
        return usage_error("a file is missing; the usage is: tntsolve %s %s [FLAGS]", cmd->name,
                           cmd->files);
    if (cmd->takes_list && args->file_count == 1 && !args->values[FLAG_AREA]) {
        args->files[1] = args->files[0];
        args->files[0] = NULL;
    }
    flag missing = args->files[0] ? FLAG_COUNT : missing_flag(cmd->needs, args->values);
    if (missing == FLAG_COUNT)
        return EXIT_DONE;
    return usage_error("a file is missing, or else --%s: a cannon can be given as flags, like "
                       "--count 20 --offset 1.5,1,0 --repeaters 4,4,3",
                       FLAGS[missing].name);
}

int parse_arguments(const command *cmd, char *const *words, arguments *args)
{
    *args = (arguments){0};
    const char *previous_flag = NULL;
    for (char *const *word = words; *word && strcmp(*word, "--") != 0; word++)
        if (strcmp(*word, "--json") == 0)
            report_in_json();
    for (bool flags_ended = false; *words; words++) {
        if (!flags_ended && strcmp(*words, "--") == 0) {
            flags_ended = true;
        } else if (!flags_ended && is_flag(*words)) {
            previous_flag = *words;
            CHECK(take_flag(cmd, &words, args));
        } else {
            if (previous_flag)
                CHECK(check_for_split_coordinates(*words, previous_flag));
            if (args->file_count == cmd->most_files)
                return usage_error("unexpected \"%s\"; the usage is: tntsolve %s %s [FLAGS]",
                                   *words, cmd->name, cmd->files);
            args->files[args->file_count++] = *words;
        }
    }
    if (args->values[FLAG_TICKS] && args->values[FLAG_DELAY])
        return usage_error("--ticks and --delay set the same thing; keep one");
    if (args->values[FLAG_REPEATERS] && (args->values[FLAG_TICKS] || args->values[FLAG_DELAY]))
        return usage_error("--repeaters and --%s set the same thing; keep one",
                           FLAGS[args->values[FLAG_TICKS] ? FLAG_TICKS : FLAG_DELAY].name);
    if (args->values[FLAG_CSV] && args->values[FLAG_JSON])
        return usage_error("--csv and --json cannot be used together; keep one");
    return args->values[FLAG_HELP] ? EXIT_DONE : settle_files(cmd, args);
}
