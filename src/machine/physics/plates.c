/* Pressure plates, as TNT and falling blocks press them. */
#include "machine/physics/entities.h"

#include <string.h>

enum { HEAVY_LOAD = 150, PLAIN_DELAY = 20, WEIGHTED_DELAY = 10 };

static bool is_weighted(const state *s)
{
    return strstr(s->kind->name, "weighted") != NULL;
}

static int power_of(const state *s)
{
    return s->values[P_POWER] + FULL_POWER * s->values[P_POWERED];
}

/* Stone feels only mobs. */
static int power_of_load(level *l, cell at, const state *s)
{
    box3 felt = {vec3_of(at.x + 0.0625, at.y, at.z + 0.0625),
                 vec3_of(at.x + 0.9375, at.y + 0.25, at.z + 0.9375)};
    size_t count;
    const body *bodies = tnt_bodies(l, &count);
    int load = 0;
    for (size_t i = 0; i < count; i++)
        load += !bodies[i].is_gone && boxes_overlap(&felt, &bodies[i].box);
    l->steps += count / 4;
    if (!is_weighted(s))
        return load > 0 && !strstr(s->kind->name, "stone") ? FULL_POWER : 0;
    int full_load = strstr(s->kind->name, "heavy") ? HEAVY_LOAD : FULL_POWER;
    return load >= full_load ? FULL_POWER : (int)ceilf((float)load / (float)full_load * FULL_POWER);
}

static void notify(level *l, cell at, const state *s)
{
    tnt_notify_around(l, at, s->kind);
    tnt_notify_around(l, beside(at, DOWN), s->kind);
}

static void weigh(level *l, cell at, const state *s)
{
    int power = power_of_load(l, at, s);
    if (power != power_of(s)) {
        const state *pressed = is_weighted(s) ? tnt_state_with(l, s, P_POWER, power)
                                              : tnt_state_with(l, s, P_POWERED, power > 0);
        tnt_set_block(l, at, pressed, SET_QUIET);
        notify(l, at, s);
    }
    if (power > 0)
        tnt_schedule(l, at, s->kind, is_weighted(s) ? WEIGHTED_DELAY : PLAIN_DELAY,
                     PRIORITY_NORMAL);
}

void tnt_press_plates(level *l)
{
    struct entities *all = l->entities;
    for (size_t i = 0; i < all->touched.count; i++) {
        cell at = all->touched.items[i];
        const state *s = state_at(l, at);
        if (material_of(s) == PLATE && power_of(s) == 0)
            weigh(l, at, s);
        else if (material_of(s) == REDSTONE_ORE)
            tnt_set_block(l, at, tnt_state_with(l, s, P_LIT, true), SET_ALL);
    }
    all->touched.count = 0;
}

void tnt_plate_ticked(level *l, cell at, const state *s)
{
    if (power_of(s) > 0)
        weigh(l, at, s);
}

void tnt_plate_removed(level *l, cell at, const state *s, bool by_piston)
{
    if (!by_piston && power_of(s) > 0)
        notify(l, at, s);
}

bool tnt_plate_survives(level *l, cell at, const state *s)
{
    cell under = beside(at, DOWN);
    return is_sturdy_at(l, under, HOLDS_RIM_ABOVE) || is_sturdy_at(l, under, HOLDS_CENTRE_ABOVE);
}

const state *tnt_plate_reshaped(level *l, cell at, const state *s, direction side,
                                const state *other)
{
    return side == DOWN && !tnt_plate_survives(l, at, s) ? l->air : s;
}

int tnt_plate_power(level *l, cell at, const state *s, direction towards, bool strong)
{
    return !strong || towards == UP ? power_of(s) : 0;
}
