/* A reader for each calculator's config, and what they share. Unknown keys are ignored. */
#ifndef TNT_PEERS_H
#define TNT_PEERS_H

#include "format/import/peers/pearl_cannon.h"
#include "format/spec/values.h"

/* PearlCalculatorCore and PearlCalculatorRS, which store the TNT's positions. */
tnt_status tnt_read_flat_config(const json_field *root, pearl_cannon *c);
tnt_status tnt_read_cannon_list(const json_field *root, pearl_cannon *c);
tnt_status tnt_read_test_case(const json_field *root, pearl_cannon *c);

/* Those that store its push. */
tnt_status tnt_read_jasonxue_config(const json_field *root, pearl_cannon *c);
tnt_status tnt_read_lsp_config(const json_field *root, pearl_cannon *c);

/* A member that must be there, and be an object. */
tnt_status tnt_peer_object(const json_field *parent, const char *key, json_field *object);

/* A number, which may be written as text. */
tnt_status tnt_peer_number(const json_field *field, number_rule rule, double *value);
tnt_status tnt_peer_required(const json_field *object, const char *key, number_rule rule,
                             double *value);
tnt_status tnt_peer_optional(const json_field *object, const char *key, number_rule rule,
                             double *value);

/* An object with X and Z, and with Y unless `is_level`. */
tnt_status tnt_peer_vector(const json_field *parent, const char *key, bool is_level, vec3 *value);

/* The member under either spelling. */
json_field tnt_peer_either(const json_field *object, const char *key, const char *other_key);

#define SPEED_RULE ((number_rule){-MAX_SPEED, MAX_SPEED, false})
/* Calculators take limits that no cannon reaches, and those are cut down to a spec's. */
#define LIMIT_RULE ((number_rule){0, 1e18, true})

#endif
