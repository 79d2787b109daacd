#include "solve/terrain/stages.h"

/* In blocks per tick. Old releases round the push to a float, which moves the band's edges. */
#define BAND_MARGIN 1e-5

static double lift_to(const cannon *gun, double height, int tick)
{
    flight_terms terms = tnt_flight_terms(&gun->law, tick);
    return (height - spec_start(gun->spec).y - terms.drop) / terms.reach;
}

static span landing_band(impact at, const cannon *gun, const arc_table *aloft)
{
    size_t before = (size_t)at.tick - 1;
    if (before > aloft->count || (before == 0 && spec_start(gun->spec).y < at.level - HEIGHT_SLACK))
        return (span){1, 0};
    span band = before > 0 ? aloft->allowed_lift[before - 1] : (span){-INFINITY, INFINITY};
    if (isnan(at.level))
        return band;
    if (before > 0)
        band.lo = greater(band.lo, lift_to(gun, at.level - HEIGHT_SLACK, at.tick - 1));
    band.hi = lesser(band.hi, lift_to(gun, at.level, at.tick));
    return band;
}

void tnt_arcs_landing_in(arc_table *arcs, impact at, const problem *p, const arc_table *aloft,
                         size_t most)
{
    const cannon *gun = p->gun;
    const arc_table *allowed = &p->arcs;
    tnt_projectile type = gun->spec->info.projectile;
    span band = landing_band(at, gun, aloft);
    double margin = lesser(BAND_MARGIN, (band.hi - band.lo) / 2);
    /* A pearl's thrower arrives where it was when that tick began. In the first, that is the start
     * whatever the push, so any reach will do. */
    int moves = is_thrown(type) && at.tick > 1 ? at.tick - 1 : at.tick;
    flight_terms terms = tnt_flight_terms(&gun->law, moves);
    double reach = terms.reach;
    double speed = terms.decay * gun->rules.ground_friction;
    int slid_to = at.tick;
    arcs->count = 0;
    for (size_t i = tnt_arcs_find(allowed, at.tick);
         band.lo <= band.hi + BAND_MARGIN && i < allowed->count && arcs->count < most; i++) {
        if (allowed->ticks[i] < at.tick)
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
        arcs->rise[arc] = is_thrown(type) ? -terms.drop / reach : 0;
        arcs->allowed_lift[arc] = (span){band.lo - BAND_MARGIN, band.hi + BAND_MARGIN};
        arcs->aimed_lift[arc] = (span){band.lo + margin, band.hi - margin};
        /* Sand and pearls go no further, and TNT soon stops, so a later T would only rank behind.
         */
        if (type != TNT_PRIMED_TNT || (speed < 1e-13 && p->minimize != MINIMIZE_CHANGES))
            break;
    }
}
