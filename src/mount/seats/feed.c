/* The charges fall down a shaft, whose sides take out their kick. What is left of it moves them by
 * a few hundredths of a block, which is enough to land them on a ledge. So a side of the shaft is
 * either open, or closed from its lowest block up. */
#include "mount/seats/seats.h"

#define SHAFT_DRIFT 0.04
#define KICK_SPEED 0.02
/* The game drops a smaller shove than this. */
#define LEAST_SHOVE 0.0004

static box3 cube = {{{0, 0, 0}}, {{1, 1, 1}}};

const piece TNT_GUIDE = {.name = "glass",
                         .state = "minecraft:glass",
                         .collision = {1, &cube},
                         .outline = {1, &cube},
                         .sturdy = (1 << SIDES) - 1};

static const piece FLOOR_DISPENSER = {.name = "dispenser",
                                      .state = "minecraft:dispenser[facing=up,triggered=false]",
                                      .collision = {1, &cube},
                                      .outline = {1, &cube},
                                      .sturdy = (1 << SIDES) - 1,
                                      .is_immovable = true};

static const piece ROOF_DISPENSER = {.name = "dispenser",
                                     .state = "minecraft:dispenser[facing=down,triggered=false]",
                                     .collision = {1, &cube},
                                     .outline = {1, &cube},
                                     .sturdy = (1 << SIDES) - 1,
                                     .is_immovable = true};

const part_list *tnt_feed_floors(const layout *l, int level)
{
    static const part_list DISPENSER_ALONE = {.count = 1, .items = {{&FLOOR_DISPENSER, .row = -1}}};
    return l->feed == FEED_FROM_BELOW ? &DISPENSER_ALONE : &l->site->allowed.floors[level];
}

/* How far the kick carries TNT that falls for this many moves and then slides to rest. */
static double drift_of_fall(int moves)
{
    const double friction = 0.7 * TNT_DRAG;
    double drift = 0;
    double speed = KICK_SPEED;
    for (; moves > 1; moves--) {
        drift += speed;
        speed *= TNT_DRAG;
    }
    return drift + speed / (1 - friction);
}

/* A roof ends the hop in its first move, which saves at least five. */
static int moves_to_floor(feed_kind feed, int level)
{
    int moves = tnt_moves_to_fall_to(level_height(level) - (feed == FEED_FROM_ABOVE));
    return feed == FEED_FROM_ROOF ? moves - 5 : moves;
}

bool tnt_walls_clear_drift(feed_kind feed, const seat_coordinate coordinates[AXES])
{
    double drift = drift_of_fall(moves_to_floor(feed, coordinates[AXIS_Y].step));
    int nearest = coordinates[AXIS_X].step < coordinates[AXIS_Z].step ? AXIS_X : AXIS_Z;
    double gap = (double)coordinates[nearest].step / STEPS_PER_CELL + (1 - TNT_WIDTH) / 2;
    return gap >= drift + LEAST_SHOVE;
}

static bool add_guide(layout *l, vec3 cell, int seat)
{
    return tnt_layout_add(l, (placement){cell, &TNT_GUIDE, TNT_ROLE_GUIDE, seat, false});
}

/* One of the two guides becomes the dispenser. Without the other, the projectile could land on the
 * carried block under it. */
static bool feed_from_above(layout *l, const seat_coordinate coordinates[AXES])
{
    vec3 lit = neighbour(l->primed[PROJECTILE_SEAT], SIDE_UP);
    for (int axis = AXIS_X; axis < AXES; axis += 2)
        if (!add_guide(l, neighbour(lit, side_of(axis, -coordinates[axis].way)), PROJECTILE_SEAT))
            return false;
    return true;
}

/* The shaft from the priming cell up to a height, and this far into the column on one side. */
static box3 shaft_space(vec3 primed, double top, int side, double margin)
{
    box3 space = box_of_cell(primed);
    space.hi.y = top;
    vec3 outwards = vec3_scale(neighbour(VEC3_ZERO, side), margin);
    return box_stretched(&space, outwards);
}

/* No ray passes above `last_row`, so the tower can close the side from there. */
static bool line_side(layout *l, int side, double last_row, double top)
{
    vec3 primed = l->primed[CHARGE_SEAT];
    vec3 cell = neighbour(primed, side);
    while (cell.y < top && !tnt_layout_at(l, cell))
        cell.y++;
    if (cell.y > primed.y &&
        !tnt_layout_keep_clear(l, shaft_space(primed, cell.y, side, SHAFT_DRIFT)))
        return false;
    while (++cell.y <= last_row)
        if (!tnt_layout_at(l, cell) && !add_guide(l, cell, CHARGE_SEAT))
            return false;
    return true;
}

static bool add_shaft(layout *l)
{
    vec3 primed = l->primed[CHARGE_SEAT];
    vec3 projectile = l->primed[PROJECTILE_SEAT];
    double top = greater(primed.y, projectile.y) + 3;
    for (int row = (int)primed.y; row < top; row++) {
        vec3 cell = vec3_of(primed.x, row, primed.z);
        if (tnt_layout_at(l, cell) || vec3_equal(cell, projectile))
            return false;
    }
    if (!tnt_layout_keep_clear(l, shaft_space(primed, top, SIDE_UP, 0)))
        return false;
    for (int side = 0; side < SIDES; side++)
        if (side / 2 != AXIS_Y && !line_side(l, side, projectile.y, top))
            return false;
    return true;
}

static bool feed_from_roof(layout *l)
{
    vec3 roof = neighbour(l->primed[PROJECTILE_SEAT], SIDE_UP);
    return tnt_layout_add(
        l, (placement){roof, &ROOF_DISPENSER, TNT_ROLE_GUIDE, PROJECTILE_SEAT, false});
}

bool tnt_feed_add(layout *l, const proposal *p)
{
    return (l->feed != FEED_FROM_ABOVE || feed_from_above(l, p->coordinates[PROJECTILE_SEAT])) &&
           (l->feed != FEED_FROM_ROOF || feed_from_roof(l)) && add_shaft(l);
}
