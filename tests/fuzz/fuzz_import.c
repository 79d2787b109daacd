/* The input is a log or a peer's config, perhaps after a line for each option. It must read the
 * same whole and in pieces. */
#include "exercise.h"

#include <stdlib.h>

enum { GAME, CANNON, FROM, VELOCITY, SHOT, CHARGES_SUFFICE, OPTION_COUNT };

static tnt_import_options options_from(char *lines[OPTION_COUNT])
{
    for (int i = 0; i < OPTION_COUNT; i++)
        if (lines[i] && !*lines[i])
            lines[i] = NULL;
    tnt_import_options options = TNT_IMPORT_OPTIONS_DEFAULT;
    options.game = lines[GAME];
    options.cannon = lines[CANNON];
    options.from = lines[FROM];
    options.velocity = lines[VELOCITY];
    options.shot = lines[SHOT] ? strtoul(lines[SHOT], NULL, 10) : 0;
    options.charges_suffice = lines[CHARGES_SUFFICE] != NULL;
    return options;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    portion file = {(const char *)data, size};
    char *lines[OPTION_COUNT] = {NULL};
    char *copy = split_lines(take_preamble(&file, "1.21.4"), lines, OPTION_COUNT);
    tnt_import_options options = options_from(lines);
    tnt_spec *specs[2] = {NULL, NULL};
    char *outcomes[2];
    for (int i = 0; i < 2; i++) {
        source from = {file, i == 1};
        tnt_message error;
        outcomes[i] =
            accepted(tnt_spec_import(read_source, &from, &options, &specs[i], &error), &error)
                ? tnt_spec_json(specs[i], NULL)
                : tnt_message_json(&error, NULL);
    }
    check_same(outcomes[0], outcomes[1], "the file reads differently in pieces");
    if (specs[0])
        exercise_spec(specs[0]);
    tnt_spec_free(specs[0]);
    tnt_spec_free(specs[1]);
    free(copy);
    return 0;
}
