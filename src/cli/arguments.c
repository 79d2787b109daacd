/* getopt_long would take "-12,64,3" for flags, and accept abbreviations that a later flag breaks.
 */
#include "arguments.h"

#include "columns.h"
#include "complain.h"
#include "language.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const flag_description FLAGS[FLAG_COUNT] = {
    [FLAG_GAME] = {"game", "VERSION", N_("Java Edition release, such as 1.20.1")},
    [FLAG_DIMENSION] = {"dimension", "NAME",
                        N_("overworld, the_nether or the_end; a list keeps only its rows")},
    [FLAG_ENCODING] = {"encoding", "NAME", N_("of the text files read, such as GBK or CP1251")},
    [FLAG_FROM] = {"from", "X,Y,Z",
                   N_("the projectile's feet; a spec's whole cannon moves with them")},
    [FLAG_SITE] = {"site", "X,Y,Z", N_("build a mount: the cell that holds the projectile's feet")},
    [FLAG_BLOCKS] = {"blocks", "SET", N_("what a mount is made of: common (the default) or all")},
    [FLAG_WITHOUT] = {"without", "LIST",
                      N_("blocks not to use in a mount, such as chain,oak_fence")},
    [FLAG_TARGET] = {"target", "X,Y,Z", N_("where to land; X,Z is any height, ~100 is relative")},
    [FLAG_CENTRE] = {"centre", NULL, N_("coordinates name blocks: take the middle")},
    [FLAG_VARY] = {"vary", "LIST", N_("change only these: count, ticks, offset, mount")},
    [FLAG_TICKS] = {"ticks", "T", N_("flight time: 41, 21..71, or 21..71:2 for every other")},
    [FLAG_DELAY] = {"delay", "D", N_("the same as an ignition delay in game ticks, T - 1")},
    [FLAG_MAX_CHARGES] = {"max-charges", "N", N_("the most charges in all")},
    [FLAG_TOLERANCE] = {"tolerance", "BLOCKS", N_("the largest miss that is a hit (0.5)")},
    [FLAG_MINIMIZE] = {"minimize", "WHAT", N_("charges (the default), miss, ticks or changes")},
    [FLAG_FLOOR] = {"floor", "Y", N_("the projectile must stay above this height")},
    [FLAG_CEILING] = {"ceiling", "Y", N_("the projectile must stay below this height")},
    [FLAG_GROUND] = {"ground", "Y", N_("level ground, on which the projectile lands and slides")},
    [FLAG_LOOSE] = {"loose", "AXES", N_("x, z or x,z: where no wall holds any of the TNT")},
    [FLAG_SHOTS] = {"shots", "N",
                    N_("fire N times with random priming kicks, and give the spread")},
    [FLAG_SEED] = {"seed", "S", N_("which kicks (1)")},
    [FLAG_TOP] = {"top", "K", N_("how many designs to list (5)")},
    [FLAG_WORK_LIMIT] = {"work-limit", "STEPS",
                         N_("search effort for a target (4e8, a few seconds)")},
    [FLAG_SAVE] = {"save", "FILE", N_("write the answer as a spec, with its limits kept")},
    [FLAG_PLOT] = {"plot", "FILE", N_("draw the answer too, as SVG")},
    [FLAG_THREADS] = {"threads", "N", N_("how many threads to use (one for each core)")},
    [FLAG_CANNON] = {"cannon", "NAME", N_("which cannon, if the file holds several")},
    [FLAG_SHOT] = {"shot", "N", N_("which shot, if the log holds several")},
    [FLAG_VELOCITY] = {"velocity", "X,Y,Z",
                       N_("the projectile's own, as the charges explode (0,0,0)")},
    [FLAG_HEIGHT] = {"height", "Y", N_("the height at which the shot ends")},
    [FLAG_SENSITIVITY] = {"sensitivity", NULL, N_("show how far small changes move the landing")},
    [FLAG_CSV] = {"csv", NULL, N_("write CSV, for a spreadsheet")},
    [FLAG_AS] = {"as", "KIND", N_("scene, commands, datapack, schem or litematic")},
    [FLAG_OUTPUT] = {"output", "FILE", N_("or -o: write here instead of to standard output")},
    [FLAG_JSON] = {"json", NULL, N_("write JSON, for programs")},
    [FLAG_HELP] = {"help", NULL, N_("show this help")},
};

static bool is_flag(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && !strchr("0123456789.", word[1]);
}

