#include "solve/bounds/bounds.h"

static bool is_nothing(vec3 push)
{
    return vec3_dot(push, push) < 1e-30;
}

/* The gap between a stack's counts, or 0 if they are uneven. */
static double even_step(const region *g, size_t stack)
{
    const quantity *count = &g->problem->stacks[stack].count;
    return count->form == QUANTITY_RANGE && !count->sieve ? count->step : 0;
}

static void keep_fewest(region *g, size_t stack, size_t top)
{
    double last = g->counts[stack].lo;
    for (size_t i = 1; i < top; i++)
        last = tnt_quantity_at_least(&g->problem->stacks[stack].count, last + 1);
    tnt_region_limit_count(g, stack, (span){0, last});
}

void tnt_symmetries_find(symmetry_list *symmetries, region *g, vec3 felt, size_t top)
{
    const size_t *members = g->group->stacks;
    vec3 pushes[MAX_SEARCHED_STACKS];
    symmetries->count = 0;
    for (size_t j = 0; j < g->group->member_count; j++) {
        /* A stack that does not fire has no settled place, and so no symmetry. */
        bool fires = g->counts[members[j]].hi > 0;
        pushes[j] = fires ? vec3_mul(tnt_region_push(g, members[j]), felt) : VEC3_ZERO;
        if (is_nothing(pushes[j])) {
            keep_fewest(g, members[j], top);
            continue;
        }
        double step = even_step(g, members[j]);
        for (size_t i = j; step > 0 && i-- > 0 && symmetries->count < MAX_SYMMETRIC_PAIRS;) {
            bool opposed = is_nothing(vec3_add(pushes[i], pushes[j]));
            if (step == even_step(g, members[i]) &&
                (opposed || is_nothing(vec3_sub(pushes[i], pushes[j]))))
                symmetries->pairs[symmetries->count++] =
                    (symmetric_pair){members[i], members[j], opposed};
        }
    }
}

/* A design improves by a step out of the second stack, with one into the first if they are alike,
 * or one out of it if they are opposed. So one of the two must have under `top` steps to give. */
bool tnt_symmetries_limit(const symmetry_list *symmetries, region *g, size_t top)
{
    for (size_t i = 0; i < symmetries->count; i++) {
        const symmetric_pair *pair = &symmetries->pairs[i];
        double slack = even_step(g, pair->first) * (double)(top - 1);
        span first = g->problem->stacks[pair->first].counts;
        span first_spent =
            pair->opposed ? (span){first.lo, first.lo + slack} : (span){first.hi - slack, first.hi};
        span second_spent = {0, g->problem->stacks[pair->second].counts.lo + slack};

        span now = g->counts[pair->first];
        if ((now.hi < first_spent.lo || now.lo > first_spent.hi) &&
            !tnt_region_limit_count(g, pair->second, second_spent))
            return false;
        if (g->counts[pair->second].lo > second_spent.hi &&
            !tnt_region_limit_count(g, pair->first, first_spent))
            return false;
    }
    return true;
}
