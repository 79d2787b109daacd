/* Digits are as good as random, so a branch on them is guessed wrong half the time. Hence the fixed
 * lengths, and the choices that are made by arithmetic. */
#include "base/fraction.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#ifdef HAS_QUICK_FRACTIONS
__extension__ typedef unsigned __int128 uint128;

enum { DIGITS = 17, POINT_BITS = 71, MOST_LEADING_ZEROS = 8 };

#define LEADING_BIT ((uint64_t)1 << 52)
#define ONE ((uint128)1 << POINT_BITS)
#define TEN_TO_8 UINT64_C(100000000)
#define TEN_TO_16 (TEN_TO_8 * TEN_TO_8)
#define EIGHT_ZEROS UINT64_C(0x3030303030303030)

#define FOUR_POWERS(first) (first), (first)*5, (first)*25, (first)*125
#define EIGHT_POWERS(first) FOUR_POWERS(first), FOUR_POWERS((first)*625)
#define SIXTEEN_POWERS(first) EIGHT_POWERS(first), EIGHT_POWERS((first)*390625)
static const uint128 POWER_OF_FIVE[] = {SIXTEEN_POWERS((uint128)1),
                                        SIXTEEN_POWERS((uint128)390625 * 390625)};

/* Exactly DIGITS digits, of which `whole_count` stand before the point; it may be negative. */
typedef struct {
    uint64_t digits;
    int whole_count;
} padded_decimal;

static inline padded_decimal padded(uint64_t digits, unsigned places)
{
    uint64_t padding = digits < TEN_TO_16;
    return (padded_decimal){digits * (1 + 9 * padding), DIGITS - (int)padding - (int)places};
}

/* As shortest_decimal, for a power of two or a number whose step has too many bits for that. */
static padded_decimal shortest_in_128_bits(uint64_t mantissa, unsigned binary_places,
                                           unsigned places)
{
    uint128 step = POWER_OF_FIVE[places] << (POINT_BITS + places - binary_places);
    uint128 exact = mantissa * step;

    uint64_t nearest = (uint64_t)((exact + ONE / 2) >> POINT_BITS);
    uint64_t tens = ((uint64_t)(exact >> POINT_BITS) + 5) / 10 * 10;
    /* Below a power of two the doubles are twice as close, and a further digit may be needed. */
    bool is_power_of_two = mantissa == LEADING_BIT;
    uint128 slack = (step - 1) / 2;
    if (is_power_of_two)
        slack /= 2;
    bool is_short = tens * ONE - exact + slack <= 2 * slack;
    uint64_t digits = nearest + ((tens - nearest) & -(uint64_t)is_short);
    if (is_power_of_two && digits * ONE - exact + slack > 2 * slack) {
        digits = (uint64_t)((exact * 5 + ONE / 4) >> (POINT_BITS - 1));
        places++;
    }
    return padded(digits, places);
}

/* The number is scaled so that the step to the next double is from 1 to 10. Then at most one
 * multiple of ten is within half a step, and is the shortest form; or else the nearest whole is. */
static inline padded_decimal shortest_decimal(double value)
{
    enum { POINT = 60 };
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    uint64_t mantissa = bits % LEADING_BIT + LEADING_BIT;
    unsigned binary_places = 1075 - (unsigned)(bits >> 52 & 0x7FF);
    /* 1233/4096 is log10(2). */
    unsigned places = binary_places * 1233 / 4096 + 1;
    if (binary_places - places > POINT || mantissa == LEADING_BIT)
        return shortest_in_128_bits(mantissa, binary_places, places);
    uint64_t step = (uint64_t)POWER_OF_FIVE[places] << (POINT + places - binary_places);
    uint128 exact = (uint128)(mantissa << (64 - POINT)) * step;
    uint64_t whole = (uint64_t)(exact >> 64);
    uint64_t nearest = whole + ((uint64_t)exact >> 63);
    uint64_t tens = (whole + 5) / 10 * 10;
    uint64_t past_tens = ((whole - tens) << POINT) + ((uint64_t)exact >> (64 - POINT));
    uint64_t slack = (step - 1) / 2;
    bool is_short = past_tens + slack <= 2 * slack;
    return padded(nearest + ((tens - nearest) & -(uint64_t)is_short), places);
}

static void store_digits(char *at, uint64_t digits)
{
    digits += EIGHT_ZEROS;
    memcpy(at, &digits, sizeof digits);
}

/* The digits, one to a byte. */
typedef struct {
    uint64_t first, middle, last;
} digit_bytes;

