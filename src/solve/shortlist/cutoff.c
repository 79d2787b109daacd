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

/* Many counts reach the lowest apex of one T, so there a tie is always worth having for fewer
 * charges. */
static double figure_to_beat(const shortlist *list, const prospect *hope, const rank_key *rival)
{
    bool by_apex = list->problem->minimize == MINIMIZE_APEX;
    bool tie_will_do =
        list->margin == 0 ? hope->total <= rival->total : by_apex && hope->total < rival->total;
    double figure = rival->cost * FIGURE_RESOLUTION;
    if (!tie_will_do)
        figure -= greater(by_apex ? list->margin : list->margin * figure, FIGURE_RESOLUTION);
    return greater(figure, list->least_figure) + HEIGHT_SLACK;
}

/* Hits rank by their figure, then their charges, and only then their miss. */
static void beat_figure(const shortlist *list, const prospect *hope, const rank_key *rival,
                        cutoff *most)
{
    most->figure = lesser(most->figure, figure_to_beat(list, hope, rival));
    if (cost_of(list, hope) != rival->cost)
        return;
    most->total = rival->total;
    if (hope->total < rival->total)
        most->miss = list->tolerance;
    else if (list->margin > 0 && rival->miss > 0)
        most->miss = greater(most->miss - list->margin, MISS_RESOLUTION / 2);
}

static cutoff own_cutoff(const shortlist *list, const prospect *hope)
{
    const problem *p = list->problem;
    cutoff most = {shortlist_has_hit(list) ? list->tolerance : INFINITY, p->max_total,
                   p->change_costs.hi, p->most_figure};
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
            p->minimize == MINIMIZE_CHARGES || (cost == key->cost && key->miss == 0);
        if (!key->missed && total_decides)
            most.total = key->total;
        if (!key->missed && p->minimize == MINIMIZE_CHANGES)
            most.change_cost = lesser(most.change_cost, key->cost);
        if (!key->missed && has_figure(p->minimize))
            beat_figure(list, hope, key, &most);
    }
    most.total = lesser(most.total, list->total_cap);
    bool costs_too_much = hope->total > most.total || hope->change_cost > p->change_costs.hi;
    most.miss = costs_too_much ? -1 : lesser(most.miss, list->horizon);
    return most;
}

cutoff tnt_shortlist_cutoff(const shortlist *list, const prospect *hope)
{
    cutoff most = own_cutoff(list, hope);
    if (!list->judged || most.miss < 0)
        return most;
    prospect replayed = *hope;
    replayed.figure = 0; /* Only the replay knows it to the last digit. */
    double whole = own_cutoff(list->judged, &replayed).miss;
    most.miss =
        whole < list->fixed_miss
            ? -1
            : lesser(most.miss, sqrt(square(whole) - square(list->fixed_miss)) + list->leeway);
    return most;
}
