/* A spec as the search sees it, and a target as a box in push space. */
#ifndef TNT_PROBLEM_H
#define TNT_PROBLEM_H

#include "model/push.h"
#include "shot/figure.h"

static inline double span_width(span s)
{
    return s.hi - s.lo;
}

/* Nothing turns a projectile back, or lifts it again. */
static inline bool has_gone_by(const box3 *near, vec3 at, vec3 velocity)
{
    return (at.y < near->lo.y && velocity.y <= 0) ||
           (velocity.x >= 0 ? at.x > near->hi.x : at.x < near->lo.x) ||
           (velocity.z >= 0 ? at.z > near->hi.z : at.z < near->lo.z);
}

/* arcs.c: an arc is one allowed T, with what the flight needs of the launch velocity. */

/* In ascending T, and in separate arrays so that a loop over them vectorises. */
typedef struct {
    size_t count;
    double *ticks;
    double *reach;
    double *inverse; /* 1/reach */
    double *rise;    /* The upward launch velocity that ends at the starting height. */
    /* The upward launch velocities that keep between the floor and the ceiling: all that the
     * shortlist accepts, and a slightly narrower span to aim within. */
    span *allowed_lift;
    span *aimed_lift;
} arc_table;

/* Leaves out the T at which no flight can keep within `heights`. */
tnt_status tnt_arcs_init(arc_table *arcs, const cannon *gun, const quantity *ticks, span heights,
                         tnt_message *error);
/* The first arc of at least this many ticks, or else the last. */
size_t tnt_arcs_find(const arc_table *arcs, double ticks);

static inline vec3 arc_landing(const arc_table *arcs, size_t arc, motion launch)
{
    launch.velocity.y -= arcs->rise[arc];
    return vec3_add_scaled(launch.position, arcs->reach[arc], launch.velocity);
}

void tnt_arcs_release(arc_table *arcs);

/* cell.c: a cell is the offsets that lie in a box and within a range of distances. */

/* Rounding may put an offset that is on a distance limit this far past it. */
#define DISTANCE_SLACK 1e-12

typedef struct {
    box3 box;
    span distance;
    bool has_centre; /* The offset 0, which gives no push, is allowed too if the box holds it. */
} cell;

static inline bool cell_holds_centre(const cell *c)
{
    return c->has_centre && box_distance(&c->box, VEC3_ZERO) == 0;
}

/* The distances that the cell's offsets have. Empty, lo > hi, if it has none. */
static inline span cell_distances(const cell *c)
{
    return (span){greater(c->distance.lo - DISTANCE_SLACK, box_distance(&c->box, VEC3_ZERO)),
                  lesser(c->distance.hi + DISTANCE_SLACK, vec3_length(box_farthest(&c->box)))};
}

static inline bool cell_is_empty(const cell *c)
{
    span distances = cell_distances(c);
    return distances.lo > distances.hi && !cell_holds_centre(c);
}

/* An offset of the cell near a point, and how it follows that point. */
typedef struct {
    vec3 offset;
    vec3 loose;    /* 1 on the axes that the box does not hold, else 0. */
    double scale;  /* What the loose components were multiplied by. */
    bool on_limit; /* Whether a distance limit holds it. */
} projection;

/* The cell must not be empty. */
projection tnt_cell_project(const cell *c, vec3 point);

/* How the projected offset moves as the point moves by `step`. */
vec3 tnt_projection_slope(const projection *p, vec3 step);

/* problem.c: all that does not depend on the target. */

enum { MOST_LISTED_PLACES = 1024 };

typedef struct {
    vec3 place, offset;
    vec3 push;     /* Of one charge. */
    double wobble; /* Likewise, if sensitivity is minimized. */
} listed_place;

typedef struct {
    quantity count;
    quantity tick;
    quantity place[AXES];
    span counts;       /* The least and greatest allowed count. */
    span places[AXES]; /* Likewise. */
    span distance;
    bool has_centre; /* As in a cell. */
    vec3 rest;       /* An allowed place, for when the stack does not fire. */
    vec3 push;       /* Of one charge at `rest`. */
    double wobble;   /* Likewise, if sensitivity is minimized. */
    /* Every allowed place, if there is a choice among few; else NULL. */
    listed_place *listed;
    size_t listed_count;
} stack_limits;

