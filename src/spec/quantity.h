/* A quantity: the values that a count, a coordinate or T may take, and perhaps its value now. */
#ifndef TNT_QUANTITY_H
#define TNT_QUANTITY_H

#include "model/vec3.h"

#include <stddef.h>
#include <stdint.h>

typedef enum { QUANTITY_FIXED, QUANTITY_RANGE, QUANTITY_CHOICES } quantity_form;

typedef struct {
    quantity_form form;
    double min, max;
    double step;     /* Of a range; 0 if every value between its ends is allowed. */
    double *choices; /* Ascending and distinct. The spec owns them. */
    size_t choice_count;
    const uint64_t *sieve; /* If set, a value must have its bit here too. Covers 0 to max. */
    bool has_now;
    double now;
} quantity;

static inline quantity quantity_fixed(double value)
{
    return (quantity){.form = QUANTITY_FIXED, .min = value, .max = value};
}

static inline quantity quantity_range(double min, double max, double step)
{
    return (quantity){.form = QUANTITY_RANGE, .min = min, .max = max, .step = step};
}

static inline bool quantity_is_continuous(const quantity *q)
{
    return q->form == QUANTITY_RANGE && q->step == 0 && q->min < q->max;
}

/* Whether it has one value in the cannon as built. */
static inline bool quantity_is_set(const quantity *q)
{
    return q->has_now || q->min == q->max;
}

/* That value. */
static inline double quantity_value(const quantity *q)
{
    return q->has_now && q->form != QUANTITY_FIXED ? q->now : q->min;
}

/* The least allowed value that is at least `value`, or INFINITY. */
double tnt_quantity_at_least(const quantity *q, double value);

/* The greatest allowed value that is at most `value`, or -INFINITY. */
double tnt_quantity_at_most(const quantity *q, double value);

double tnt_quantity_nearest(const quantity *q, double value);

/* About how many allowed values there are, up to `most`. */
double tnt_quantity_size(const quantity *q, double most);

/* Cuts a span of allowed values, lo < hi, in the middle. */
void tnt_quantity_halve(const quantity *q, span whole, span halves[2]);

#endif
