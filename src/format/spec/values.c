#include "format/spec/values.h"

#include "base/sort.h"

#include <stdlib.h>

tnt_status tnt_read_format(const json_field *root)
{
    double format = 1;
    TRY(tnt_json_get_number(root, "format", (number_rule){-INFINITY, INFINITY, false}, &format));
    return format == 1 ? TNT_OK : FAIL(root->error, unknown_format, "format", EXACT(format));
}

tnt_status tnt_read_game(const json_field *root, game_release *game)
{
    const char *name = NULL;
    TRY(tnt_json_get_string(root, "game", &name));
    return name ? tnt_game_parse(name, "game", game, root->error) : TNT_OK;
}

static tnt_status read_choices(const json_field *list, number_rule rule, quantity *value)
{
    size_t count = 0;
    TRY(tnt_json_list(list, 1, MAX_CHOICES, &count));
    double *choices = calloc(count, sizeof *choices);
    if (!choices)
        return OUT_OF_MEMORY(list->error);
    *value = (quantity){.form = QUANTITY_CHOICES, .choices = choices};
    JSON_FOR_EACH (choice, list, count)
        TRY(tnt_json_number(&choice, rule, &choices[choice.index]));

    tnt_sort_doubles(choices, count);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || choices[i] != choices[value->choice_count - 1])
            choices[value->choice_count++] = choices[i];
    value->min = choices[0];
    value->max = choices[value->choice_count - 1];
    return TNT_OK;
}

static bool has(const json_field *object, const char *key)
{
    return tnt_json_member(object, key).item != NULL;
}

static tnt_status read_ends(const json_field *field, number_rule rule, double *min, double *max)
{
    TRY(tnt_json_get_number(field, "min", rule, min));
    TRY(tnt_json_get_number(field, "max", rule, max));
    if (!(*min > *max))
        return TNT_OK;
    if (!has(field, "max"))
        return FAIL_AT(field, min_above_default_max, EXACT(*min), EXACT(*max));
    if (!has(field, "min"))
        return FAIL_AT(field, default_min_above_max, EXACT(*min), EXACT(*max));
    return FAIL_AT(field, min_above_max, EXACT(*min), EXACT(*max));
}

static tnt_status read_stepped_range(const json_field *field, number_rule rule, quantity *value)
{
    if (has(field, "step") && !has(field, "min"))
        return FAIL_AT(field, step_needs_min, NULL);
    number_rule step_rule = {rule.whole ? 1 : MIN_STEP, rule.max, rule.whole};
    value->step = rule.whole ? 1 : 0;
    TRY(tnt_json_get_number(field, "step", step_rule, &value->step));
    return read_ends(field, rule, &value->min, &value->max);
}

tnt_status tnt_read_quantity(const json_field *field, number_rule rule, quantity *value)
{
    static const char *const KEYS[] = {"min", "max", "step", "choices", "now", NULL};
    if (!field->item)
        return TNT_OK;
    if (cJSON_IsNumber(field->item)) {
        double number = 0;
        TRY(tnt_json_number(field, rule, &number));
        *value = quantity_fixed(number);
        return TNT_OK;
    }
    if (!cJSON_IsObject(field->item))
        return FAIL_TYPE(field, expected_range);
    TRY(tnt_json_object(field, KEYS));

    const char *range_key = has(field, "min")    ? "min"
                            : has(field, "max")  ? "max"
                            : has(field, "step") ? "step"
                                                 : NULL;
    json_field choices = tnt_json_member(field, "choices");
    if (choices.item && range_key)
        return FAIL_AT(field, conflicting_keys, "choices", range_key);
    if (choices.item)
        TRY(read_choices(&choices, rule, value));
    else if (range_key)
        TRY(read_stepped_range(field, rule, value));

    value->has_now = has(field, "now");
    TRY(tnt_json_get_number(field, "now", rule, &value->now));
    if (value->has_now && !choices.item && !range_key)
        *value = tnt_range_around(*value, value->now);
    return TNT_OK;
}

tnt_status tnt_read_range(const json_field *field, number_rule rule, span *range)
{
    static const char *const KEYS[] = {"min", "max", NULL};
    if (!field->item)
        return TNT_OK;
    if (cJSON_IsNumber(field->item)) {
        TRY(tnt_json_number(field, rule, &range->lo));
        range->hi = range->lo;
        return TNT_OK;
    }
    if (!cJSON_IsObject(field->item))
        return FAIL_TYPE(field, expected_range);
    TRY(tnt_json_object(field, KEYS));
    return read_ends(field, rule, &range->lo, &range->hi);
}

tnt_status tnt_read_target(const json_field *field, tnt_target *target)
{
    TRY(tnt_json_three(field));
    JSON_FOR_EACH (entry, field, AXES) {
        span range = {-INFINITY, INFINITY};
        TRY(tnt_read_range(&entry, COORDINATE_RULE, &range));
        target->min[entry.index] = range.lo;
        target->max[entry.index] = range.hi;
    }
    return TNT_OK;
}

void tnt_write_target(json_writer *out, const tnt_target *target)
{
    if (vec3_equal(vec3_load(target->min), vec3_load(target->max))) {
        tnt_json_put_numbers(out, "target", target->min, AXES);
        return;
    }
    tnt_json_open(out, "target", '[', JSON_INLINE);
    for (int axis = 0; axis < AXES; axis++) {
        double min = target->min[axis];
        double max = target->max[axis];
        if (min == max || (isinf(min) && isinf(max))) {
            tnt_json_put_number(out, NULL, min);
            continue;
        }
        tnt_json_open(out, NULL, '{', JSON_INLINE);
        tnt_json_put_if_finite(out, "min", min);
        tnt_json_put_if_finite(out, "max", max);
        tnt_json_close(out, '}');
    }
    tnt_json_close(out, ']');
}
