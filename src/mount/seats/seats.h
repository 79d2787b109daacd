/* Where blocks can seat TNT, and when the pistons shove it there. */
#ifndef TNT_MOUNT_SEATS_H
#define TNT_MOUNT_SEATS_H

#include "mount/exposure/exposure.h"

/* Where seated TNT is along one axis. */
typedef struct {
    int8_t cell; /* The priming cell. */
    int8_t way;  /* Of the shove, 1 or -1; 0 for the height. */
    int8_t step; /* The wall's face, or the floor's level. */
} seat_coordinate;

/* Of its feet, counted from the site. */
static inline double coordinate_position(seat_coordinate s, double site)
{
    if (s.way == 0)
        return site + s.cell + level_height(s.step);
    return site + s.cell + 0.5 + s.way * (0.5 + (double)s.step / STEPS_PER_CELL) -
           s.way * TNT_WIDTH / 2;
}

/* Its step is not known. */
static inline seat_coordinate existing_coordinate(const existing_mount *mount, int seat, int axis)
{
    return (seat_coordinate){(int8_t)mount->primed[seat].axis[axis],
                             (int8_t)mount->shoves[seat].axis[axis], 0};
}

/* From priming the projectile to powering its first piston, this less T ticks may pass. */
#define SEATING_TIME LAST_SETTLED_TICK

/* A shot that the formulas propose. */
typedef struct {
    seat_coordinate coordinates[SEATS][AXES];
    double count;
    int ticks;
    double fewest; /* Charges that it is to fire with too, or 0 if it is for one target. */
    int clear_rays;
    vec3 launch;
    vec3 move; /* Of the site, within its range. */
} proposal;

static inline vec3 proposal_feet(const proposal *p, int seat, vec3 site)
{
    const seat_coordinate *s = p->coordinates[seat];
    return vec3_of(coordinate_position(s[0], site.x), coordinate_position(s[1], site.y),
                   coordinate_position(s[2], site.z));
}

static inline vec3 priming_cell(const proposal *p, int seat)
{
    const seat_coordinate *s = p->coordinates[seat];
    return vec3_of(s[0].cell, s[1].cell, s[2].cell);
}

static inline vec3 shove_ways(const proposal *p, int seat)
{
    return vec3_of(p->coordinates[seat][AXIS_X].way, 0, p->coordinates[seat][AXIS_Z].way);
}

/* offsets.c: the offsets that blocks can hold. */

/* Along each axis, TNT comes to rest at only a few places in a cell, so a component of the offset
 * is one of the differences between two such places. */
typedef struct {
    double offset;
    double start; /* The projectile's position. */
    seat_coordinate coordinates[SEATS];
} offset_component;

/* The components of one offset, which differ in where the two seats are. */
typedef struct {
    double offset;
    span starts;
    const offset_component *first, *end;
} offset_group;

#define BUCKETS_PER_BLOCK 256
/* Two seats that are shoved opposite ways are off the steps by what TNT lacks of a block. */
enum { MOST_GROUPS = 3 * (16 * STEPS_PER_CELL + 1) };
enum { BUCKETS = 16 * BUCKETS_PER_BLOCK, MOST_COORDINATES = 2 * STEPS_PER_CELL };

typedef struct {
    size_t count, group_count;
    offset_component *components; /* By ascending offset. */
    offset_group *groups;         /* Likewise. Each has at most MOST_COORDINATES. */
    uint16_t first[BUCKETS + 2];  /* The group with which each bucket of offsets starts. */
} offset_axis;

/* `offsets` are those allowed. With `kept`, only the seats that have its cells and ways; otherwise
 * the projectile's feet are in the site. */
tnt_status tnt_offsets_init(offset_axis *s, const allowed_pieces *allowed, int axis, span offsets,
                            double blast_height, const existing_mount *kept, tnt_message *error);
void tnt_offsets_release(offset_axis *s);

/* The groups, or the components, whose offsets lie in a span. They return how many. */
size_t tnt_groups_within(const offset_axis *s, span offsets, const offset_group **first);
size_t tnt_offsets_within(const offset_axis *s, span offsets, const offset_component **first);

/* contact.c: whether a floor or a wall holds its TNT. */

/* A long shove takes TNT past a narrow block, so a second one in the next cell takes over. */
typedef struct {
    placement block;
    placement second; /* It has no piece unless it is needed. */
} holder;

/* Whether the part meets the TNT widely enough: wherever the kick leaves it, and once it is seated,
 * with the two shoves in either order. `axis` is the wall's, or y for a floor. */
bool tnt_holds_alone(const part *candidate, const seat_coordinate coordinates[AXES], int axis);

/* Whether the part needs a second block, and holds with one. If so, `h` gets it. */
bool tnt_holds_as_pair(const part *candidate, const seat_coordinate coordinates[AXES], int axis,
                       holder *h);

/* The walls that a seat at this height may have along an axis, or NULL. */
static inline const part_list *tnt_walls_at(const allowed_pieces *allowed, seat_coordinate height,
                                            int axis, seat_coordinate wall)
{
    return allowed->walls[(unsigned char)height.step][side_of(axis, wall.way)][wall.step];
}

/* The least upward launch with which seated TNT can make its first level move, at this speed: it
 * has to rise over the lowest such wall or, the other way, over the carried block. There must be a
 * wall. */
static inline double tnt_least_lift(const allowed_pieces *allowed, seat_coordinate height, int axis,
                                    seat_coordinate wall, double speed)
{
    double room_behind = (double)wall.step / STEPS_PER_CELL + 1 - TNT_WIDTH;
    double ahead = speed * wall.way;
    double rise = ahead > 2 * TOUCHING ? tnt_walls_at(allowed, height, axis, wall)->least_rise
                  : -ahead > room_behind + 2 * TOUCHING ? 1 - level_height(height.step)
                                                        : 0;
    return rise + TNT_GRAVITY - TOUCHING;
}

/* feed.c: the blocks by which dispensers' TNT reaches the seats of a wired cannon. */

/* Game ticks from lighting the charges to powering both seats' first pistons, whatever T is. All
 * four are then at rest by the blast. */
enum { WIRED_SHOVE_TICK = 68 };

extern const piece TNT_GUIDE;

/* Call once the walls clear the drift and the pistons are laid out. On failure the layout is
 * spoiled. */
bool tnt_feed_add(layout *l, const proposal *p);

/* Whether the projectile's kick leaves it far enough from its walls to be shoved up to them. */
bool tnt_walls_clear_drift(feed_kind feed, const seat_coordinate coordinates[AXES]);

/* The floors that the projectile may have at its level. */
const part_list *tnt_feed_floors(const layout *l, int level);

/* timing.c: when the pistons fire, and whether they are out of the way by the blast. */

/* The spaces that the projectile sweeps in its first move: up, along the faster level axis, and
 * along the other. */
void tnt_first_legs(const proposal *p, box3 legs[AXES]);

/* Whether the projectile may be lit before the charges' pistons are at rest. */
bool tnt_seats_move_together(const proposal *p);

/* The most game ticks from priming the projectile to powering its first piston; it may be negative.
 * The second piston may still be retracting at the blast, unless that would change the shot: a
 * block in motion is not where the replay has it. */
int tnt_latest_shove(const proposal *p, const blast_rays *rays);

/* Once the TNT has landed, if there is time. */
int tnt_first_shove(const proposal *p, const layout *mount, int seat);

#endif
