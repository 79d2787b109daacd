#include "solve/table/count_sets.h"

#include "base/random.h"

static void begin_group(count_sets *sets)
{
    const stack_group *s = &sets->problem->groups[sets->group];
    sets->total = 0;
    for (size_t k = 0; k < sets->problem->stack_count; k++)
        sets->counts[k] = 0;
    for (const size_t *k = s->stacks; k < s->stacks + s->stack_count; k++)
        sets->total += sets->counts[*k] = sets->problem->stacks[*k].counts.lo;
}

/* Like an odometer, whose last wheel is the last stack. */
static bool step_within_group(count_sets *sets)
{
    const stack_group *s = &sets->problem->groups[sets->group];
    for (size_t i = s->member_count; i-- > 0;) {
        const stack_limits *limits = &sets->problem->stacks[s->stacks[i]];
        double *count = &sets->counts[s->stacks[i]];
        double next = tnt_quantity_at_least(&limits->count, *count + 1);
        bool fits = isfinite(next) && sets->total + next - *count <= sets->problem->max_total;
        next = fits ? next : limits->counts.lo;
        sets->total += next - *count;
        *count = next;
        if (fits)
            return true;
    }
    return false;
}

static bool group_allows(const problem *p, const stack_group *s, const double *counts, double total)
{
    for (const size_t *k = s->stacks; k < s->stacks + s->stack_count; k++) {
        if (tnt_quantity_at_least(&p->stacks[*k].count, counts[*k]) != counts[*k])
            return false;
        total -= counts[*k];
    }
    return total == 0;
}

static bool is_listed_already(const count_sets *sets)
{
    for (size_t i = 0; i < sets->group; i++)
        if (group_allows(sets->problem, &sets->problem->groups[i], sets->counts, sets->total))
            return true;
    return false;
}

/* Counts lean to their ends, which mark the edge of the reach, and half of the sets are scaled
 * down, because the sum of many counts is seldom small. */
static void draw_counts(count_sets *sets)
{
    sets->group = sets->drawn % sets->problem->group_count;
    begin_group(sets);
    const stack_group *s = &sets->problem->groups[sets->group];
    double scale = lesser(2 * random_fraction(&sets->random), 1);
    size_t first = (size_t)(random_fraction(&sets->random) * (double)s->member_count);
    for (size_t i = 0; i < s->member_count; i++) {
        size_t k = s->stacks[(first + i) % s->member_count];
        const stack_limits *limits = &sets->problem->stacks[k];
        double least = limits->counts.lo;
        double room = lesser(limits->counts.hi - least, sets->problem->max_total - sets->total);
        double share = scale * clamp(1.2 * random_fraction(&sets->random) - 0.1, 0, 1);
        sets->counts[k] =
            greater(tnt_quantity_at_most(&limits->count, least + round(share * room)), least);
        sets->total += sets->counts[k] - least;
    }
}

static bool next_drawn_counts(count_sets *sets)
{
    while (sets->drawn++ < sets->draws) {
        draw_counts(sets);
        if (sets->total <= sets->problem->max_total)
            return true;
    }
    return false;
}

static bool next_counts(count_sets *sets)
{
    if (sets->draws > 0)
        return next_drawn_counts(sets);
    const size_t end = sets->problem->group_count;
    do {
        if (sets->group < end && step_within_group(sets))
            continue;
        sets->group = sets->group == end ? 0 : sets->group + 1;
        if (sets->group == end)
            return false;
        begin_group(sets);
    } while (sets->total > sets->problem->max_total || is_listed_already(sets));
    return true;
}

/* A sample draws its timing. The ticks of a stack without charges are not gone through. */
static void begin_timing(count_sets *sets)
{
    for (size_t k = 0; k < sets->problem->stack_count; k++) {
        const quantity *tick = &sets->problem->stacks[k].tick;
        double share = sets->draws > 0 ? random_fraction(&sets->random) : 0;
        sets->delays[k] =
            tnt_quantity_at_most(tick, tick->min + share * (tick->max + 1 - tick->min)) - 1;
    }
}

static bool step_timing(count_sets *sets)
{
    for (size_t k = sets->problem->stack_count; sets->draws == 0 && k-- > 0;) {
        const quantity *tick = &sets->problem->stacks[k].tick;
        double next = tnt_quantity_at_least(tick, sets->delays[k] + 2);
        bool fits = sets->counts[k] > 0 && isfinite(next);
        sets->delays[k] = (fits ? next : tick->min) - 1;
        if (fits)
            return true;
    }
    return false;
}

bool tnt_count_sets_next(count_sets *sets)
{
    if (sets->is_timed && step_timing(sets))
        return true;
    bool has_next = next_counts(sets);
    sets->is_timed = has_next && sets->problem->gun->spec->info.is_staged;
    if (sets->is_timed)
        begin_timing(sets);
    return has_next;
}