typedef enum {
    GROUP_FREE_STACK, /* One stack that can go anywhere: solved in closed form. */
    GROUP_DISCRETE,   /* Nothing is continuous. */
    GROUP_MIXED,
} group_kind;

/* The stacks that fire together in one mode. */
typedef struct {
    group_kind kind;
    size_t stack_count;
    size_t *stacks;      /* Those with something to search come first, in the spec's order. */
    size_t member_count; /* How many those are. */
    bool is_round;       /* It can make the same shots on every bearing. */
    bool is_listed;      /* Several of them have listed places, and at most two have not. */
    double fixed_total;  /* The others' charges. */
    vec3 fixed_velocity; /* The others' push, plus the projectile's own velocity. */
} stack_group;

/* Limits to lift, in order to learn which one is in the way. */
typedef enum {
    RELAX_CEILING = 1,
    RELAX_FLOOR = 2,
    RELAX_MAX_CHARGES = 4,
    RELAX_COUNTS = 8,
    RELAX_TICKS = 16,
    RELAX_DISTANCE = 32,
    RELAX_TERRAIN = 64,
    RELAX_FUSE = 128,
    RELAX_STAGES = 256,
} relaxation;

typedef struct {
    const cannon *gun;
    unsigned relaxed;
    size_t stack_count;
    stack_limits *stacks;
    size_t group_count;
    stack_group *groups;
    arc_table arcs;
    span heights;
    double max_total;
    double strongest_push; /* No group's push is longer. */
    objective minimize;
    double most_figure;  /* INFINITY, but for proposals that have a design to beat. */
    span change_costs;   /* Any, but for proposals, which take one number of changes at a time. */
    double most_changes; /* INFINITY, but for the search for the best single change. */
    bool
        fuse_cuts_ticks; /* Some allowed T is past the fuse. The arcs have those only if all are. */
    bool counts_are_fixed;
    bool has_mixed_group;
    bool flies_by_arcs; /* They are not those of open air, so the shortlist must go by them. */
    double spare_combinations; /* Of the counts beyond any three stacks', in the largest group that
                                  is not listed. */
} problem;

/* Of one charge. */
static inline vec3 problem_push(const problem *p, size_t stack, vec3 place)
{
    const stack_limits *limits = &p->stacks[stack];
    return vec3_equal(place, limits->rest) ? limits->push : tnt_cannon_push(p->gun, stack, place);
}

static inline bool problem_allows_heights(const problem *p, span heights)
{
    return heights.lo >= p->heights.lo - HEIGHT_SLACK && heights.hi <= p->heights.hi + HEIGHT_SLACK;
}

static inline bool problem_has_terrain(const problem *p)
{
    return spec_has_terrain(p->gun->spec) && !(p->relaxed & RELAX_TERRAIN);
}

/* Whether the projectile explodes before this T. */
static inline bool problem_outlasts_fuse(const problem *p, double ticks)
{
    return p->gun->spec->info.projectile == TNT_PRIMED_TNT && ticks > FUSE_TICKS;
}

/* `relaxed` is a set of relaxations. */
tnt_status tnt_problem_init(problem *p, const cannon *gun, unsigned relaxed, tnt_message *error);
void tnt_problem_release(problem *p);

/* The group that fires most of a design's charges. */
const stack_group *tnt_group_of(const problem *p, const design *plan);

/* places.c: between a stack's places, which the spec limits, and its offsets, which the physics
 * needs. */

static inline bool places_are_one(const span places[AXES])
{
    return places[0].lo == places[0].hi && places[1].lo == places[1].hi &&
           places[2].lo == places[2].hi;
}

static inline vec3 lowest_place(const span places[AXES])
{
    return vec3_of(places[0].lo, places[1].lo, places[2].lo);
}

/* For a list, the mean gap. */
static inline double grid_step(const quantity *q)
{
    if (q->min == q->max)
        return INFINITY;
    return q->form == QUANTITY_CHOICES ? (q->max - q->min) / (double)(q->choice_count - 1)
                                       : q->step;
}

