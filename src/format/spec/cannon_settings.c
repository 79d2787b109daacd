#include "format/spec/cannon_settings.h"

#include "format/text/typed.h"
#include "model/push.h"

#include <stdlib.h>

/* "41", "21..71" or "21..71:2". The quantity is `shift` more than what is typed. */
static tnt_status read_whole_quantity(const char *value, number_rule rule, double shift,
                                      quantity *read, tnt_message *error)
{
    slice texts[3];
    if (!tnt_slice_split(tnt_slice_trim(slice_of(value)), ":", &texts[0], &texts[2]))
        texts[2] = slice_of("1");
    bool is_range = tnt_slice_split(texts[0], "..", &texts[0], &texts[1]);
    if (!is_range)
        texts[1] = texts[0];
    const number_rule end_rule = {rule.min - shift, rule.max - shift, true};
    const number_rule step_rule = {1, rule.max, true};
    double numbers[3];
    for (int i = 0; i < 3; i++) {
        if (!tnt_number_parse(texts[i].at, texts[i].length, &numbers[i]))
            return FAIL(error, bad_ticks, NULL, value);
        TRY(tnt_number_check(numbers[i], i < 2 ? end_rule : step_rule, NULL, error));
    }
    if (numbers[0] > numbers[1])
        return FAIL(error, min_above_max, NULL, EXACT(numbers[0]), EXACT(numbers[1]));
    *read = is_range ? quantity_range(numbers[0] + shift, numbers[1] + shift, numbers[2])
                     : quantity_fixed(numbers[0] + shift);
    return TNT_OK;
}

static void replace(quantity *q, quantity with)
{
    free(q->choices);
    *q = with;
}

/* Changes are still counted from the value that it was built with. */
static void limit(quantity *q, quantity to)
{
    to.has_now = quantity_is_set(q);
    to.now = quantity_value(q);
    replace(q, to);
}

static tnt_status check_one_stack(const tnt_spec *spec, tnt_message *error)
{
    return spec->stack_count == 1 ? TNT_OK
                                  : FAIL(error, not_one_stack, NULL, EXACT(spec->stack_count));
}

tnt_status tnt_set_count(tnt_spec *spec, const char *value, tnt_message *error)
{
    quantity count;
    TRY(check_one_stack(spec, error));
    TRY(read_whole_quantity(value, COUNT_RULE, 0, &count, error));
    if (count.form == QUANTITY_FIXED) {
        replace(&spec->stacks->count, count);
    } else {
        limit(&spec->stacks->count, count);
        spec->held &= ~(unsigned)VARY_COUNT;
    }
    return TNT_OK;
}

/* An open end is as far as a blast reaches. */
static quantity offset_range(span typed)
{
    double min = isinf(typed.lo) ? lesser(-BLAST_REACH, typed.hi) : typed.lo;
    return quantity_range(min, isinf(typed.hi) ? greater(BLAST_REACH, min) : typed.hi, 0);
}

tnt_status tnt_set_offset(tnt_spec *spec, const char *value, tnt_message *error)
{
    span typed[AXES];
    TRY(check_one_stack(spec, error));
    TRY(tnt_typed_offset(slice_of(value), typed, error));
    stack_spec *stack = spec->stacks;
    vec3 built = VEC3_ZERO;
    bool is_built = tnt_stack_place_now(stack, &built);
    built = tnt_place_to_offset(spec, stack, built);
    stack->by_position = false;
    for (int axis = 0; axis < AXES; axis++) {
        quantity offset = quantity_fixed(typed[axis].lo);
        if (typed[axis].lo < typed[axis].hi) {
            offset = offset_range(typed[axis]);
            offset.has_now = is_built;
            offset.now = built.axis[axis];
            spec->held &= ~(unsigned)VARY_OFFSET;
        }
        replace(&stack->place[axis], offset);
    }
    tnt_spec_expose_free_stacks(spec);
    return TNT_OK;
}

static tnt_status set_flight_time(tnt_spec *spec, const char *value, double shift,
                                  tnt_message *error)
{
    quantity ticks;
    TRY(read_whole_quantity(value, TICKS_RULE, shift, &ticks, error));
    if (spec->info.is_machine) {
        spec->most_played = (int)ticks.min;
        return TNT_OK;
    }
    limit(&spec->ticks, ticks);
    spec->has_ticks = true;
    spec->held &= ~(unsigned)VARY_TICKS;
    return TNT_OK;
}

tnt_status tnt_set_ticks(tnt_spec *spec, const char *value, tnt_message *error)
{
    return set_flight_time(spec, value, 0, error);
}

tnt_status tnt_set_delay(tnt_spec *spec, const char *value, tnt_message *error)
{
    return set_flight_time(spec, value, 1, error);
}

tnt_status tnt_set_repeaters(tnt_spec *spec, const char *value, tnt_message *error)
{
    repeater_row row = {0};
    double ticks = 1;
    slice rest = slice_of(value);
    for (bool more = true; more; row.count++) {
        slice word;
        more = tnt_slice_split(rest, ",", &word, &rest);
        word = tnt_slice_trim(word);
        if (word.length != 1 || *word.at < '1' || *word.at > '0' + LONGEST_SETTING)
            return FAIL(error, bad_repeaters, NULL, tnt_slice_text(slice_of(value)).text);
        if (row.count < TNT_MAX_REPEATERS)
            row.settings[row.count] = (uint8_t)(*word.at - '0');
        ticks += TICKS_PER_SETTING * (*word.at - '0');
    }
    TRY(tnt_number_check(ticks, TICKS_RULE, NULL, error));
    replace(&spec->ticks, quantity_fixed(ticks));
    spec->has_ticks = true;
    spec->repeaters = row.count <= TNT_MAX_REPEATERS ? row : (repeater_row){0};
    return TNT_OK;
}
