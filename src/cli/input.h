/* Files in, and the flags that override them. Each function returns an exit code. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "arguments.h"

#include <stdio.h>

/* "-" is standard input. */
int open_input(const char *path, FILE **file);
void close_input(FILE *file);

/* Runs `job` on the first file's bytes, of which it reads one more than the library accepts. */
int with_file(const arguments *args,
              int (*job)(const arguments *args, const char *text, size_t length));

int apply_spec_flags(const arguments *args, tnt_spec *spec);

/* Runs `job` on the first file, or else the default spec, with the flags applied. */
int with_spec(const arguments *args, int (*job)(const arguments *args, const tnt_spec *spec));

/* Refuses an -o, or without one a standard output, that is one of the input files. */
int check_output_is_no_input(const arguments *args);

/* The options that --top, --work-limit and --sensitivity ask for. */
int load_options(const arguments *args, tnt_options *options);

/* Given a range, a command that searches nothing would fire the T that the design had before. */
int check_one_flight_time(const arguments *args);

#endif
