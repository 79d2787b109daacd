/* A conductor passes on the strong power that it is given, but only as weak power. */
#include "machine/level/level.h"

int tnt_power_from_except(level *l, cell from, direction towards, const part *ignored)
{
    const state *s = state_at(l, from);
    int most =
        s->part->power && s->part != ignored ? s->part->power(l, from, s, towards, false) : 0;
    if (!state_has(s, CONDUCTS))
        return most;
    for (direction d = DOWN; d < DIRECTIONS && most < FULL_POWER; d++) {
        cell next = beside(from, d);
        const state *source = state_at(l, next);
        if (source->part->power && source->part != ignored)
            most = stronger(most, source->part->power(l, next, source, d, true));
    }
    return most;
}

int tnt_power_from(level *l, cell from, direction towards)
{
    return tnt_power_from_except(l, from, towards, NULL);
}

bool tnt_is_powered(level *l, cell at)
{
    for (direction d = DOWN; d < DIRECTIONS; d++)
        if (tnt_power_from(l, beside(at, d), d) > 0)
            return true;
    return false;
}
