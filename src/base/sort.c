#include "base/sort.h"

#include <stdlib.h>

static int by_value(const void *a, const void *b)
{
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

void tnt_sort_doubles(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_value);
}
