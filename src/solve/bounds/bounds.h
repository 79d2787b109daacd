/* What a region of the search could reach at best, so that most are ruled out unseen. */
#ifndef TNT_BOUNDS_H
#define TNT_BOUNDS_H

#include "solve/shortlist/shortlist.h"

/* region.c: the part of the search space in hand, as a span of values for every variable. It is
 * narrowed on the way down the search tree, and a trail of the old spans restores it on the way up.
 */

typedef struct {
    span *variable;
    span old;
} trail_entry;

typedef struct {
    const problem *problem;
    const stack_group *group;
    span *counts;         /* For every stack. */
    span (*places)[AXES]; /* Likewise. */
    span total;           /* Of all charges, the fixed ones too. */
    span arcs;            /* Indices into the problem's arcs. */
    /* When a set of changes is being searched: their cost, but for the moves still open. */
    bool has_change_set;
    double settled_cost;

    trail_entry *trail;
    size_t trail_length;
    size_t trail_capacity;
    bool out_of_memory;
} region;

tnt_status tnt_region_init(region *g, const problem *p, tnt_message *error);
void tnt_region_release(region *g);

/* Everything that one group allows. */
void tnt_region_reset(region *g, const stack_group *s);

void tnt_region_set(region *g, span *variable, span value);
void tnt_region_undo(region *g, size_t trail_length);

/* Keeps a stack to its allowed counts within `limits`. Returns false if there are none. */
bool tnt_region_limit_count(region *g, size_t stack, span limits);

/* Makes the counts and their total agree. Returns false if they cannot. */
bool tnt_region_balance(region *g, double max_total);

/* Keeps the counts and T to moves that cost at most `spare` more than the least that they can. */
bool tnt_region_limit_moves(region *g, double spare);

/* The region's prospect from one of its arcs onwards. */
prospect tnt_region_prospect(const region *g, size_t arc);

/* The push of one charge of a stack whose place is down to one. */
vec3 tnt_region_push(const region *g, size_t stack);

/* The region's first design: the lowest count and place of each stack. */
void tnt_region_design(const region *g, size_t arc, design *plan);

/* support.c: how far one charge anywhere in a cell can push in a given direction. Every bound of
 * the search rests on this. docs/solver.md has the derivation. */

/* A cell, seen from the projectile's eye. With e from the blast centre to the eye, the push is
 * (1 - (|e| - lag)/8) e/|e|, where lag = |e| - R. The lag is 0 for TNT. */
typedef struct {
    cell offsets;
    double eye;
    box3 box;
    span length;
    span lag;
    double strongest; /* The longest push. */
    bool can_idle;    /* Some offset gives no push at all. */
    bool can_push;
    /* In a small cell, the pushes lie within `bend` of the tangent map at its middle. */
    bool is_flat;
    vec3 middle_push;
    mat3 slopes;
    double bend;
} push_set;

/* Returns false if the cell is empty. */
bool tnt_push_set_init(push_set *set, const cell *offsets, double eye);

/* A vector that goes at least as far along the unit `direction` as any push of the set. For TNT it
 * is one of those pushes. */
vec3 tnt_push_set_support(const push_set *set, vec3 direction);

/* A real push that goes nearly that far: no bound, but a closer guess where the eye matters. */
vec3 tnt_push_set_guess(const push_set *set, vec3 direction);

/* simplex.c: the point of a segment, triangle or tetrahedron that is nearest to the origin: the
 * inner step of the Gilbert-Johnson-Keerthi distance algorithm. */

typedef struct {
    vec3 point;
    vec3 direction; /* The one in which this point was the furthest. */
    double weight;  /* Its share of the nearest point. */
} simplex_vertex;

typedef struct {
    int count;
    simplex_vertex vertices[4];
} simplex;

/* Adds a vertex to a simplex of at most three, drops those that the nearest point does not need,
 * and returns that point. It is zero if four remain. */
vec3 tnt_simplex_add(simplex *s, vec3 point, vec3 direction);

/* convex_hull.c: the convex hull of every push that a region can make, and its distance from
 * a goal. */

enum { REMEMBERED_PUSHES = 8, MOST_SCANNED_PLACES = 128 };

/* A stack's cell outlasts many regions, and so do the furthest pushes last found in it. */
typedef struct {
    bool is_set;
    push_set pushes;
    unsigned found_count;
    vec3 found[REMEMBERED_PUSHES];
    /* Among very few places, looking at each is quicker than the cell's bound, and exact. */
    const stack_limits *limits;
    size_t scanned_count; /* 0 if the stack has too many. */
    const listed_place *scanned[MOST_SCANNED_PLACES];
} cell_memory;

/* Forgets the pushes found, unless the cell is the same. Returns false if it is empty. */
bool tnt_remember_cell(cell_memory *memory, const stack_limits *limits, const cell *offsets,
                       double eye);

