/* Numbers of everyday size that are not whole, written quickly: most of the cost of a long list. */
#ifndef TNT_FRACTION_H
#define TNT_FRACTION_H

#include <tntsolve/tntsolve.h>

#if defined __SIZEOF_INT128__ && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define HAS_QUICK_FRACTIONS

/* The sizes for which 128 bits are exact. */
#define QUICK_FRACTIONS_FROM 0x1p-50
#define QUICK_FRACTIONS_BELOW 0x1p46

/* As tnt_number_format, for a value of such a size that is not whole. */
size_t tnt_fraction_format(double value, char text[TNT_NUMBER_SIZE]);
#endif

#endif
