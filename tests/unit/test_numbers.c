/* Numbers to and from text, against the C library. */
#include "checks.h"
#include "random.h"

#include "base/number.h"

#include <stdio.h>
#include <string.h>

static double random_double(rng *r)
{
    if (chance(r, 0.1))
        return ldexp(1, between(r, -60, 60));
    if (chance(r, 0.2))
        return between(r, -1000000, 1000000) / pow(10, between(r, 0, 9));
    if (chance(r, 0.1))
        return nextafter(pow(10, between(r, -17, 16)), between(r, 0, 1) * 1e300);
    return ldexp(uniform(r, -1, 1), chance(r, 0.8) ? between(r, -55, 50) : between(r, -1070, 1020));
}

TEST(numbers_read_back_exactly)
{
    rng r = {1};
    for (int i = 0; i < scaled(200000); i++) {
        double value = random_double(&r);
        double read = 0;
        number_text written = tnt_number(value);
        assert_same(strtod(written.text, NULL), value);
        assert_true(tnt_number_parse(written.text, strlen(written.text), &read));
        assert_same(read, value);
    }
}

static int significant_digits(const char *text)
{
    int count = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++)
        count += *text != '.';
    return count;
}

TEST(fractions_have_no_digit_to_spare)
{
    rng r = {3};
    for (int i = 0; i < scaled(50000); i++) {
        double value = random_double(&r);
        int digits = significant_digits(tnt_number(value).text);
        /* Powers of two and the tiniest sizes are written with a margin. */
        if (value == floor(value) || digits == 1 || fabs(frexp(value, &(int){0})) == 0.5 ||
            !isnormal(value))
            continue;
        char shorter[2 * TNT_NUMBER_SIZE];
        snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
        assert_true(strtod(shorter, NULL) != value);
    }
}

TEST(fixed_numbers_are_right_to_nine_places)
{
    rng r = {2};
    for (int i = 0; i < scaled(100000); i++) {
        double value = random_double(&r);
        char text[TNT_NUMBER_SIZE];
        tnt_number_format_fixed(value, text);
        assert_near(strtod(text, NULL), value, 5.000001e-10 + fabs(value) * 2e-16);
    }
}

TEST(numbers_are_written_plainly)
{
    assert_string_equal(tnt_number(0.1 + 0.2).text, "0.30000000000000004");
    assert_string_equal(tnt_number(0.3).text, "0.3");
    assert_string_equal(tnt_number(-0.0).text, "0");
    assert_string_equal(tnt_number(-1200).text, "-1200");
    assert_string_equal(tnt_number(1e-7).text, "0.0000001");
    assert_string_equal(tnt_number(2.5e-13).text, "2.5e-13");
    assert_string_equal(tnt_number_brief(1980.4).text, "1,980");
    assert_string_equal(tnt_number_brief(-123456).text, "-123,456");
    assert_string_equal(tnt_number_brief(0.123456).text, "0.1235");
    assert_string_equal(tnt_number_brief(0).text, "0");
}

TEST(what_is_not_a_number_is_refused)
{
    const char *const texts[] = {"",     "-",   ".",   "1e",    "1e+", "1,5",
                                 "0x10", "nan", "inf", "1e999", "1 ",  "1.2.3"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        double value = 0;
        assert_false(tnt_number_parse(texts[i], strlen(texts[i]), &value));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(fractions_have_no_digit_to_spare),
        cmocka_unit_test(fixed_numbers_are_right_to_nine_places),
        cmocka_unit_test(numbers_are_written_plainly),
        cmocka_unit_test(what_is_not_a_number_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
