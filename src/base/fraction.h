/* Numbers of everyday size that are not whole, written quickly: most of the cost of a long list. */
#ifndef TNT_FRACTION_H
#define TNT_FRACTION_H

#include <tntsolve/tntsolve.h>

#include <math.h>

#if defined __SIZEOF_INT128__ && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define HAS_QUICK_FRACTIONS

/* Between these sizes, 128 bits are exact. */
static inline bool is_quick_fraction(double value)
{
    return fabs(value) >= 0x1p-50 && fabs(value) < 0x1p46 && value != (double)(int64_t)value;
}

/* As tnt_number_format, for a quick fraction. */
size_t tnt_fraction_format(double value, char text[TNT_NUMBER_SIZE]);

/* Three of them, as "a, b, c", not terminated. `text` has room for three numbers and their commas.
 */
size_t tnt_fraction_format_three(const double values[3], char *text);
#endif

#endif
