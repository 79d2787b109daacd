/* A schematic as a machine. */
#ifndef TNT_IMPORT_MACHINE_H
#define TNT_IMPORT_MACHINE_H

#include "format/schematic/schematic.h"
#include "spec/spec.h"

/* `pressed` is NULL if the schematic is to tell. The spec has its warnings, and any game that was
 * asked for. */
tnt_status tnt_machine_import(slice file, vec3 corner, const vec3 *pressed, tnt_spec *spec,
                              tnt_message *error);

/* presses.c. Gives the spec its one press, once it has its blocks. */
tnt_status tnt_choose_press(const vec3 *pressed, tnt_spec *spec, tnt_message *error);

/* As the flags take it: "12,70,3". */
cell_name tnt_typed_cell_name(vec3 cell);

#endif
