/* The configs of pearl calculators. Each describes a pearl, and red and blue TNT that move between
 * four corners around it, according to the heading. Unknown keys are ignored. */
#ifndef TNT_PEERS_H
#define TNT_PEERS_H

#include "format/spec/values.h"
#include "format/text/typed.h"

/* `spec` has every default. */
tnt_status tnt_peer_import(const json_field *root, const tnt_import_options *options,
                           tnt_spec *spec);

/* Where TNT sits, seen from the pearl. One bit is east and the other south, so that opposite
 * corners differ in both. */
typedef enum { NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST, CORNERS } corner;
enum { EAST_BIT = 1, SOUTH_BIT = 2 };
extern const char *const TNT_CORNER_NAMES[];

typedef enum { NORTH, SOUTH, EAST, WEST, HEADINGS } heading;
extern const char *const TNT_HEADING_NAMES[]; /* As calculators spell them. */

enum { MAX_HEADING_SWITCHES = 8 };

typedef enum { RED, BLUE, COLOURS } colour;

typedef struct {
    double limit; /* 0 for none. */
    size_t switch_count;
    int32_t switches[MAX_SWITCHES];
} tnt_supply;

typedef struct {
    const char *wanted; /* The cannon asked for, or NULL. */
    warning_list *warnings;

    const char *name;  /* May be NULL. */
    game_release game; /* 0 if the file does not say. */
    bool game_is_guessed;
    vec3 pearl, motion;
    vec3 corners[CORNERS]; /* Feet, in the world. */
    corner fired[HEADINGS][COLOURS];
    tnt_supply supplies[COLOURS];
    bool has_vertical;
    vec3 vertical;
    tnt_supply vertical_supply;
    span ticks;       /* Zeros for the default. */
    double tolerance; /* 0 to work one out. */
    char panel_notes[128];
    char heading_bits[HEADINGS][MAX_HEADING_SWITCHES + 1]; /* Empty if the file does not say. */
} pearl_cannon;

/* Sets `fired` from each colour's default corner. */
tnt_status tnt_pearl_assign_corners(pearl_cannon *c, corner red, corner blue,
                                    const json_field *field);

/* Sets `corners` from the push of one TNT, along each level axis and upward, under those keys. */
tnt_status tnt_pearl_read_push(const json_field *object, const char *level_key,
                               const char *upward_key, pearl_cannon *c);

/* For a cannon that stops the pearl's rise after the blast, at `height`: starts it there, and moves
 * each corner to where it gives the same level push and no other. */
tnt_status tnt_pearl_level(pearl_cannon *c, double height, const json_field *field);

tnt_status tnt_pearl_add_switch(tnt_supply *supply, double weight, const json_field *field);

/* Fills a spec that has every default. */
tnt_status tnt_pearl_to_spec(const pearl_cannon *c, tnt_spec *spec, tnt_message *error);

/* Each config's reader, then the key that gives it away, and perhaps one inside that. */
#define PEER_CONFIGS(CONFIG)                                                                       \
    CONFIG(tnt_read_cannon_list, "CannonSettings", NULL)                                           \
    CONFIG(tnt_read_flat_config, "NorthWestTNT", NULL)                                             \
    CONFIG(tnt_read_test_case, "cannon", "north_west_tnt")                                         \
    CONFIG(tnt_read_jasonxue_config, "config", "pearl")                                            \
    CONFIG(tnt_read_lsp_config, "MOTION_FOR_FLAT_FIRE", NULL)

#define DECLARE_READER(read, ...) tnt_status read(const json_field *root, pearl_cannon *c);
PEER_CONFIGS(DECLARE_READER)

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
