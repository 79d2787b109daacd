/* An entity's move among the level's blocks, by itself or by a piston. */
#include "machine/physics/entities.h"

#include "machine/level/merge.h"

#include <string.h>

#define MOST_CELLS_AT_ONCE 8192
enum { STEPS_PER_MOVE = 10, FINEST_GRID = 8 };

static bool make_room(level *l, sweep *s, size_t more)
{
    struct entities *all = l->entities;
    while (all->obstacles.capacity < s->obstacle_count + more) {
        all->obstacles.count = all->obstacles.capacity;
        if (!HAS_ROOM(l, all->obstacles))
            return false;
    }
    s->obstacles = all->obstacles.items;
    return true;
}

static void add_box(sweep *s, const box3 *box)
{
    obstacle *added = &s->obstacles[s->obstacle_count++];
    added->box = *box;
    added->origin = VEC3_ZERO;
    added->continues_shape = false;
}

/* Into how many equal slices the game cuts a cell for this box: 1, 2, 4 or 8; or 0 if none fit. */
static int slices_for(const box3 *box, int axis)
{
    double lo = box->lo.axis[axis];
    double hi = box->hi.axis[axis];
    for (int slices = 1; lo >= 0 && hi <= 1 && slices <= FINEST_GRID; slices *= 2)
        if (lo * slices == floor(lo * slices) && hi * slices == floor(hi * slices))
            return slices;
    return 0;
}

static void add_plane(level *l, sweep *s, const box3 *box, vec3 corner, int axis, double at)
{
    box3 plane = *box;
    plane.lo.axis[axis] = plane.hi.axis[axis] = at;
    box3 placed = box_moved(&plane, corner);
    if (at > box->lo.axis[axis] && at < box->hi.axis[axis] && make_room(l, s, 1))
        add_box(s, &placed);
}

/* The game keeps a shape as a grid of voxels, and what is already inside one stops at the next. */
static void add_inner_planes(level *l, sweep *s, const shape *whole, const box3 *box, vec3 corner)
{
    for (const box3 *cutter = whole->boxes; cutter < whole->boxes + whole->count; cutter++) {
        int slices[AXES] = {slices_for(cutter, 0), slices_for(cutter, 1), slices_for(cutter, 2)};
        bool is_on_grid = slices[0] && slices[1] && slices[2];
        for (int axis = 0; axis < AXES; axis++) {
            add_plane(l, s, box, corner, axis, cutter->lo.axis[axis]);
            add_plane(l, s, box, corner, axis, cutter->hi.axis[axis]);
            for (int i = 0; is_on_grid && i <= slices[axis]; i++)
                add_plane(l, s, box, corner, axis, (double)i / slices[axis]);
        }
    }
}

static bool touches(const shape *collision, vec3 corner, const box3 *space)
{
    box3 tested = shape_is_cube(collision) ? *space : box_grown(space, -EPSILON);
    for (size_t i = 0; i < collision->count; i++) {
        box3 placed = box_moved(&collision->boxes[i], corner);
        if (boxes_overlap(&tested, &placed))
            return true;
    }
    return false;
}

static void add_block(level *l, sweep *s, const body *b, const placed_state *solid)
{
    const shape *collision = shape_at(l, solid->at, solid->state, b->position.y);
    vec3 corner = solid->space.lo;
    /* Only what is inside a shape can tell how it is cut. The game turns a head, cuts and all. */
    box3 room[MAX_BLOCK_BOXES];
    shape recut;
    if (collision->count > 1 && touches(collision, corner, &b->box) &&
        strcmp(solid->state->kind->name, "piston_head") != 0) {
        recut = tnt_boxes_merged(*collision, room);
        collision = &recut;
    }
    size_t first = s->obstacle_count;
    if (!make_room(l, s, collision->count))
        return;
    tnt_sweep_add(s, collision, corner, NULL);
    if (s->obstacle_count == first || shape_is_cube(collision))
        return;
    if (material_of(solid->state) == NOT_MODELLED)
        tnt_refuse_contact(l, solid->at, solid->state);
    box3 inner = box_grown(&b->box, -EPSILON);
    for (size_t i = 0; i < collision->count; i++) {
        box3 placed = box_moved(&collision->boxes[i], corner);
        if (boxes_overlap(&inner, &placed))
            add_inner_planes(l, s, collision, &collision->boxes[i], corner);
    }
    for (size_t i = first + 1; i < s->obstacle_count; i++)
        s->obstacles[i].continues_shape = true;
}

/* Of blocks equally near, the game takes the greatest by y, then z, then x. */
static bool find_support(level *l, body *b, const surroundings *near, const box3 *sole)
{
    double nearest = INFINITY;
    for (size_t i = 0; i < near->solids.count; i++) {
        placed_state solid = near->solids.items[i];
        vec3 corner = cell_corner(solid.at);
        if (!touches(shape_at(l, solid.at, solid.state, b->position.y), corner, sole))
            continue;
        vec3 offset = vec3_sub(vec3_add(corner, vec3_of(0.5, 0.5, 0.5)), b->position);
        double distance = vec3_dot(offset, offset);
        if (distance < nearest || (distance == nearest && solid.at.y >= b->support.y)) {
            nearest = distance;
            b->support = solid.at;
        }
    }
    return nearest < INFINITY;
}

