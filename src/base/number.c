#include "base/number.h"

#include "base/fraction.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_DIGITS = 15, EXACT_POWERS = 23, MAX_DIGITS = 400 };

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
    if (count <= EXACT_DIGITS && labs(exponent) < EXACT_POWERS) {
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

/* Nearly every number: a few digits, and perhaps a point among them. */
static bool parse_short(const char *at, const char *end, double *size)
{
    const char *first = at;
    int64_t whole = 0;
    if (end - at > EXACT_DIGITS)
        return false;
    for (; at < end && is_digit(*at); at++)
        whole = whole * 10 + (*at - '0');
    if (at == first || (at < end && *at++ != '.'))
        return false;
    double scale = 1;
    for (; at < end && is_digit(*at); at++) {
        whole = whole * 10 + (*at - '0');
        scale *= 10;
    }
    *size = (double)whole / scale;
    return at == end;
}

static bool parse_any(const char *at, const char *end, double *size)
{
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
    *size = digits_to_double(digits, count, exponent);
    return true;
}

bool tnt_number_parse(const char *text, size_t length, double *value)
{
    const char *end = text + length;
    bool negative = length > 0 && *text == '-';
    const char *at = text + (negative || (length > 0 && *text == '+'));
    double size = 0;
    if (!parse_short(at, end, &size) && !parse_any(at, end, &size))
        return false;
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

static decimal without_trailing_zeros(decimal n)
{
    if (n.digits == 0)
        return (decimal){0, 0};
    while (n.exponent <= -4 && n.digits % 10000 == 0)
        n = (decimal){n.digits / 10000, n.exponent + 4};
    while (n.exponent != 0 && n.digits % 10 == 0)
        n = (decimal){n.digits / 10, n.exponent + 1};
    return n;
}

/* Writes backwards from `end`, and returns where the digits start. */
static char *write_digits(uint64_t value, char *end)
{
    do {
        *--end = (char)('0' + value % 10);
        value /= 10;
    } while (value != 0);
    return end;
}

static size_t write_whole(int64_t value, char *text)
{
    uint64_t size = (uint64_t)(value < 0 ? -value : value);
    size_t length = value < 0 ? 2 : 1;
    for (uint64_t next = 10; next <= size; next *= 10)
        length++;
    text[0] = '-';
    text[length] = '\0';
    write_digits(size, text + length);
    return length;
}

static size_t write_decimal(bool negative, decimal number, char *text)
{
    number = without_trailing_zeros(number);
    char spare[TNT_NUMBER_SIZE] = {0};
    char *end = spare + sizeof spare;
    char *first = write_digits(number.digits, end);
    int whole_digits = (int)(end - first) + number.exponent;
    bool scientific = number.exponent > 0 || whole_digits < -8;
    int before_point = scientific ? 1 : whole_digits;
    for (; before_point < 1; before_point++)
        *--first = '0';

    char *at = text;
    if (negative && number.digits != 0)
        *at++ = '-';
    for (; before_point > 0; before_point--)
        *at++ = *first++;
    if (first < end) {
        *at++ = '.';
        memcpy(at, first, (size_t)(end - first));
        at += end - first;
    }
    if (scientific) {
        *at++ = 'e';
        if (whole_digits < 1)
            *at++ = '-';
        for (first = write_digits((uint64_t)abs(whole_digits - 1), end); first < end;)
            *at++ = *first++;
    }
    *at = '\0';
    return (size_t)(at - text);
}

size_t tnt_number_format(double value, char text[TNT_NUMBER_SIZE])
{
#ifdef HAS_QUICK_FRACTIONS
    if (is_quick_fraction(value))
        return tnt_fraction_format(value, text);
#endif
    double size = fabs(value);
    if (size < 1e15 && value == (double)(int64_t)value)
        return write_whole((int64_t)value, text);
    if (!isfinite(value))
        return (size_t)snprintf(text, TNT_NUMBER_SIZE, "%g", value);
    return write_decimal(value < 0, decimal_by_printf(size), text);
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

number_text tnt_number_rounded(double value, int decimals)
{
    return tnt_number(round(value * POWER_OF_TEN[decimals]) / POWER_OF_TEN[decimals]);
}

number_text tnt_number_brief(double value)
{
    double size = fabs(value);
    if (!(size < 1e15))
        return tnt_number(value);
    int places = 0;
    while (places < EXACT_POWERS - 1 && size * POWER_OF_TEN[places] < 1000)
        places++;
    number_text plain = tnt_number_rounded(value, places);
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
