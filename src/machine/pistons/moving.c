/* Blocks on the move. Each goes half a cell in the tick that it starts and half in the next, and
 * is set down in the third, always after the entities have moved. */
#include "machine/pistons/internal.h"

void tnt_moving_start(level *l, moving_block m, const state *stand_in, unsigned flags)
{
    struct pistons *p = l->pistons;
    /* The updates that this sends find the cell with no shape. */
    tnt_set_block(l, m.at, stand_in, flags);
    if (state_at(l, m.at) != stand_in || !HAS_ROOM(l, p->moving))
        return;
    m.to_go = 1;
    p->moving.items[p->moving.count++] = m;
    tnt_set_number(l, m.at, (int)p->moving.count);
}

moving_block *tnt_moving_at(const level *l, cell at)
{
    size_t number = state_at(l, at)->part == &TNT_MOVING_PISTON ? (size_t)number_at(l, at) : 0;
    return number > 0 && number <= l->pistons->moving.count ? &l->pistons->moving.items[number - 1]
                                                            : NULL;
}

/* The carried block keeps its water. */
void tnt_moving_cut_short(level *l, const moving_block *m)
{
    tnt_set_number(l, m->at, 0);
    const state *s = m->role == LOAD ? tnt_state_fitted(l, m->at, m->carried) : l->air;
    tnt_set_block(l, m->at, s, SET_ALL);
    tnt_notify(l, m->at, s->kind);
}

/* The carried block arrives dry, or breaks if it can't stand there. */
static void arrive(level *l, const moving_block *m)
{
    tnt_set_number(l, m->at, 0);
    const state *s = tnt_state_fitted(l, m->at, m->carried);
    if (state_has(s, IS_AIR)) {
        tnt_set_block(l, m->at, m->carried, SET_BY_PISTON | SET_KEEP_SHAPES);
        tnt_set_or_break(l, m->at, m->carried, s, SET_ALL);
    } else {
        tnt_set_block(l, m->at, tnt_state_with(l, s, P_WATERLOGGED, false),
                      SET_ALL | SET_BY_PISTON);
        tnt_notify(l, m->at, s->kind);
    }
}

static void advance(level *l, moving_block *m)
{
    m->last_tick = l->tick;
    tnt_shove_entities(l, m);
    m->to_go -= PISTON_SPEED;
    l->edits++;
}

void tnt_moving_tick(level *l)
{
    struct pistons *p = l->pistons;
    size_t kept = 0;
    for (size_t i = 0; i < p->moving.count && l->status == TNT_OK; i++) {
        moving_block *m = &p->moving.items[i];
        if (tnt_moving_at(l, m->at) != m)
            continue;
        if (m->to_go == 0) {
            arrive(l, m);
            continue;
        }
        advance(l, m);
        if (kept++ < i) {
            p->moving.items[kept - 1] = *m;
            tnt_set_number(l, m->at, (int)kept);
        }
    }
    p->moving.count = kept;
}

const part TNT_MOVING_PISTON = {
    .blocks = "moving_piston", .boxes = tnt_moving_boxes, .is_sturdy = tnt_moving_is_sturdy};
