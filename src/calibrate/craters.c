#include "calibrate/craters.h"

void tnt_crater_law_init(crater_law *law, const cannon *gun, const game_rules *rules)
{
    law->start = spec_start(gun->spec);
    law->ground = gun->spec->ground;
    law->ending = PROJECTILES[gun->spec->info.projectile].ending;
    law->holds = isfinite(law->ground) && law->start.y >= law->ground;
    law->fastest_rise = law->ground > rules->world_bottom + 1 ? INFINITY : -INFINITY;
    law->flight[0] = tnt_flight_terms(&gun->law, 0);
    law->least_rise[0] = -INFINITY;
    law->slide[0] = 0;
    for (int tick = 1; law->holds && tick < CRATER_TICKS; tick++) {
        flight_terms terms = tnt_flight_terms(&gun->law, tick);
        law->flight[tick] = terms;
        law->least_rise[tick] = (law->ground - law->start.y - terms.drop) / terms.reach;
        law->slide[tick] = rules->ground_friction * (1 + gun->law.drag * law->slide[tick - 1]);
        if (tick > SAND_LIFE_OUTSIDE)
            law->fastest_rise = lesser(
                law->fastest_rise, (rules->world_top - law->start.y - terms.drop) / terms.reach);
    }
}

/* The last tick that ends in the air, up to `most`. */
static int ticks_aloft(const crater_law *law, double rise, int most)
{
    const double *last = law->least_rise;
    for (int count = most + 1; count > 1; count -= count / 2)
        last += last[count / 2] <= rise ? count / 2 : 0;
    return (int)(last - law->least_rise);
}

bool tnt_crater_find(const crater_law *law, vec3 velocity, int ticks, vec3 *end)
{
    if (!law->holds)
        return false;
    int most = ticks < CRATER_TICKS ? ticks : CRATER_TICKS - 1;
    int aloft = ticks_aloft(law, velocity.y, most);
    bool may_expire = law->ending == TNT_LANDED && aloft > SAND_LIFE_OUTSIDE &&
                      (aloft > SAND_LIFE || velocity.y > law->fastest_rise);
    if (may_expire || (aloft == most && most < ticks))
        return false;
    /* A pearl ends where it was before the tick of its impact. */
    bool is_on_ground = aloft < ticks && law->ending != TNT_HIT;
    const flight_terms *flown = &law->flight[aloft + is_on_ground];
    double reach = flown->reach;
    if (is_on_ground && law->ending == TNT_EXPLODED) {
        int sliding = ticks - aloft - 1;
        reach += flown->decay * law->slide[sliding < CRATER_TICKS ? sliding : CRATER_TICKS - 1];
    }
    *end = vec3_add_scaled(law->start, reach, velocity);
    end->y = is_on_ground ? law->ground : end->y + flown->drop;
    return true;
}
