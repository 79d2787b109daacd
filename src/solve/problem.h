/* A spec as the search sees it: all that does not depend on the target. */
#ifndef TNT_PROBLEM_H
#define TNT_PROBLEM_H

#include "solve/arcs.h"
#include "solve/cell.h"

typedef struct {
    quantity count;
    quantity place[AXES];
    span counts;       /* The least and greatest allowed count. */
    span places[AXES]; /* Likewise. */
    span distance;
    bool has_centre; /* As in a cell. */
    vec3 rest;       /* An allowed place, for when the stack does not fire. */
    vec3 push;       /* Of one charge at `rest`. */
} stack_limits;

typedef enum {
    SALVO_LONE,     /* One stack that can go anywhere: solved in closed form. */
    SALVO_DISCRETE, /* Nothing is continuous. */
    SALVO_MIXED,
} salvo_kind;

/* The stacks that fire together in one mode. */
typedef struct {
    salvo_kind kind;
    size_t stack_count;
    size_t *stacks;      /* Those with something to search come first, in the spec's order. */
    size_t member_count; /* How many those are. */
    double fixed_total;  /* The others' charges. */
    vec3 fixed_velocity; /* The others' push, plus the projectile's own velocity. */
} salvo;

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
} relaxation;

typedef struct {
    const cannon *gun;
    unsigned relaxed;
    size_t stack_count;
    stack_limits *stacks;
    size_t salvo_count;
    salvo *salvos;
    arc_table arcs;
    span heights;
    double max_total;
    double strongest_push; /* No salvo's push is longer. */
    objective minimize;
    double most_changes; /* INFINITY, but for the search for the best single change. */
    bool
        fuse_cuts_ticks; /* Some allowed T is past the fuse. The arcs have those only if all are. */
    bool counts_are_fixed;
    bool has_mixed_salvo;
    bool flies_by_arcs;        /* They are not those of open air, so the ranker must go by them. */
    double spare_combinations; /* Of the counts beyond any three stacks', in the largest salvo. */
} problem;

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

#endif
