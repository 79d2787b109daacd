/* The values that specs, scenes, target lists and answers share. */
#ifndef TNT_VALUE_READ_H
#define TNT_VALUE_READ_H

#include "format/json/field.h"
#include "format/json/write.h"
#include "spec/spec.h"

tnt_status tnt_read_format(const json_field *root);

/* Leaves `*game` as it was if the key is absent. */
tnt_status tnt_read_game(const json_field *root, game_release *game);

/* `*value` holds the default, which stays if the field is absent and fills a missing end. */
tnt_status tnt_read_quantity(const json_field *field, number_rule rule, quantity *value);

/* A number, or an object with `min` and `max`. An end that is absent stays as it was. */
tnt_status tnt_read_range(const json_field *field, number_rule rule, span *range);

tnt_status tnt_read_target(const json_field *field, tnt_target *target);
void tnt_write_target(json_writer *out, const tnt_target *target);

/* The object's `at`. */
tnt_status tnt_read_cell(const json_field *object, vec3 *cell);

tnt_status tnt_read_machine(const json_field *root, tnt_spec *spec);
/* Adds its blocks to those that have been read, and its press, for which there is room. */
tnt_status tnt_read_trough(const json_field *root, tnt_spec *spec);
void tnt_write_machine(json_writer *out, const machine_inputs *inputs);

/* These do nothing if there is no such key, or no file. The caller frees the bytes. */
tnt_status tnt_read_placed_file(const json_field *root, const char *key, placed_file *file);
void tnt_write_placed_file(json_writer *out, const char *key, const placed_file *file);

/* Reads `terrain`, and lays `set` on it. */
tnt_status tnt_read_terrain(const json_field *root, placed_file *file, block_set *set);
void tnt_write_terrain(json_writer *out, const tnt_spec *spec);

/* `document` has "blocks" apart. `set` starts empty, and the caller releases it even on failure. */
tnt_status tnt_read_blocks(const json_field *root, json_document *document, block_set *set);
void tnt_write_blocks(json_writer *out, const block_set *set);

#endif
