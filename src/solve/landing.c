#include "solve/landing.h"

/* In blocks per tick. Old releases round the push to a float, which moves the band's edges. */
#define BAND_MARGIN 1e-5

static span landing_band(int tick, const cannon *gun, const arc_table *aloft)
{
    const tnt_spec *spec = gun->spec;
    size_t before = (size_t)tick - 1;
    if (before > aloft->count)
        return (span){1, 0};
    span band = before > 0 ? aloft->allowed_lift[before - 1] : (span){-INFINITY, INFINITY};
    flight_terms terms = tnt_flight_terms(&gun->law, tick);
    band.hi = lesser(band.hi, (spec->ground - spec_start(spec).y - terms.drop) / terms.reach);
    return band;
}

void tnt_arcs_landing_in(arc_table *arcs, int tick, const cannon *gun, const arc_table *aloft,
                         const arc_table *allowed)
{
    tnt_projectile type = gun->spec->info.projectile;
    span band = landing_band(tick, gun, aloft);
    double margin = lesser(BAND_MARGIN, (band.hi - band.lo) / 2);
    /* A pearl's thrower arrives where it was when that tick began. */
    flight_terms terms = tnt_flight_terms(&gun->law, type == TNT_ENDER_PEARL ? tick - 1 : tick);
    double reach = terms.reach;
    double speed = terms.decay * gun->rules.ground_friction;
    int slid_to = tick;
    arcs->count = 0;
    for (size_t i = tnt_arcs_find(allowed, tick);
         band.lo <= band.hi + BAND_MARGIN && reach > 0 && i < allowed->count; i++) {
        if (allowed->ticks[i] < tick)
            continue;
        for (; type == TNT_PRIMED_TNT && slid_to < (int)allowed->ticks[i] && reach + speed > reach;
             slid_to++) {
            reach += speed;
            speed *= gun->physics.drag * gun->rules.ground_friction;
        }
        size_t arc = arcs->count++;
        arcs->ticks[arc] = allowed->ticks[i];
        arcs->reach[arc] = reach;
        arcs->inverse[arc] = 1 / reach;
        arcs->rise[arc] = type == TNT_ENDER_PEARL ? -terms.drop / reach : 0;
        arcs->allowed_lift[arc] = (span){band.lo - BAND_MARGIN, band.hi + BAND_MARGIN};
        arcs->aimed_lift[arc] = (span){band.lo + margin, band.hi - margin};
        /* Sand and pearls go no further, and TNT soon stops, so a later T would only rank behind.
         */
        if ((type != TNT_PRIMED_TNT || speed < 1e-13) && gun->spec->minimize != MINIMIZE_CHANGES)
            break;
    }
}
