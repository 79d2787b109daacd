/* Where a design, or the best that some part of the search could hold, would rank. */
#ifndef TNT_KEYS_H
#define TNT_KEYS_H

#include "solve/shortlist/shortlist.h"

static inline double cost_of(const shortlist *list, const prospect *hope)
{
    switch (list->problem->minimize) {
    case MINIMIZE_CHARGES:
        return hope->total;
    case MINIMIZE_TICKS:
        return hope->ticks;
    case MINIMIZE_CHANGES:
        return hope->change_cost;
    case MINIMIZE_APEX:
    case MINIMIZE_SENSITIVITY:
        return hope->figure <= list->least_figure + HEIGHT_SLACK ? 0 : figure_cost(hope->figure);
    default:
        return 0;
    }
}

/* The miss is in whole units of the resolution, so that near ties are ties. */
static inline rank_key key_of(const shortlist *list, double miss, const prospect *hope)
{
    bool missed = !(miss <= list->tolerance);
    return (rank_key){.missed = missed,
                      .cost = missed ? 0 : cost_of(list, hope),
                      .charges = !missed && has_figure(list->problem->minimize) ? hope->total : 0,
                      .miss = floor(miss / MISS_RESOLUTION + 0.5),
                      .total = hope->total,
                      .ticks = hope->ticks};
}

/* Negative if the largest counts that a prospect allows would win a tie with `counts`. */
static inline int compare_hoped_counts(const shortlist *list, const span *hoped,
                                       const double *counts)
{
    if (!hoped)
        return -1;
    for (size_t k = 0; k < list->problem->stack_count; k++)
        if (hoped[k].hi != counts[k])
            return hoped[k].hi > counts[k] ? -1 : 1;
    return 0;
}

#endif
