#include "spec/quantity.h"

/* 0.1 * 3 is above 0.3, yet a range to 0.3 in steps of 0.1 is meant to reach it. */
#define STEP_SLACK 1e-6

static double last_step(const quantity *q)
{
    return floor((q->max - q->min) / q->step + STEP_SLACK);
}

static double stepped(const quantity *q, double steps)
{
    return lesser(q->min + steps * q->step, q->max);
}

/* The sum has no room for a fraction. Most processors' base instructions lack floor. */
static bool is_whole(double value)
{
    double shifted = value + 0x1.8p52;
    return shifted - 0x1.8p52 == value;
}

static bool counts_by_ones(const quantity *q)
{
    return q->step == 1 && is_whole(q->min) && is_whole(q->max);
}

/* How many choices are below `value`. */
static size_t choices_below(const quantity *q, double value)
{
    size_t below = 0;
    for (size_t end = q->choice_count; below < end;) {
        size_t middle = below + (end - below) / 2;
        if (q->choices[middle] < value)
            below = middle + 1;
        else
            end = middle;
    }
    return below;
}

static double unsieved_at_least(const quantity *q, double value)
{
    if (value <= q->min)
        return q->min;
    if (!(value <= q->max))
        return INFINITY;
    if (q->form == QUANTITY_CHOICES)
        return q->choices[choices_below(q, value)];
    if (q->step == 0)
        return value;
    if (counts_by_ones(q))
        return ceil(value);
    double steps = greater(floor((value - q->min) / q->step) - 1, 0);
    double last = last_step(q);
    while (steps <= last && stepped(q, steps) < value)
        steps++;
    return steps <= last ? stepped(q, steps) : INFINITY;
}

static double unsieved_at_most(const quantity *q, double value)
{
    if (!(value >= q->min))
        return -INFINITY;
    value = lesser(value, q->max);
    if (q->form == QUANTITY_CHOICES) {
        size_t index = choices_below(q, value);
        return q->choices[q->choices[index] == value ? index : index - 1];
    }
    if (q->step == 0)
        return value;
    if (counts_by_ones(q))
        return floor(value);
    double steps = lesser(ceil((value - q->min) / q->step) + 1, last_step(q));
    while (stepped(q, steps) > value)
        steps--;
    return stepped(q, steps);
}

/* `value` if its bit is set; else a value further in `direction` that skips no set bit. */
static double sift(const uint64_t *sieve, double value, int direction)
{
    int64_t bit = (int64_t)value;
    uint64_t word = sieve[bit / 64];
    if (word >> bit % 64 & 1)
        return value;
    if (word == 0)
        bit = direction > 0 ? bit / 64 * 64 + 63 : bit / 64 * 64;
    return (double)(bit + direction);
}

double tnt_quantity_at_least(const quantity *q, double value)
{
    for (;;) {
        double found = unsieved_at_least(q, value);
        if (!q->sieve || isinf(found) || (value = sift(q->sieve, found, 1)) == found)
            return found;
    }
}

double tnt_quantity_at_most(const quantity *q, double value)
{
    for (;;) {
        double found = unsieved_at_most(q, value);
        if (!q->sieve || isinf(found) || (value = sift(q->sieve, found, -1)) == found)
            return found;
    }
}

double tnt_quantity_nearest(const quantity *q, double value)
{
    if (quantity_is_continuous(q) && !q->sieve && value > q->min && value < q->max)
        return value;
    double below = tnt_quantity_at_most(q, value);
    double above = tnt_quantity_at_least(q, value);
    return value - below <= above - value ? below : above;
}

double tnt_quantity_size(const quantity *q, double most)
{
    if (q->form == QUANTITY_CHOICES)
        return (double)q->choice_count;
    double width = greater(lesser(q->max, most) - q->min, 0);
    return width > 0 ? 1 + width / q->step : 1;
}

void tnt_quantity_halve(const quantity *q, span whole, span halves[2])
{
    double middle = whole.lo + (whole.hi - whole.lo) / 2;
    double last = tnt_quantity_at_most(q, middle < whole.hi ? middle : whole.lo);
    halves[0] = (span){whole.lo, last};
    halves[1] = (span){tnt_quantity_at_least(q, nextafter(last, INFINITY)), whole.hi};
}
