/* Doubles to and from text, the same in every locale. */
#ifndef TNT_NUMBER_H
#define TNT_NUMBER_H

#include <tntsolve/tntsolve.h>

/* Returned by value so that `tnt_number(x).text` can stand in an argument list. */
typedef struct {
    char text[TNT_NUMBER_SIZE];
} number_text;

number_text tnt_number(double value);

/* For people: four significant digits, or the whole part if that is longer, as in "1,980". */
number_text tnt_number_brief(double value);

/* At most this many decimals, from 0 to 22. */
number_text tnt_number_rounded(double value, int decimals);

/* At most nine decimals, without trailing zeros. Returns the length. */
size_t tnt_number_format_fixed(double value, char text[TNT_NUMBER_SIZE]);

/* Reads all of [text, text + length) as a finite decimal number with an optional exponent. */
bool tnt_number_parse(const char *text, size_t length, double *value);

#endif