/* About how many places a stack has within some spans. */
static inline double count_places_within(const stack_limits *limits, const span places[AXES])
{
    double count = 1;
    for (int axis = 0; axis < AXES; axis++)
        count *= 1 + span_width(places[axis]) / grid_step(&limits->place[axis]);
    return count;
}

/* Steps to the next place within some spans. False after the last. */
static inline bool next_place(const stack_limits *limits, const span places[AXES], vec3 *place)
{
    for (int axis = 0; axis < AXES; axis++) {
        double *value = &place->axis[axis];
        if (*value < places[axis].hi) {
            *value = tnt_quantity_at_least(&limits->place[axis], nextafter(*value, INFINITY));
            return true;
        }
        *value = places[axis].lo;
    }
    return false;
}

cell tnt_places_cell(const problem *p, size_t stack, const span places[AXES]);

/* The allowed place within `places` that is nearest to an offset, axis by axis. */
vec3 tnt_places_snap(const problem *p, size_t stack, const span places[AXES], vec3 offset);

bool tnt_place_keeps_distance(const problem *p, size_t stack, vec3 place);

/* Finds an allowed place within `places`, near the offset `wanted`. */
bool tnt_places_find(const problem *p, size_t stack, const span places[AXES], vec3 wanted,
                     vec3 *place);

/* Fills in the stack's `listed`, if its places are few. */
tnt_status tnt_places_list(problem *p, size_t stack, tnt_message *error);

static inline bool places_hold(const span places[AXES], vec3 place)
{
    return place.x >= places[0].lo && place.x <= places[0].hi && place.y >= places[1].lo &&
           place.y <= places[1].hi && place.z >= places[2].lo && place.z <= places[2].hi;
}

/* goal.c: the target in push space. For one arc the landing is affine in the push, so the target is
 * a box that the searched stacks' push has to reach, and a miss is `reach` times the distance from
 * it. */

/* The target as seen from the projectile's start. */
typedef struct {
    box3 box;     /* Finite: cut off where no shot can land. */
    vec3 aimed;   /* 1 on the axes that matter, 0 on the free ones. */
    double slack; /* Blocks by which rounding may move a landing at these coordinates. */
} aim;

typedef struct {
    box3 box;
    span allowed_lift; /* Of the push's y. */
    span aimed_lift;
    double reach;
} goal;

aim tnt_aim_at(const problem *p, const box3 *target);

static inline goal goal_of(const problem *p, const aim *at, vec3 fixed_velocity, size_t arc)
{
    const arc_table *arcs = &p->arcs;
    double own = fixed_velocity.y;
    vec3 shift = vec3_of(-fixed_velocity.x, arcs->rise[arc] - own, -fixed_velocity.z);
    return (goal){
        .box = {vec3_add_scaled(shift, arcs->inverse[arc], at->box.lo),
                vec3_add_scaled(shift, arcs->inverse[arc], at->box.hi)},
        .allowed_lift = {arcs->allowed_lift[arc].lo - own, arcs->allowed_lift[arc].hi - own},
        .aimed_lift = {arcs->aimed_lift[arc].lo - own, arcs->aimed_lift[arc].hi - own},
        .reach = arcs->reach[arc],
    };
}

/* The pushes within `lift` that miss least. */
static inline box3 goal_within_lift(const goal *g, span lift)
{
    box3 box = g->box;
    box.lo.y = clamp(box.lo.y, lift.lo, lift.hi);
    box.hi.y = clamp(box.hi.y, lift.lo, lift.hi);
    return box;
}

/* The push-space distance from those pushes to the target: 0 unless the lift rules the target out.
 */
static inline double goal_lift_gap(const goal *g, span lift)
{
    return greater(greater(lift.lo - g->box.hi.y, g->box.lo.y - lift.hi), 0);
}

static inline bool goal_limits_lift(const goal *g)
{
    return isfinite(g->allowed_lift.lo) || isfinite(g->allowed_lift.hi);
}

#endif
