/* What GSL's configure script would find on any C99 system. */
#include <math.h>
#include <stdlib.h>

#define HAVE_INLINE 1
#define HAVE_IEEE_COMPARISONS 1
#define HAVE_DECL_ISFINITE 1
#define HAVE_DECL_ISINF 1
#define HAVE_DECL_ISNAN 1
#define GSL_DISABLE_DEPRECATED 1
#define GSL_RANGE_CHECK 0
#define GSL_COERCE_DBL(x) (x)
#define RETURN_IF_NULL(x)                                                                          \
    if (!(x))                                                                                      \
        return;
