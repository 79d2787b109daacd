/* The commands, one to a file. meson.build lists them. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "command_names.h"
#include "files/files.h"
#include "show/show.h"

#define DECLARE_COMMAND(name) extern const command name##_COMMAND;
FOR_EACH_COMMAND(DECLARE_COMMAND)

/* answer.c: what the commands share. Each returns an exit code. */

typedef struct {
    const double *height; /* For the longest shot that ends there; NULL for the spec's target. */
    void (*show)(const tnt_result *result, const tnt_spec *spec);
    int (*plot)(const arguments *args, const tnt_spec *spec, const tnt_shot *best);
} question;

/* Searches, with progress, and gives the result as --json, --save and --plot ask. */
int answer_question(const arguments *args, const tnt_spec *spec, question asked);

/* Likewise for a flight, which it frees. `design` is NULL for a scene. */
int answer_with_flight(const arguments *args, const tnt_spec *design, tnt_flight *flight);

#endif
