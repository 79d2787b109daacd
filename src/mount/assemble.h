/* Finds blocks that hold two seats in their places, and leave a wanted exposure. */
#ifndef TNT_ASSEMBLE_H
#define TNT_ASSEMBLE_H

#include "mount/sight.h"
#include "mount/stops.h"

/* From priming the projectile to powering its first piston, this less T ticks may pass. */
#define SEATING_TIME LAST_SETTLED_TICK

/* A shot that the formulas propose. */
typedef struct {
    stop stops[SEATS][AXES];
    double count;
    int ticks;
    int clear_rays;
    vec3 launch;
} proposal;

static inline vec3 proposal_feet(const proposal *p, int seat, vec3 site)
{
    const stop *s = p->stops[seat];
    return vec3_of(stop_position(s[0], site.x), stop_position(s[1], site.y),
                   stop_position(s[2], site.z));
}

static inline vec3 priming_cell(const proposal *p, int seat)
{
    const stop *s = p->stops[seat];
    return vec3_of(s[0].cell, s[1].cell, s[2].cell);
}

static inline vec3 shove_ways(const proposal *p, int seat)
{
    return vec3_of(p->stops[seat][AXIS_X].way, 0, p->stops[seat][AXIS_Z].way);
}

/* The memory that assembling works in, which is too much for a small stack. `free` it; NULL if
 * memory ran out. */
typedef struct builder builder;
builder *tnt_builder_create(void);

typedef struct {
    builder *builder;
    const building_plot *plot;
    const game_rules *rules;
    double blast_height;
    size_t most_blocks; /* The caller may lower this at any time. */
    void (*take)(const layout *mount, void *context);
    void *context;
    uint64_t steps;
} assembly;

/* Calls `take` with each of the first few mounts that it finds. */
void tnt_assemble(assembly *a, const proposal *wanted);

#endif
