#include "spec/repeaters.h"

#include "model/game.h"

static int room_in(int setting, int wanted)
{
    int room = wanted > 0 ? LONGEST_SETTING - setting : setting - 1;
    int needed = wanted > 0 ? wanted : -wanted;
    return room < needed ? room : needed;
}

/* Of those that can take the most of `wanted`, the last. */
static uint8_t *best_to_turn(repeater_row *row, int wanted)
{
    uint8_t *best = NULL;
    for (uint8_t *at = row->settings; at < row->settings + row->count; at++)
        if (room_in(*at, wanted) >= (best ? room_in(*best, wanted) : 1))
            best = at;
    return best;
}

/* Repeaters are added or taken away only where turning them cannot do it. */
static void set_total(repeater_row *row, int total)
{
    if (row->count > (size_t)total)
        row->count = (size_t)total;
    int wanted = total;
    for (size_t i = 0; i < row->count; i++)
        wanted -= row->settings[i];
    for (uint8_t *turned; wanted != 0 && (turned = best_to_turn(row, wanted));) {
        int step = wanted > 0 ? room_in(*turned, wanted) : -room_in(*turned, wanted);
        *turned = (uint8_t)(*turned + step);
        wanted -= step;
    }
    for (; wanted > 0; wanted -= LONGEST_SETTING)
        row->settings[row->count++] = (uint8_t)room_in(0, wanted);
}

/* Two pistons in a row take an odd number of ticks, but only behind a repeater. */
tnt_timing tnt_time_row(const repeater_row *built, int64_t ticks, repeater_row *row)
{
    enum { TWO_PISTONS = 5 };
    int64_t delay = ticks - 1;
    bool needs_pistons = delay % 2 != 0;
    *row = (repeater_row){0};
    if (ticks > FUSE_TICKS)
        return TNT_TIMING_TOO_LONG;
    if (needs_pistons && delay <= TWO_PISTONS)
        return TNT_TIMING_TOO_SHORT;
    *row = *built;
    set_total(row, (int)(needs_pistons ? delay - TWO_PISTONS : delay) / TICKS_PER_SETTING);
    return needs_pistons ? TNT_TIMING_PISTONS : TNT_TIMING_REPEATERS;
}
