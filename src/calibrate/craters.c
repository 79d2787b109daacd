#include "calibrate/craters.h"

void tnt_crater_law_init(crater_law *law, const cannon *gun, const game_rules *rules)
{
    law->start = spec_start(gun->spec);
    law->ending = PROJECTILES[gun->spec->info.projectile].ending;
    law->world_bottom = rules->world_bottom;
    law->fastest_rise = INFINITY;
    law->flight[0] = tnt_flight_terms(&gun->law, 0);
    law->slide[0] = 0;
    for (int tick = 1; tick < CRATER_TICKS; tick++) {
        flight_terms terms = tnt_flight_terms(&gun->law, tick);
        law->flight[tick] = terms;
        law->rise[tick].level = -terms.drop / terms.reach;
        law->rise[tick].each = 1 / terms.reach;
        law->slide[tick] = rules->ground_friction * (1 + gun->law.drag * law->slide[tick - 1]);
        if (tick > SAND_LIFE_OUTSIDE)
            law->fastest_rise = lesser(
                law->fastest_rise, (rules->world_top - law->start.y - terms.drop) / terms.reach);
    }
}

/* Of upward launches, in blocks a tick. A band is less than a tick of flight wide. */
#define LOWEST_BAND (-1.0)
#define BANDS_PER_UNIT 64.0

/* The upward launch that lasts out the tick. It ascends once a shot can have reached the height. */
static double least_rise(const crater_law *law, double height, int tick)
{
    return law->rise[tick].level + (height - law->start.y) * law->rise[tick].each;
}

static crater_level level_of(const crater_law *law, double height)
{
    crater_level level = {.height = height};
    int tick = height > law->start.y;
    while (tick > 0 && tick + 1 < CRATER_TICKS &&
           least_rise(law, height, tick + 1) < least_rise(law, height, tick))
        tick++;
    for (int band = 0; band < RISE_BANDS; band++) {
        double rise = band == 0 ? -INFINITY : LOWEST_BAND + band / BANDS_PER_UNIT;
        while (tick + 1 < CRATER_TICKS && least_rise(law, height, tick + 1) <= rise)
            tick++;
        level.aloft[band] = (uint16_t)tick;
    }
    return level;
}

crater_level tnt_crater_level_at(const crater_law *law, const tnt_spec *spec, vec3 crater)
{
    double wanted = isnan(crater.y) ? MAX_CELL_HEIGHT : crater.y;
    double nearest = spec->ground <= law->start.y ? spec->ground : -INFINITY;
    box3 column = {vec3_of(crater.x, -MAX_CELL_HEIGHT, crater.z),
                   vec3_of(crater.x, MAX_CELL_HEIGHT, crater.z)};
    block_scan scan = tnt_blocks_near(&spec->blocks, &column);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan)) {
        for (size_t i = 0; i < b->collision.count; i++) {
            double top = scan.cell.y + b->collision.boxes[i].hi.y;
            nearest = fabs(top - wanted) < fabs(nearest - wanted) ? top : nearest;
        }
    }
    return level_of(law, nearest);
}

/* The last tick that ends in the air, up to `most`. */
static int ticks_aloft(const crater_law *law, const crater_level *level, double rise, int most)
{
    double band = (rise - LOWEST_BAND) * BANDS_PER_UNIT;
    int last = level->aloft[band > 0 ? (int)lesser(band, RISE_BANDS - 1) : 0];
    if (last >= most)
        return most;
    /* This step is taken as often as not, so it is made without a branch. */
    last += least_rise(law, level->height, last + 1) <= rise;
    while (last < most && least_rise(law, level->height, last + 1) <= rise)
        last++;
    return last;
}

bool tnt_crater_find(const crater_law *law, const crater_level *level, double rise, int ticks,
                     double *reach, double *height)
{
    int most = ticks < CRATER_TICKS ? ticks : CRATER_TICKS - 1;
    int aloft = ticks_aloft(law, level, rise, most);
    bool may_expire =
        law->ending == TNT_LANDED && aloft > SAND_LIFE_OUTSIDE &&
        (aloft > SAND_LIFE || rise > law->fastest_rise || level->height <= law->world_bottom + 1);
    if (may_expire || (aloft == most && most < ticks))
        return false;
    /* A pearl ends where it was before the tick of its impact. */
    bool has_landed = aloft < ticks && law->ending != TNT_HIT;
    const flight_terms *flown = &law->flight[aloft + has_landed];
    *reach = flown->reach;
    if (has_landed && law->ending == TNT_EXPLODED) {
        int sliding = ticks - aloft - 1;
        *reach += flown->decay * law->slide[sliding < CRATER_TICKS ? sliding : CRATER_TICKS - 1];
    }
    /* One that never rose to the level ends as far under it as it stayed. */
    *height = law->start.y + law->flight[aloft].reach * rise + law->flight[aloft].drop;
    *height = has_landed ? lesser(*height, level->height) : *height;
    return true;
}
