/* Where `proven` is decided. Every allowed design is flown, ruled out by a bound, or left
 * unsettled. The first design is proven if nothing unsettled could rank ahead of it. */
#include "solve/shortlist/keys.h"

void tnt_leave_unsettled(shortlist *list, const prospect *hope, double least_miss)
{
    rank_key key = key_of(list, least_miss, hope);
    if (list->has_unsettled) {
        int by_key = tnt_rank_order(&key, &list->unsettled.key);
        if ((by_key ? by_key
                    : compare_hoped_counts(list, hope->counts, list->unsettled.plan.counts)) >= 0)
            return;
    }
    list->has_unsettled = true;
    list->unsettled.key = key;
    list->unsettled.miss = least_miss;
    for (size_t k = 0; k < list->problem->stack_count; k++)
        list->unsettled.plan.counts[k] = hope->counts ? hope->counts[k].hi : INFINITY;
}

void tnt_leave_unsettled_behind(shortlist *list, const ranked_design *like, double least_miss)
{
    const design *plan = &like->plan;
    prospect hope = prospect_of(like);
    rank_key key = key_of(list, least_miss, &hope);
    if (list->has_unsettled && !tnt_ranks_ahead(&list->best, &key, plan, &list->unsettled))
        return;
    list->has_unsettled = true;
    list->unsettled.key = key;
    list->unsettled.miss = least_miss;
    tnt_design_copy(&list->unsettled.plan, plan, list->problem->stack_count);
}

bool tnt_shortlist_is_proven(const shortlist *list)
{
    return !list->has_unsettled ||
           (list->best.count > 0 &&
            !tnt_ranks_ahead(&list->best, &list->unsettled.key, &list->unsettled.plan,
                             &list->best.entries[0]));
}
