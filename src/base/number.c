#include "base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_POWERS = 23, MAX_DIGITS = 400 };

static const double POWER_OF_TEN[EXACT_POWERS] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* The number digits * 10^exponent. */
typedef struct {
    uint64_t digits;
    int exponent;
} decimal;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* strtod wants the locale's decimal point, so it is given digits and an exponent alone. */
static double digits_to_double(char *digits, size_t count, long exponent)
{
    if (count <= 15 && labs(exponent) < EXACT_POWERS) {
        int64_t whole = 0;
        for (size_t i = 0; i < count; i++)
            whole = whole * 10 + (digits[i] - '0');
        /* Both operands are exact, so the one rounding is the right one. */
        return exponent < 0 ? (double)whole / POWER_OF_TEN[-exponent]
                            : (double)whole * POWER_OF_TEN[exponent];
    }
    snprintf(digits + count, TNT_NUMBER_SIZE, "e%ld", exponent);
    return strtod(digits, NULL);
}

static bool parse_exponent(const char *at, const char *end, long *exponent)
{
    if (*at != 'e' && *at != 'E')
        return false;
    bool negative = ++at < end && *at == '-';
    if (at < end && (*at == '-' || *at == '+'))
        at++;
    long size = 0;
    const char *first = at;
    for (; at < end && is_digit(*at); at++)
        size = size < 100000 ? size * 10 + (*at - '0') : size;
    *exponent += negative ? -size : size;
    return at == end && at > first;
}

bool tnt_number_parse(const char *text, size_t length, double *value)
{
    const char *at = text;
    const char *end = text + length;
    bool negative = at < end && *at == '-';
    if (at < end && (*at == '-' || *at == '+'))
        at++;

    char digits[MAX_DIGITS + TNT_NUMBER_SIZE];
    size_t count = 0;
    long exponent = 0;
    bool past_point = false;
    for (; at < end && count < MAX_DIGITS; at++) {
        if (is_digit(*at)) {
            digits[count++] = *at;
            exponent -= past_point;
        } else if (*at == '.' && !past_point) {
            past_point = true;
        } else {
            break;
        }
    }
    if (count == 0 || (at < end && !parse_exponent(at, end, &exponent)))
        return false;
    double size = digits_to_double(digits, count, exponent);
    *value = negative ? -size : size;
    return isfinite(size);
}

static decimal decimal_by_printf(double size)
{
    decimal result = {0, 0};
    for (int precision = 14; precision <= 16; precision++) {
        char printed[64];
        char digits[2 * TNT_NUMBER_SIZE];
        size_t count = 0;
        snprintf(printed, sizeof printed, "%.*e", precision, size);
        const char *at = printed;
        result.digits = 0;
        for (; *at && *at != 'e'; at++) {
            if (is_digit(*at)) {
                digits[count++] = *at;
                result.digits = result.digits * 10 + (uint64_t)(*at - '0');
            }
        }
        result.exponent = *at ? (int)strtol(at + 1, NULL, 10) - precision : 0;
        if (digits_to_double(digits, count, result.exponent) == size)
            break;
    }
    return result;
}

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 uint128;

/* For sizes from 1e-5 to 1e14, where mantissa * 10^places fits in 128 bits: exact, and many times
 * faster than printf. Tries 15, 16 and 17 digits, and keeps the first within half a step. */
static decimal decimal_by_integers(double size)
{
    int binary_exponent = 0;
    uint64_t mantissa = (uint64_t)(frexp(size, &binary_exponent) * 0x1p53);
    int shift = 53 - binary_exponent;
    int places = 0;
    uint128 scale = 1;
    for (; size * POWER_OF_TEN[places] < 1e14; places++)
        scale *= 10;
    /* Below a power of two the doubles are twice as close. */
    int closeness = mantissa == (uint64_t)1 << 52 ? 2 : 1;
    for (int last = places + 2;; places++, scale *= 10) {
        uint128 exact = mantissa * scale;
        uint128 digits = (exact + ((uint128)1 << (shift - 1))) >> shift;
        uint128 rounded = digits << shift;
        uint128 error = rounded > exact ? rounded - exact : exact - rounded;
        if (error << closeness < scale || places == last)
            return (decimal){(uint64_t)digits, -places};
    }
}
#endif

static decimal to_decimal(double size)
{
    if (size < 1e15 && size == (double)(int64_t)size)
        return (decimal){(uint64_t)size, 0};
#ifdef __SIZEOF_INT128__
    if (size >= 1e-5 && size < 1e14)
        return decimal_by_integers(size);
#endif
    return decimal_by_printf(size);
}

static size_t write_decimal(bool negative, decimal number, char *text)
{
    while (number.exponent != 0 && number.digits % 10 == 0) {
        number.exponent = number.digits ? number.exponent + 1 : 0;
        number.digits /= 10;
    }
    char *at = text;
    if (negative && number.digits != 0)
        *at++ = '-';
    char reversed[20];
    int count = 0;
    do {
        reversed[count++] = (char)('0' + number.digits % 10);
        number.digits /= 10;
    } while (number.digits != 0);

    int whole_digits = count + number.exponent;
    bool scientific = number.exponent > 0 || whole_digits < -8;
    int point_after = scientific ? 1 : whole_digits;
    if (point_after <= 0) {
        memcpy(at, "0.00000000", (size_t)(2 - point_after));
        at += 2 - point_after;
    }
    for (int i = 1; i <= count; i++) {
        *at++ = reversed[count - i];
        if (i == point_after && i < count)
            *at++ = '.';
    }
    *at = '\0';
    if (scientific)
        at += snprintf(at, 8, "e%d", (whole_digits - 1) % 1000);
    return (size_t)(at - text);
}

size_t tnt_number_format(double value, char text[TNT_NUMBER_SIZE])
{
    if (!isfinite(value))
        return (size_t)snprintf(text, TNT_NUMBER_SIZE, "%g", value);
    return write_decimal(value < 0, to_decimal(fabs(value)), text);
}

size_t tnt_number_format_fixed(double value, char text[TNT_NUMBER_SIZE])
{
    double size = fabs(value);
    if (!(size < 1e9))
        return tnt_number_format(value, text);
    int64_t whole = (int64_t)size;
    int64_t billionths = (int64_t)llround((size - (double)whole) * 1e9);
    decimal number = billionths ? (decimal){(uint64_t)(whole * 1000000000 + billionths), -9}
                                : (decimal){(uint64_t)whole, 0};
    return write_decimal(value < 0, number, text);
}

number_text tnt_number(double value)
{
    number_text result;
    tnt_number_format(value, result.text);
    return result;
}

number_text tnt_number_brief(double value)
{
    double size = fabs(value);
    if (!(size < 1e15))
        return tnt_number(value);
    int places = 0;
    while (places < EXACT_POWERS - 1 && size * POWER_OF_TEN[places] < 1000)
        places++;
    number_text plain = tnt_number(round(value * POWER_OF_TEN[places]) / POWER_OF_TEN[places]);
    if (places > 0)
        return plain;

    number_text grouped = {{0}};
    size_t length = strlen(plain.text);
    for (size_t from = 0, to = 0; from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0 && is_digit(plain.text[from - 1]))
            grouped.text[to++] = ',';
        grouped.text[to++] = plain.text[from];
    }
    return grouped;
}