/* One that has just slid off an edge still stands on the block that it left. */
static void update_support(level *l, body *b, const surroundings *near, vec3 moved)
{
    box3 sole = b->box;
    sole.hi.y = sole.lo.y;
    sole.lo.y -= 1e-6;
    b->has_support = b->on_ground && find_support(l, b, near, &sole);
    if (b->on_ground && !b->has_support && !b->hangs) {
        sole = box_moved(&sole, vec3_of(-moved.x, 0, -moved.z));
        b->has_support = find_support(l, b, near, &sole);
    }
    b->hangs = b->on_ground && !b->has_support;
}

cell tnt_cell_under(const level *l, const body *b, float depth)
{
    cell under = cell_of(vec3_of(b->position.x, b->position.y - (double)depth, b->position.z));
    if (!b->has_support || !l->rules.tracks_support)
        return under;
    const char *family = state_at(l, b->support)->kind->family;
    bool is_tall = strcmp(family, "wall") == 0 || strcmp(family, "fence_gate") == 0 ||
                   (depth <= 0.5F && strcmp(family, "fence") == 0);
    return is_tall ? b->support : (cell){b->support.x, under.y, b->support.z};
}

static const surroundings *gather(level *l, sweep *s, const body *b)
{
    const surroundings *near = tnt_surroundings(l, &s->swept);
    for (size_t i = 0; i < near->solids.count; i++) {
        const placed_state *solid = &near->solids.items[i];
        if (!solid->is_cube || s->is_one_axis)
            add_block(l, s, b, solid);
        else if (boxes_overlap(&s->swept, &solid->space) && make_room(l, s, 1))
            add_box(s, &solid->space);
    }
    if (make_room(l, s, 1))
        tnt_sweep_add_ground(s, l->ground);
    l->steps += STEPS_PER_MOVE + 2 * near->solids.count;
    return near;
}

/* A fast slanting move may span millions of the terrain's blocks, of which its legs meet few. */
static bool spans_much_terrain(const level *l, vec3 wanted)
{
    return l->blocks->land &&
           (fabs(wanted.x) + 2) * (fabs(wanted.y) + 2) * (fabs(wanted.z) + 2) > MOST_CELLS_AT_ONCE;
}

static vec3 allowed_leg_by_leg(level *l, const body *b, vec3 wanted)
{
    box3 box = b->box;
    vec3 allowed = VEC3_ZERO;
    for (int leg = 0; leg < AXES; leg++) {
        int axis = leg_axis(&l->rules, wanted, leg);
        vec3 way = VEC3_ZERO;
        way.axis[axis] = wanted.axis[axis];
        sweep s = tnt_sweep_begin(&l->rules, &box, way, NULL);
        gather(l, &s, b);
        way = tnt_sweep_finish(&s);
        allowed.axis[axis] = way.axis[axis];
        box = box_moved(&box, way);
    }
    return allowed;
}

static const surroundings *move(level *l, body *b, vec3 wanted)
{
    sweep s = tnt_sweep_begin(&l->rules, &b->box, wanted, NULL);
    const surroundings *near = spans_much_terrain(l, wanted) ? NULL : gather(l, &s, b);
    vec3 allowed = near ? tnt_sweep_finish(&s) : allowed_leg_by_leg(l, b, wanted);
    tnt_move_make(&s, allowed, b->type, &b->position, &b->box);
    if (!near) {
        box3 around = box_grown(&b->box, 1);
        near = tnt_surroundings(l, &around);
    }
    b->on_ground = allowed.y != wanted.y && wanted.y < 0;
    if (near->has_materials)
        update_support(l, b, near, allowed);
    else
        b->has_support = b->hangs = false;

    tnt_move_stop_at_walls(&s, allowed, &b->velocity);
    if (allowed.y != wanted.y)
        b->velocity.y = near->has_materials ? tnt_rebound(l, b) : 0;
    if (near->has_materials)
        tnt_drag_on_floor(l, b);
    return near;
}

static void leave_web(body *b)
{
    if (b->is_in_web)
        b->velocity = VEC3_ZERO;
    b->is_in_web = false;
}

const surroundings *tnt_body_move(level *l, body *b)
{
    vec3 from = b->position;
    b->velocity.y -= l->rules.bodies[b->type].gravity;
    vec3 wanted = b->velocity;
    if (b->is_in_web)
        wanted = vec3_mul(wanted, vec3_of(0.25, (double)0.05F, 0.25));
    leave_web(b);
    const surroundings *near = move(l, b, wanted);
    if (near->has_materials || spans_much_terrain(l, wanted))
        tnt_pass_through(l, b, from, wanted);
    return near;
}

void tnt_shove(level *l, body *b, vec3 by)
{
    vec3 from = b->position;
    if (!vec3_equal(by, VEC3_ZERO)) {
        leave_web(b);
        move(l, b, by);
    }
    tnt_pass_through(l, b, from, by);
}
