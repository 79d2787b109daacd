/* cmocka, with assertions for doubles that fail on NaN. Its own narrow to float. */
#ifndef TEST_CHECKS_H
#define TEST_CHECKS_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static inline void check_near(double actual, double expected, double tolerance, const char *what,
                              const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.17g, not %.17g within %g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_same(actual, expected) assert_near(actual, expected, 0)

#define TEST(name) static void name(__attribute__((unused)) void **state)

#endif
