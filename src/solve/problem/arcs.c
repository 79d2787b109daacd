#include "solve/problem/problem.h"

#include <stdlib.h>

#define AIM_MARGIN 1e-11

static tnt_status allocate(arc_table *arcs, size_t capacity, tnt_message *error)
{
    *arcs = (arc_table){.ticks = malloc(4 * capacity * sizeof(double)),
                        .allowed_lift = malloc(2 * capacity * sizeof(span))};
    if (!arcs->ticks || !arcs->allowed_lift)
        return OUT_OF_MEMORY(error);
    arcs->reach = arcs->ticks + capacity;
    arcs->inverse = arcs->reach + capacity;
    arcs->rise = arcs->inverse + capacity;
    arcs->aimed_lift = arcs->allowed_lift + capacity;
    return TNT_OK;
}

/* The height at a tick grows with the upward velocity, so each tick bounds that from both sides. */
static span keep_within(span lift, span climb, double margin, flight_terms terms)
{
    return (span){greater(lift.lo, (climb.lo + margin - terms.drop) / terms.reach),
                  lesser(lift.hi, (climb.hi - margin - terms.drop) / terms.reach)};
}

tnt_status tnt_arcs_init(arc_table *arcs, const cannon *gun, const quantity *ticks, span heights,
                         tnt_message *error)
{
    TRY(allocate(arcs, (size_t)(ticks->max - ticks->min) + 1, error));
    double start = spec_start(gun->spec).y;
    span climb = {heights.lo - start, heights.hi - start};
    span allowed = {-INFINITY, INFINITY};
    span aimed = allowed;
    for (int tick = 1; tick <= (int)ticks->max; tick++) {
        flight_terms terms = tnt_flight_terms(&gun->law, tick);
        allowed = keep_within(allowed, climb, -HEIGHT_SLACK, terms);
        aimed = keep_within(aimed, climb, AIM_MARGIN, terms);
        if (allowed.lo > allowed.hi)
            break;
        if (tnt_quantity_at_least(ticks, tick) != tick)
            continue;
        size_t arc = arcs->count++;
        double middle = aimed.lo <= aimed.hi ? NAN : (allowed.lo + allowed.hi) / 2;
        arcs->ticks[arc] = tick;
        arcs->reach[arc] = terms.reach;
        arcs->inverse[arc] = 1 / terms.reach;
        arcs->rise[arc] = -terms.drop / terms.reach;
        arcs->allowed_lift[arc] = allowed;
        arcs->aimed_lift[arc] = isnan(middle) ? aimed : (span){middle, middle};
    }
    return TNT_OK;
}

size_t tnt_arcs_find(const arc_table *arcs, double ticks)
{
    size_t first = 0;
    for (size_t end = arcs->count; first + 1 < end;) {
        size_t middle = first + (end - first) / 2;
        if (arcs->ticks[middle - 1] < ticks)
            first = middle;
        else
            end = middle;
    }
    return first;
}

void tnt_arcs_release(arc_table *arcs)
{
    free(arcs->ticks);
    free(arcs->allowed_lift);
}
