/* tntsolve: designs TNT cannons for Minecraft Java Edition.
 *
 * A job has three steps: describe the cannon in a spec, make a solver from the spec, and ask the
 * solver for as many targets as you like.
 *
 * spec.h and solve.h are enough for that, and shot.h and mount.h describe an answer. The other
 * headers each add one job: flight.h replays, lists.h reads targets, table.h lists every shot,
 * optimize.h finds one cannon for many targets, calibrate.h fits a cannon, import.h and export.h
 * exchange files, and plot.h draws.
 *
 * Units are blocks and game ticks, and velocities are in blocks a tick. Three numbers are x (east),
 * y (up) and z (south). A position is always an entity's feet. Text is UTF-8, with a terminator.
 *
 * Pointers. None may be NULL unless its comment says so. What a call is given is not kept unless
 * its comment says so, except that a callback and its context are kept by the object made with
 * them. What a struct points to lives as long as the struct. A `tnt_thing **` receives a thing that
 * the caller frees with tnt_thing_free, and a `const tnt_thing **` one that is only lent.
 *
 * Errors. A call that can fail returns a status and, if `error` is not NULL, describes the failure
 * there. The pointer that it would have handed out is then NULL. A target that cannot be hit is an
 * answer, not a failure. The library never prints, never exits, and reads and writes numbers alike
 * in every locale.
 *
 * GSL. Its default error handler aborts the process, and the handler is one global that belongs
 * to the program. Call gsl_set_error_handler_off() once, before the first search.
 *
 * Threads. Calls on different objects may run at once, and so may calls that take the same object
 * as const. Give each thread its own solver. A callback runs on the thread of the call, and must
 * not use the object that is calling it.
 *
 * Growth. Structs that the library hands out by pointer may gain fields at their end, so never
 * allocate or copy one. Lists of them are arrays of pointers for that reason. Only tnt_message,
 * tnt_target and tnt_state will never grow. Enums may gain values. Structs of options may gain
 * fields too, and a library that is older than the program ignores those that it does not know. */
#ifndef TNTSOLVE_H
#define TNTSOLVE_H

#include <tntsolve/base.h>
#include <tntsolve/calibrate.h>
#include <tntsolve/export.h>
#include <tntsolve/flight.h>
#include <tntsolve/import.h>
#include <tntsolve/lists.h>
#include <tntsolve/mount.h>
#include <tntsolve/optimize.h>
#include <tntsolve/plot.h>
#include <tntsolve/shot.h>
#include <tntsolve/solve.h>
#include <tntsolve/spec.h>
#include <tntsolve/table.h>

#endif