#ifdef __SSE2__
/* Two numbers of eight digits. Each division works on all the parts at once. */
static inline digit_bytes spell_eights(uint64_t middle, uint64_t last)
{
    __m128i eights = _mm_set_epi64x((int64_t)last, (int64_t)middle);
    __m128i high = _mm_srli_epi64(_mm_mul_epu32(eights, _mm_set1_epi64x(109951163)), 40);
    __m128i low = _mm_sub_epi64(eights, _mm_mul_epu32(high, _mm_set1_epi64x(10000)));
    __m128i fours = _mm_or_si128(high, _mm_slli_epi64(low, 32));
    high = _mm_srli_epi16(_mm_mulhi_epu16(fours, _mm_set1_epi16(5243)), 3); /* By 100. */
    low = _mm_sub_epi32(fours, _mm_madd_epi16(high, _mm_set1_epi32(100)));
    __m128i pairs = _mm_or_si128(high, _mm_slli_epi32(low, 16));
    high = _mm_mulhi_epu16(pairs, _mm_set1_epi16(6554)); /* By 10. */
    __m128i ones = _mm_sub_epi16(_mm_slli_epi16(pairs, 8),
                                 _mm_mullo_epi16(high, _mm_set1_epi16(10 * 256 - 1)));
    return (digit_bytes){0, (uint64_t)_mm_cvtsi128_si64(ones),
                         (uint64_t)_mm_cvtsi128_si64(_mm_unpackhi_epi64(ones, ones))};
}
#else
/* A digit's value to each byte, the first lowest. Each division works on all the parts at once. */
static inline uint64_t eight_digits(uint64_t value)
{
    uint64_t high = value * 109951163 >> 40; /* By 10,000. */
    uint64_t fours = high | (value - high * 10000) << 32;
    high = fours * 5243 >> 19 & 0x0000007F0000007F; /* By 100. */
    uint64_t pairs = high | (fours - high * 100) << 16;
    high = pairs * 103 >> 10 & 0x000F000F000F000F; /* By 10. */
    return high | (pairs - high * 10) << 8;
}

static inline digit_bytes spell_eights(uint64_t middle, uint64_t last)
{
    return (digit_bytes){0, eight_digits(middle), eight_digits(last)};
}
#endif

static inline digit_bytes spell(uint64_t digits)
{
    uint64_t upper = digits / TEN_TO_8;
    uint64_t first = digits / TEN_TO_16;
    digit_bytes spelt = spell_eights(upper - first * TEN_TO_8, digits - upper * TEN_TO_8);
    spelt.first = first;
    return spelt;
}

/* Returns the end, which it does not terminate. */
static inline char *lay_out(bool is_negative, digit_bytes digits, int whole_count, char *at)
{
    uint64_t tail = digits.last ? digits.last : digits.middle;
    unsigned zeros = (digits.last ? 0U : 8U) + (tail ? (unsigned)__builtin_clzll(tail) / 8 : 8);
    int count = DIGITS - (int)zeros;
    *at = '-';
    at += is_negative;
    if (whole_count < 1 && whole_count >= -MOST_LEADING_ZEROS) {
        memcpy(at, "0.00000000", 2 + MOST_LEADING_ZEROS + 1);
        at += 2 - whole_count;
        *at = (char)('0' + digits.first);
        store_digits(at + 1, digits.middle);
        store_digits(at + 9, digits.last);
        return at + count;
    }
    int whole = whole_count < 1 ? 1 : whole_count;
    *at = (char)('0' + digits.first);
    store_digits(at + 1, digits.middle);
    /* The eight digits that the point falls among are stored again, from the point on. */
    if (whole <= 8) {
        store_digits(at + whole + 1, digits.middle >> 8 * (whole - 1));
        store_digits(at + 10, digits.last);
    } else {
        store_digits(at + 9, digits.last);
        store_digits(at + whole + 1, digits.last >> 8 * (whole - 9));
    }
    at[whole] = '.';
    at += count + (count > whole);
    if (whole_count >= 1)
        return at;
    const char exponent[] = {'e', '-', '1', (char)('0' + (1 - whole_count) % 10)};
    memcpy(at, exponent, sizeof exponent);
    return at + sizeof exponent;
}

size_t tnt_fraction_format(double value, char text[TNT_NUMBER_SIZE])
{
    padded_decimal number = shortest_decimal(value);
    char *end = lay_out(value < 0, spell(number.digits), number.whole_count, text);
    *end = '\0';
    return (size_t)(end - text);
}

/* Each step waits on the one before, so three numbers go through the steps side by side. */
size_t tnt_fraction_format_three(const double values[3], char *text)
{
    padded_decimal numbers[3];
    digit_bytes digits[3];
    for (int i = 0; i < 3; i++)
        numbers[i] = shortest_decimal(values[i]);
    for (int i = 0; i < 3; i++)
        digits[i] = spell(numbers[i].digits);
    char *at = text;
    for (int i = 0; i < 3; i++) {
        at = lay_out(values[i] < 0, digits[i], numbers[i].whole_count, at);
        *at++ = ',';
        *at++ = ' ';
    }
    return (size_t)(at - 2 - text);
}
#endif
