/* The bound to beat: a search drops every region that cannot come within it. */
#include "solve/shortlist/keys.h"

/* Solutions differ in their counts or, when all counts are fixed, in T. */
static bool ticks_tell_apart(const shortlist *list, double ticks, const ranked_design *other)
{
    return list->problem->counts_are_fixed && ticks != other->key.ticks;
}

static const ranked_design *entry_to_beat(const shortlist *list, const prospect *hope)
{
    if (list->best.count > 0 && list->first_place_only)
        return &list->best.entries[0];
    for (size_t i = 0; hope->counts_are_known && i < list->best.count; i++)
        if (compare_hoped_counts(list, hope->counts, list->best.entries[i].plan.counts) == 0 &&
            !ticks_tell_apart(list, hope->ticks, &list->best.entries[i]))
            return &list->best.entries[i];
    return list->best.count == list->best.top ? &list->best.entries[list->best.top - 1] : NULL;
}

static bool could_win_tie(const shortlist *list, const prospect *hope, const ranked_design *rival)
{
    if (hope->total != rival->key.total)
        return hope->total < rival->key.total;
    if (hope->ticks != rival->key.ticks)
        return hope->ticks < rival->key.ticks;
    return compare_hoped_counts(list, hope->counts, rival->plan.counts) < 0;
}

cutoff tnt_shortlist_cutoff(const shortlist *list, const prospect *hope)
{
    cutoff most = {shortlist_has_hit(list) ? list->tolerance : INFINITY, list->problem->max_total,
                   INFINITY};
    const ranked_design *rival = entry_to_beat(list, hope);
    if (rival) {
        const rank_key *key = &rival->key;
        double steps = key->miss + (could_win_tie(list, hope, rival) ? 0.5 : -0.5);
        double to_beat = steps * MISS_RESOLUTION;
        double cost = cost_of(list, hope);
        if (key->missed)
            most.miss = greater(to_beat, list->tolerance);
        else if (cost >= key->cost)
            most.miss = cost > key->cost ? -1 : lesser(to_beat, list->tolerance);
        bool total_decides =
            list->problem->minimize == MINIMIZE_CHARGES || (cost == key->cost && key->miss == 0);
        if (!key->missed && total_decides)
            most.total = key->total;
        if (!key->missed && list->problem->minimize == MINIMIZE_CHANGES)
            most.change_cost = key->cost;
    }
    most.total = lesser(most.total, list->total_cap);
    most.miss = hope->total > most.total ? -1 : lesser(most.miss, list->horizon);
    return most;
}
