/* An entity's move among blocks that never change. */
#include "world/world.h"

enum { STEPS_PER_MOVE = 5, STEPS_PER_BLOCK = 2 };

static void gather_obstacles(const world *w, sweep *s)
{
    block_scan scan = tnt_blocks_near(w->blocks, &s->swept);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan)) {
        if (s->obstacle_count + b->collision.count >= w->obstacle_room) {
            s->crowd = w->blocks;
            s->ground = w->ground;
            return;
        }
        s->blocks_seen++;
        tnt_sweep_add(s, &b->collision, scan.cell, b);
    }
    tnt_sweep_add_ground(s, w->ground);
}

static void look_along_legs(world *w, box3 box, vec3 wanted, vec3 allowed)
{
    for (int leg = 0; leg < AXES; leg++) {
        int axis = leg_axis(&w->rules, wanted, leg);
        vec3 way = VEC3_ZERO;
        way.axis[axis] = allowed.axis[axis];
        tnt_look_for_unmodelled(w, &box, way);
        box = box_moved(&box, way);
    }
}

void tnt_entity_move(world *w, entity *e)
{
    sweep s = tnt_sweep_begin(&w->rules, &e->box, e->velocity, w->obstacles);
    gather_obstacles(w, &s);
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
