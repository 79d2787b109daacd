/* Pictures, as SVG. docs/plots.md shows them. */
#ifndef TNTSOLVE_PLOT_H
#define TNTSOLVE_PLOT_H

#include <tntsolve/flight.h>
#include <tntsolve/solve.h>

TNT_BEGIN_DECLARATIONS

enum {
    TNT_PICTURE_SIDE = 1,   /**< The flight from the side. */
    TNT_PICTURE_ABOVE = 2,  /**< The flight from above. */
    TNT_PICTURE_MOUNT = 4,  /**< The blocks, layer by layer, with each TNT in its place. */
    TNT_PICTURE_SPREAD = 8, /**< Where shots with random kicks land. */
};

enum { TNT_DEFAULT_PLOT_WIDTH = 800 };

/** Start from TNT_PLOT_OPTIONS_DEFAULT, then set what you need. */
typedef struct tnt_plot_options {
    size_t size;              /**< sizeof(tnt_plot_options), so that the struct can grow. */
    unsigned pictures;        /**< The TNT_PICTURE_ bits to draw, of those that apply; 0 is all. */
    int width;                /**< In pixels, 280 to 4000. Text keeps its size. */
    tnt_translator translate; /**< May be NULL. */
    void *translate_context;
} tnt_plot_options;

#define TNT_PLOT_OPTIONS_DEFAULT                                                                   \
    {                                                                                              \
        sizeof(tnt_plot_options), 0, TNT_DEFAULT_PLOT_WIDTH, NULL, NULL                            \
    }

/* In these, `options` may be NULL. Free `*svg` with tnt_text_free; it is NULL if none of the
 * pictures asked for applies. */

/** A solution found for `spec`. */
TNT_API tnt_status tnt_plot_shot(const tnt_spec *spec, const tnt_shot *shot,
                                 const tnt_plot_options *options, char **svg, tnt_message *error);

/** `spec` is the flight's design, or NULL for a scene. */
TNT_API tnt_status tnt_plot_flight(const tnt_spec *spec, const tnt_flight *flight,
                                   const tnt_plot_options *options, char **svg, tnt_message *error);

/** A map of where a built cannon can land, over its counts and T. */
TNT_API tnt_status tnt_plot_reach(const tnt_spec *spec, const tnt_plot_options *options, char **svg,
                                  tnt_message *error);

/** Collects the hits and misses of a list of any length, in constant memory. */
typedef struct tnt_hit_map tnt_hit_map;

/** `spec` gives the cannon's place. */
TNT_API tnt_status tnt_hit_map_create(const tnt_spec *spec, tnt_hit_map **map, tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_hit_map_free(tnt_hit_map *map);

/** `name` may be NULL. */
TNT_API void tnt_hit_map_add(tnt_hit_map *map, const char *name, const tnt_target *target,
                             bool hit);

/** The targets added so far, from above. A long list is thinned evenly. */
TNT_API tnt_status tnt_plot_hit_map(const tnt_hit_map *map, const tnt_plot_options *options,
                                    char **svg, tnt_message *error);

TNT_END_DECLARATIONS

#endif
