/* What must hold of all that the library gives back, whatever it was given. */
#ifndef FUZZ_PROMISES_H
#define FUZZ_PROMISES_H

#include "input.h"

/* Whether a call succeeded. If not, it must have blamed the input, in a well-formed message. */
bool accepted(tnt_status status, const tnt_message *error);

void check_utf8(const char *text);

/* These free their texts. */
void check_json(char *text);
void check_svg(char *text);
void check_same(char *one, char *other, const char *what);

/* The spec, saved with `shot` unless that is NULL, and read back. Free the result. */
tnt_spec *saved_and_read(const tnt_spec *spec, const tnt_shot *shot);

#endif
