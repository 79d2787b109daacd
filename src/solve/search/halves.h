/* Several stacks with listed places, once the counts and T are chosen. */
#ifndef TNT_HALVES_H
#define TNT_HALVES_H

#include "solve/search/methods.h"

/* options.c: the places of each stack that could be part of a design that ranks. */

enum { MOST_OPTION_LISTS = 8 };

/* The pushes within `radius` of a box that keep to the lift. `window` holds them all. */
typedef struct {
    box3 box;
    double radius; /* Negative if none would do. */
    box3 window;
} near_goal;

typedef struct {
    size_t stack;
    double charges;
    size_t count;
    const listed_place **places;
    box3 pushes; /* Of one charge. */
} option_list;

typedef struct {
    size_t count;
    option_list lists[MOST_OPTION_LISTS]; /* The longest first. */
    const listed_place *sifted[MOST_OPTION_LISTS][MOST_LISTED_PLACES];
    /* The places within a stack's spans, which outlast many counts and T. */
    struct {
        span within[AXES];
        option_list list;
    } gathered[MOST_OPTION_LISTS];
    const listed_place *unsifted[MOST_OPTION_LISTS][MOST_LISTED_PLACES];
} option_set;

/* Whether two or more stacks are unplaced, and all of those are listed. */
bool tnt_region_has_options(const region *g);

/* For such a region. `placed` is the other stacks' push. False if a stack has no option. */
bool tnt_options_gather(option_set *set, search *s, vec3 placed, const near_goal *wanted);

/* halves.c */

typedef struct halves halves;

/* NULL if memory ran out. Freed by free. */
halves *tnt_halves_create(void);

typedef enum { MET, TOO_MANY_PLACES, TOO_WIDE_A_GOAL } meeting;

/* For a region with options and one arc. Offers each design that could rank, or else none. */
meeting tnt_meet_in_the_middle(search *s, vec3 placed);

#endif
