/* How far one charge anywhere in a cell can push in a given direction. Every bound of the search
 * rests on this. docs/solver.md has the derivation. */
#ifndef TNT_SUPPORT_H
#define TNT_SUPPORT_H

#include "solve/cell.h"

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
} push_set;

/* Returns false if the cell is empty. */
bool tnt_push_set_init(push_set *set, const cell *offsets, double eye);

/* A vector that goes at least as far along the unit `direction` as any push of the set. For TNT it
 * is one of those pushes. */
vec3 tnt_push_set_support(const push_set *set, vec3 direction);

/* A real push that goes nearly that far: no bound, but a closer guess where the eye matters. */
vec3 tnt_push_set_guess(const push_set *set, vec3 direction);

#endif
