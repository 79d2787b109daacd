#ifndef TNT_SORT_H
#define TNT_SORT_H

#include <stddef.h>

/* Ascending. None may be NaN. */
void tnt_sort_doubles(double *values, size_t count);

#endif
