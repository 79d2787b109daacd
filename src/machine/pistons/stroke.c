/* One stroke of a piston: its changes of blocks and then its updates, each in the game's order. */
#include "machine/pistons/internal.h"

#include <string.h>

typedef struct {
    piston_load load;
    const state *carried[PUSH_LIMIT]; /* The moved blocks, as the stroke found them. */
    bool is_refilled[PUSH_LIMIT];     /* Their cells, by another or by the head. */
    /* What each cell held when its turn came: the cause that its updates name. */
    const state *broken_as[PUSH_LIMIT], *moved_as[PUSH_LIMIT];
} stroke;

/* The stroke's own updates can light a TNT block that it has already picked up. */
static void check_for_duplicate(level *l, const stroke *s, int i)
{
    cell at = s->load.moved[i];
    if (state_at(l, at) != s->carried[i] && strcmp(s->carried[i]->kind->name, "tnt") == 0)
        STOP(l, tnt_duplicated, tnt_cell_name(cell_corner(at)).text, EXACT(l->tick));
}

static void start_moving(level *l, stroke *s, moving_block m, const state *stand_in)
{
    for (int i = 0; i < s->load.moved_count; i++)
        if (cell_equal(s->load.moved[i], m.at)) {
            check_for_duplicate(l, s, i);
            s->is_refilled[i] = true;
        }
    tnt_moving_start(l, m, stand_in, SET_BY_PISTON);
}

static uint32_t java_hash(cell at)
{
    uint32_t hash = ((uint32_t)at.z * 31 + (uint32_t)at.y) * 31 + (uint32_t)at.x;
    return hash ^ hash >> 16;
}

/* The cells that are left empty, as the game's hash table of the moved cells gives them: by bucket,
 * and then as listed. It has 16 buckets, and twice as many each time that one gets over 8 cells. */
static int list_vacated(const stroke *s, int vacated[PUSH_LIMIT])
{
    uint32_t hashes[PUSH_LIMIT];
    uint32_t buckets = 16;
    for (int i = 0; i < s->load.moved_count; i++) {
        hashes[i] = java_hash(s->load.moved[i]);
        int sharing = 1;
        for (int k = 0; k < i; k++)
            sharing += (hashes[k] & (buckets - 1)) == (hashes[i] & (buckets - 1));
        if (sharing > 8)
            buckets *= 2;
    }
    int count = 0;
    for (uint32_t bucket = 0; bucket < buckets; bucket++)
        for (int i = 0; i < s->load.moved_count; i++)
            if (!s->is_refilled[i] && (hashes[i] & (buckets - 1)) == bucket)
                vacated[count++] = i;
    return count;
}

static void vacate(level *l, const stroke *s)
{
    int vacated[PUSH_LIMIT];
    int count = list_vacated(s, vacated);
    for (int k = 0; k < count; k++) {
        check_for_duplicate(l, s, vacated[k]);
        tnt_set_block(l, s->load.moved[vacated[k]], l->air, SET_BY_PISTON | SET_KEEP_SHAPES);
    }
    for (int k = 0; k < count; k++)
        tnt_reshape_around(l, s->load.moved[vacated[k]], l->air, SET_QUIET);
}

static void notify_all(level *l, const stroke *s)
{
    for (int i = s->load.broken_count - 1; i >= 0; i--) {
        const state *was = s->broken_as[i];
        if (was->part->removed)
            was->part->removed(l, s->load.broken[i], was, false);
        tnt_reshape_further(l, s->load.broken[i], was, SET_QUIET);
        tnt_notify_around(l, s->load.broken[i], was->kind);
    }
    for (int i = s->load.moved_count - 1; i >= 0; i--)
        tnt_notify_around(l, s->load.moved[i], s->moved_as[i]->kind);
}

bool tnt_stroke(level *l, cell at, const state *piston, bool extends)
{
    const struct pistons *p = l->pistons;
    direction facing = facing_of(piston);
    cell front = beside(at, facing);
    if (!extends && state_at(l, front)->part == &TNT_PISTON_HEAD)
        tnt_set_block(l, front, l->air, SET_KEEP_SHAPES);
    stroke s = {0};
    if (!tnt_load_find(l, at, facing, extends, &s.load))
        return false;

    for (int i = 0; i < s.load.moved_count; i++)
        s.carried[i] = state_at(l, s.load.moved[i]);
    for (int i = s.load.broken_count - 1; i >= 0; i--) {
        s.broken_as[i] = state_at(l, s.load.broken[i]);
        tnt_set_block(l, s.load.broken[i], l->air, SET_KEEP_SHAPES);
    }
    const state *stand_in = tnt_state_with(l, p->stand_in, P_FACING, (int)facing);
    for (int i = s.load.moved_count - 1; i >= 0; i--) {
        cell to = beside(s.load.moved[i], s.load.heading);
        s.moved_as[i] = state_at(l, s.load.moved[i]);
        start_moving(l, &s, (moving_block){to, s.carried[i], s.load.heading, .is_pushed = extends},
                     stand_in);
    }
    if (extends) {
        moving_block head = {front, matching(l, p->head, piston), facing, EXTENDING_HEAD,
                             .is_pushed = true};
        start_moving(l, &s, head, matching(l, stand_in, piston));
    }
    vacate(l, &s);
    notify_all(l, &s);
    if (extends)
        tnt_notify_around(l, front, p->head->kind);
    return true;
}
