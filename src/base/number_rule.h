/* The numbers that a key or a setting may hold. */
#ifndef TNT_NUMBER_RULE_H
#define TNT_NUMBER_RULE_H

#include "base/message.h"

#include <math.h>

typedef struct {
    double min, max;
    bool whole;
} number_rule;

static inline bool number_obeys(double value, number_rule rule)
{
    return value >= rule.min && value <= rule.max && (!rule.whole || value == floor(value));
}

static inline tnt_status tnt_number_check(double value, number_rule rule, const char *path,
                                          tnt_message *error)
{
    if (!(value >= rule.min && value <= rule.max))
        return FAIL(error, out_of_range, path, EXACT(value), BRIEF(rule.min), BRIEF(rule.max));
    if (rule.whole && value != floor(value))
        return FAIL(error, expected_whole_number, path, EXACT(value));
    return TNT_OK;
}

#endif
