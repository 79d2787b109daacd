/* The input is a command's words, one to a line, perhaps after a spec. No file is opened. */
#include "exercise.h"

#include "flags/flags.h"

#include <stdlib.h>

enum { MAX_WORDS = 64 };

static const flag EVERY_FLAG[] = {
#define FLAG(id, ...) FLAG_##id,
#define SETTING FLAG
#include "flags/flags.def"
    FLAG_COUNT};

static const command ANY_COMMAND = {
    .name = "any", .files = "[FILES]", .most_files = MAX_FILES, .flags = EVERY_FLAG};

/* Returns whether every setting was taken. */
static bool set_each(const arguments *args, tnt_spec *spec)
{
    bool all_taken = true;
    for (flag f = 0; f < FLAG_COUNT; f++) {
        if (!(FLAGS[f].is_setting || f == FLAG_MIRROR || f == FLAG_TURN) || !args->values[f])
            continue;
        tnt_message error;
        char *before = tnt_spec_json(spec, NULL);
        if (accepted(tnt_spec_set(spec, FLAGS[f].name, args->values[f], &error), &error)) {
            tnt_text_free(before);
        } else {
            check_same(before, tnt_spec_json(spec, NULL), "a refused setting changes the spec");
            all_taken = false;
        }
    }
    return all_taken;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    portion line = {(const char *)data, size};
    portion text = take_preamble(&line, "{}");
    char *words[MAX_WORDS + 1] = {NULL};
    char *copy = split_lines(line, words, MAX_WORDS);
    arguments args;
    tnt_options options;
    tnt_spec *spec = NULL;
    tnt_message error;
    if (parse_arguments(&ANY_COMMAND, words, &args) == EXIT_DONE &&
        load_options(&args, &options) == EXIT_DONE &&
        accepted(tnt_spec_parse(text.at, text.length, &spec, &error), &error) &&
        set_each(&args, spec))
        exercise_spec(spec);
    tnt_spec_free(spec);
    free(copy);
    return 0;
}
