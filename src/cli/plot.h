/* --plot. Each function returns an exit code, and does nothing if the flag is absent. Call them
 * after the answer is out, so that a failure cannot lose it. */
#ifndef CLI_PLOT_H
#define CLI_PLOT_H

#include "arguments.h"
#include "chunk.h"

/* Refuses a file that the command also reads or writes. */
int check_plot_path(const arguments *args);

/* The first solution, if there is one; for `reach`, the map of the cannon that fires it. */
int plot_result(const arguments *args, const tnt_spec *spec, const tnt_result *result);

/* `spec` is NULL for a scene. */
int plot_flight(const arguments *args, const tnt_spec *spec, const tnt_flight *flight);
int plot_reach(const arguments *args, const tnt_spec *spec);

/* `*map` is NULL without the flag, which the next two accept. */
int start_hit_map(const arguments *args, const tnt_spec *spec, tnt_hit_map **map);
void add_to_hit_map(tnt_hit_map *map, const chunk *c);
int plot_hit_map(const arguments *args, const tnt_hit_map *map);

#endif
