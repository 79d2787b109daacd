#include "calibrate/quick_replay.h"

enum { LONGEST_LEAP = 16, STEPS_PER_LEAP = 12 };

/* In blocks a tick. A slide this slow has a hundredth of a block left. */
#define CREEP 0.003

/* Flies so many ticks at once, if nothing is near that part of the flight. */
static bool leap(world *w, const flight_law *law, int ticks)
{
    entity *e = w->watched;
    motion now = {e->position, e->velocity};
    motion then = tnt_flight_after(law, now, ticks);
    box3 last = tnt_entity_box(e->type, then.position);
    box3 swept = e->box;
    box_include(&swept, last.lo);
    box_include(&swept, last.hi);
    if (now.velocity.y > 0 && then.velocity.y < 0)
        swept.hi.y += now.velocity.y * ticks;
    w->steps += STEPS_PER_LEAP;
    if (swept.lo.y <= w->ground)
        return false;
    /* A scan reaches a cell further than it is asked to, for the sake of fences. */
    block_scan scan = tnt_blocks_near(w->blocks, &swept);
    if (tnt_blocks_next(&scan))
        return false;
    world_leap(w, then, ticks);
    return true;
}

void tnt_play_quickly(world *w, const crater_law *craters, const flight_law *law, int ticks)
{
    entity *e = w->watched;
    /* Sand may expire in any later tick. */
    int last_leap = craters->ending == TNT_LANDED ? (int)lesser(ticks, SAND_LIFE_OUTSIDE) : ticks;
    int stride = 0;
    while (w->tick < ticks && e->count > 0) {
        if (stride > 1 && w->tick + stride < last_leap && leap(w, law, stride))
            continue;
        stride /= 2;
        if (stride > 1)
            continue;
        tnt_world_tick(w);
        if (e->count > 0 && e->on_ground && level_distance(e->velocity, VEC3_ZERO) < CREEP) {
            int left = (int)lesser(ticks - w->tick, CRATER_TICKS);
            double reach = left > 0 ? 1 + law->drag * craters->slide[left - 1] : 0;
            e->position.x += reach * e->velocity.x;
            e->position.z += reach * e->velocity.z;
            return;
        }
        stride = !e->on_ground && w->tick % 4 == 1 ? LONGEST_LEAP : 0;
    }
}
