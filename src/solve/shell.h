/* A stack that can go anywhere can push in any direction, with any strength in a range: its pushes
 * fill a spherical shell. */
#ifndef TNT_SHELL_H
#define TNT_SHELL_H

#include "solve/goal.h"

/* Finds the push within the shell and the aimed lift that misses least, and the shortest such.
 * Returns the miss in blocks, or INFINITY if the shell has no push within the lift. */
double tnt_shell_nearest(const goal *g, span radius, vec3 *push);

#endif