static flag find_flag(const char *word, size_t length)
{
    static const struct {
        const char *word;
        flag means;
    } ALIASES[] = {{"-h", FLAG_HELP}, {"-o", FLAG_OUTPUT}, {"--center", FLAG_CENTRE}};
    for (size_t i = 0; i < sizeof ALIASES / sizeof *ALIASES; i++)
        if (strcmp(word, ALIASES[i].word) == 0)
            return ALIASES[i].means;
    for (flag f = 0; f < FLAG_COUNT && word[1] == '-'; f++)
        if (strlen(FLAGS[f].name) == length - 2 &&
            strncmp(word + 2, FLAGS[f].name, length - 2) == 0)
            return f;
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
        if (shared > longest && (cmd->flags & FLAG_BIT(f))) {
            longest = shared;
            meant = FLAGS[f].name;
        }
    }
    if (meant)
        return complain_usage("%s has no flag %.*s; did you mean --%s?", cmd->name, (int)length,
                              word, meant);
    return complain_usage("%s has no flag %.*s; see tntsolve %s --help", cmd->name, (int)length,
                          word, cmd->name);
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
    if (f == FLAG_COUNT || !((cmd->flags | FLAG_BIT(FLAG_HELP)) & FLAG_BIT(f)))
        return refuse_flag(cmd, word, length);
    const flag_description *known = &FLAGS[f];
    if (args->values[f] && known->value)
        return complain_usage("--%s is given twice; keep one", known->name);
    char *value = word[length] ? word + length + 1 : NULL;
    if (value && !known->value)
        return complain_usage("--%s takes no value", known->name);
    if (!value && known->value && (*words)[1] && strncmp((*words)[1], "--", 2) != 0)
        value = *++*words;
    if (known->value && (!value || !*value))
        return complain_usage("--%s needs a value: --%s %s", known->name, known->name,
                              known->value);
    if (value && !takes_a_name(known))
        tnt_text_narrow(value);
    args->values[f] = value ? value : "";
    return EXIT_DONE;
}

/* In "--target 300 64 120" the later numbers look like files. */
static int check_for_split_coordinates(const char *word, const char *previous_flag)
{
    bool takes_coordinates = previous_flag && (strncmp(previous_flag, "--target", 8) == 0 ||
                                               strncmp(previous_flag, "--from", 6) == 0 ||
                                               strncmp(previous_flag, "--site", 6) == 0);
    cell_text plain = formatted("%s", word);
    tnt_text_narrow(plain.text);
    if (!takes_coordinates || strcmp(word, "-") == 0 ||
        plain.text[strspn(plain.text, "0123456789.,-~")])
        return EXIT_DONE;
    return complain_usage("%s takes its coordinates as one argument: 300,64,120 or \"300 64 120\"",
                          previous_flag);
}

int parse_arguments(const command *cmd, char *const *words, arguments *args)
{
    *args = (arguments){0};
    const char *previous_flag = NULL;
    for (char *const *word = words; *word && strcmp(*word, "--") != 0; word++)
        if (strcmp(*word, "--json") == 0)
            complain_in_json();
    for (bool flags_ended = false; *words; words++) {
        if (!flags_ended && strcmp(*words, "--") == 0) {
            flags_ended = true;
        } else if (!flags_ended && is_flag(*words)) {
            previous_flag = *words;
            CHECK(take_flag(cmd, &words, args));
        } else {
            CHECK(check_for_split_coordinates(*words, previous_flag));
            if (args->file_count == cmd->most_files)
                return complain_usage("unexpected \"%s\"; the usage is: tntsolve %s %s [FLAGS]",
                                      *words, cmd->name, cmd->files);
            args->files[args->file_count++] = *words;
        }
    }
    if (args->values[FLAG_TICKS] && args->values[FLAG_DELAY])
        return complain_usage("--ticks and --delay set the same thing; keep one");
    if (args->file_count < cmd->least_files && !args->values[FLAG_HELP])
        return complain_usage("a file is missing; the usage is: tntsolve %s %s [FLAGS]", cmd->name,
                              cmd->files);
    return EXIT_DONE;
}

int whole_flag(const arguments *args, flag which, uint64_t least, uint64_t most, uint64_t *value)
{
    const char *text = args->values[which];
    if (!text)
        return EXIT_DONE;
    char *end = NULL;
    double number = strtod(text, &end);
    if (*end || number != floor(number) || !(number >= (double)least && number <= (double)most))
        return complain_usage("--%s must be a whole number from %s to %s, not \"%s\"",
                              FLAGS[which].name, whole((int64_t)least).text,
                              whole((int64_t)most).text, text);
    *value = (uint64_t)number;
    return EXIT_DONE;
}
