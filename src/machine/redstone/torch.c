/* Redstone torches, which go out while the block that holds them has power. */
#include "machine/redstone/parts.h"

enum { DELAY = 2 };
/* One that goes out this often within so many ticks burns out, and stays out for a while. */
enum { BURN_OUT_DIMMINGS = 8, BURN_OUT_WINDOW = 60, BURN_OUT_TICKS = 160 };

static direction mount_side(const state *s)
{
    return s->part == &TNT_WALL_TORCH ? opposite(facing_of(s)) : DOWN;
}

static bool is_as_due(level *l, cell at, const state *s)
{
    return s->values[P_LIT] != (tnt_power_from(l, beside(at, mount_side(s)), mount_side(s)) > 0);
}

static bool is_burnt_out(level *l, cell at)
{
    struct redstone *r = l->redstone;
    size_t kept = 0;
    int own = 0;
    l->steps += r->dimmings.count / 4;
    for (size_t i = 0; i < r->dimmings.count; i++) {
        torch_dimming dimming = r->dimmings.items[i];
        if (l->tick - dimming.tick <= BURN_OUT_WINDOW) {
            r->dimmings.items[kept++] = dimming;
            own += cell_equal(dimming.at, at);
        }
    }
    r->dimmings.count = kept;
    return own >= BURN_OUT_DIMMINGS;
}

static void ticked(level *l, cell at, const state *s)
{
    struct redstone *r = l->redstone;
    bool was_lit = s->values[P_LIT];
    if (is_as_due(l, at, s) || (!was_lit && is_burnt_out(l, at)))
        return;
    tnt_set_block(l, at, tnt_state_with(l, s, P_LIT, !was_lit), SET_ALL);
    if (!was_lit || !HAS_ROOM(l, r->dimmings))
        return;
    r->dimmings.items[r->dimmings.count++] = (torch_dimming){at, l->tick};
    if (is_burnt_out(l, at))
        tnt_schedule(l, at, s->kind, BURN_OUT_TICKS, PRIORITY_NORMAL);
}

static void notified(level *l, cell at, const state *s, const block_kind *cause)
{
    if (!is_as_due(l, at, s) && !tnt_is_due(l, at, s->kind))
        tnt_schedule(l, at, s->kind, DELAY, PRIORITY_NORMAL);
}

static void placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    notify_two_deep(l, at, s->kind);
}

static void removed(level *l, cell at, const state *s, bool by_piston)
{
    if (!by_piston)
        notify_two_deep(l, at, s->kind);
}

/* Strong upwards, and none into its mount. */
static int power(level *l, cell at, const state *s, direction towards, bool strong)
{
    bool reaches = strong ? towards == DOWN : towards != opposite(mount_side(s));
    return s->values[P_LIT] && reaches ? FULL_POWER : 0;
}

#define TORCH                                                                                      \
    .placed = placed, .removed = removed, .notified = notified, .ticked = ticked, .power = power

const part TNT_FLOOR_TORCH = {"redstone_torch", TORCH, .reshaped = tnt_check_floor,
                              .survives = tnt_stands_on_centre};
const part TNT_WALL_TORCH = {"redstone_wall_torch", TORCH, .reshaped = tnt_check_back,
                             .survives = tnt_leans_on_face};