typedef struct {
    size_t stack;
    span count;
    bool is_placed; /* It has one push. */
    cell_memory *cell;
    double exposure;
    vec3 push; /* Its one push, or else its furthest in the direction last asked for. */
    const listed_place *furthest; /* Which gives that, if its places are scanned. */
    double along;                 /* How far that goes. */
    double fired;                 /* Its count in the hull's furthest point that way. */
    double least_wobble;          /* Of one charge; set by tnt_convex_hull_limit_wobble. */
} convex_hull_part;

typedef struct {
    size_t part_count;
    convex_hull_part *parts; /* The members that may fire. */
    cell_memory *cells;      /* One for each member. */
    bool recalls;  /* Try remembered pushes first. A vertex's direction then does not give it again.
                    */
    span spare;    /* Charges to share out beyond each part's least. */
    bool guessing; /* Use guessed supports, which give no bounds. */
    uint64_t steps; /* Work done since the caller last cleared this. */

    /* The last direction tried, and the convex hull's furthest point that way. The same plane often
     * separates the next arc's goal too, and it starts the next region's search. */
    vec3 direction;
    vec3 furthest;
    bool has_furthest;
    simplex nearest; /* Encloses the convex hull's nearest point, after tnt_convex_hull_miss. */
} convex_hull;

tnt_status tnt_convex_hull_init(convex_hull *h, size_t stack_count, tnt_message *error);
void tnt_convex_hull_release(convex_hull *h);

/* So that a search does not depend on those before it. */
void tnt_convex_hull_forget(convex_hull *h, size_t member_count);

/* Returns false if some stack has no allowed place in the region. */
bool tnt_convex_hull_build(convex_hull *h, const region *g);

/* The convex hull's furthest point in a unit direction. */
vec3 tnt_convex_hull_support(convex_hull *h, vec3 direction);

/* A lower bound on the miss, in blocks; INFINITY if it is more than `allowed`. */
double tnt_convex_hull_miss(convex_hull *h, const aim *at, const goal *g, double allowed);

/* slice.c: how far the convex hull goes along a level bearing, within a goal's lift. */

typedef struct {
    double along; /* An upper bound; -INFINITY if no push has such a lift. */
    /* The hull comes nearly that far at this lift, `share` of the way between its furthest points
     * in two directions. */
    double lift;
    double share;
    vec3 directions[2];
} hull_slice;

/* Stops, with only `along` set, as soon as that is below `enough`. */
hull_slice tnt_convex_hull_slice(convex_hull *h, vec3 bearing, const goal *g, double enough);

/* planes.c: the planes that have ruled regions out, kept to narrow the counts of others. */

enum { MAX_PLANES = 12, MAX_PLANE_STACKS = 8 };

typedef struct {
    vec3 direction;
    size_t stacks[MAX_PLANE_STACKS]; /* Those that push furthest that way come first. */
    double along[MAX_PLANE_STACKS];
    uint64_t last_used;
} plane;

typedef struct {
    size_t count;
    size_t stack_count;
    uint64_t clock;
    uint64_t steps; /* Work done since the caller last cleared this. */
    plane planes[MAX_PLANES];
} plane_list;

/* `whole` is the convex hull of a region that holds all those that the plane will limit. */
void tnt_planes_learn(plane_list *list, convex_hull *whole, vec3 direction);

/* Keeps a balanced region to the counts that could push within `radius` of `wanted`. Returns false
 * if there are none. */
bool tnt_planes_limit(plane_list *list, region *g, const box3 *wanted, double radius);

/* wobble.c: what a sensitivity to beat rules out. A design's wobble is the sum over its stacks of
 * count squared times tnt_stack_wobble, which is its sensitivity over its reach, squared. */

/* No offset of the set has a smaller tnt_push_wobble. */
double tnt_least_wobble(const push_set *set);

/* No offset of the set has a longer push for each unit of its wobble's root. */
double tnt_steadiest_push(const push_set *set);

/* Trims a hull to the counts and distances that wobble by at most `most`.
 * Returns false if there are none. */
bool tnt_convex_hull_limit_wobble(convex_hull *h, const region *g, double most);

/* After that, whether so little wobble could go with a push that comes within `radius` of the box.
 */
bool tnt_convex_hull_is_steady_enough(convex_hull *h, const region *g, const box3 *box,
                                      double radius, double most);

/* symmetry.c: stacks that can stand in for one another. Where two push alike, or push against each
 * other, or one does not push at all, whole families of designs land on one spot. Only the first
 * few of a family can rank, so the rest are cut off unseen. */

typedef struct {
    size_t first, second; /* Stacks, in the spec's order. */
    bool opposed;
} symmetric_pair;

enum { MAX_SYMMETRIC_PAIRS = 4 * MAX_SEARCHED_STACKS };

typedef struct {
    size_t count;
    symmetric_pair pairs[MAX_SYMMETRIC_PAIRS];
} symmetry_list;

/* For a region whose places are all settled. `felt` is 1 on the axes where a push matters, and
 * `top` is how many of a family to keep. Limits the counts of stacks that do not push. */
void tnt_symmetries_find(symmetry_list *symmetries, region *g, vec3 felt, size_t top);

/* Returns false if every design in the region has `top` better ones that land where it does. */
bool tnt_symmetries_limit(const symmetry_list *symmetries, region *g, size_t top);

#endif
