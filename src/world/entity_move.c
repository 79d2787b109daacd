/* An entity's move among blocks that never change. */
#include "world/landscape.h"
#include "world/world.h"

enum { STEPS_PER_MOVE = 5, STEPS_PER_BLOCK = 2, STEPS_PER_TERRAIN_MOVE = 10 };
#define MOST_PIECES_OF_WAY 1024

static void gather_obstacles(const world *w, sweep *s)
{
    block_scan scan = tnt_blocks_near(w->blocks, &s->swept);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan)) {
        s->blocks_seen++;
        tnt_sweep_add(s, &b->collision, scan.cell, b);
    }
    tnt_sweep_add_ground(s, w->ground);
}

void tnt_look_for_unmodelled(world *w, const box3 *box, vec3 way)
{
    if (!w->blocks->land || !w->blocks->land->has_unmodelled)
        return;
    /* A slanting way is cut up, so that its pieces' boxes keep close to it. */
    vec3 sides = vec3_abs(way);
    double slant = sides.x + sides.y + sides.z - greater(sides.x, greater(sides.y, sides.z));
    int pieces = (int)clamp(ceil(2 * slant), 1, MOST_PIECES_OF_WAY);
    vec3 piece = vec3_scale(way, 1.0 / pieces);
    box3 first = box_stretched(box, piece);
    first = box_grown(&first, EPSILON);
    for (int i = 0; i < pieces && !w->unmodelled.block; i++) {
        box3 space = box_moved(&first, vec3_scale(piece, i));
        block_scan scan = tnt_blocks_near(w->blocks, &space);
        for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan)) {
            if (!b->is_unmodelled || w->unmodelled.block)
                continue;
            box3 cell = box_of_cell(scan.cell);
            if (boxes_overlap(&space, &cell))
                w->unmodelled = (contact){.tick = w->tick, .block = b, .cell = scan.cell};
        }
    }
}

static void look_along_legs(world *w, box3 box, vec3 wanted, vec3 allowed)
{
    for (int leg = 0; leg < AXES; leg++) {
        int axis = leg_axis(&w->rules, wanted, leg);
        vec3 way = VEC3_ZERO;
        way.axis[axis] = allowed.axis[axis];
        if (allowed.axis[axis] != 0 || leg == 0)
            tnt_look_for_unmodelled(w, &box, way);
        box = box_moved(&box, way);
    }
}

/* Whether nothing is near enough to shorten its move, and no part of that is tiny enough to drop.
 */
static bool has_clear_way(const world *w, const entity *e)
{
    const box3 *cells = &w->blocks->cells;
    bool is_clear = !has_blocks(w->blocks);
    for (int axis = 0; axis < AXES; axis++) {
        double move = e->velocity.axis[axis];
        if (move != 0 && !(fabs(move) > TINY_MOVE))
            return false;
        is_clear |= e->box.hi.axis[axis] + greater(move, 0) < cells->lo.axis[axis] - BLOCK_REACH ||
                    e->box.lo.axis[axis] + lesser(move, 0) > cells->hi.axis[axis] + BLOCK_REACH;
    }
    return is_clear && e->velocity.y != 0 && e->box.lo.y + lesser(e->velocity.y, 0) >= w->ground;
}

void tnt_entity_move(world *w, entity *e)
{
    if (has_clear_way(w, e)) {
        tnt_move_by(&w->rules, e->velocity, e->type, &e->position, &e->box);
        e->on_ground = false;
        w->steps += STEPS_PER_MOVE;
        return;
    }
    sweep s = tnt_sweep_begin(&w->rules, &e->box, e->velocity, w->obstacles);
    if (w->blocks->land) {
        s.terrain = w->blocks;
        s.ground = w->ground;
        w->steps += STEPS_PER_TERRAIN_MOVE;
    } else {
        gather_obstacles(w, &s);
    }
    vec3 allowed = tnt_sweep_finish(&s);
    w->steps += STEPS_PER_BLOCK * s.blocks_seen;
    if (w->blocks->land && s.blocks_seen > 0)
        look_along_legs(w, e->box, s.wanted, allowed);

    /* Meeting a wall says more about a shot than sliding up to it did. */
    if (s.met && w->tick && (!e->first_contact.tick || (e->first_contact.is_floor && !s.met_floor)))
        e->first_contact = (contact){w->tick, s.met->block, false, s.met_floor, s.met->cell};
    tnt_move_make(&s, allowed, e->type, &e->position, &e->box);
    tnt_move_stop_at_walls(&s, allowed, &e->velocity);
    if (allowed.y != s.wanted.y)
        e->velocity.y = 0;
    e->on_ground = allowed.y != s.wanted.y && s.wanted.y < 0;
    w->steps += STEPS_PER_MOVE;
}
