/* What the files of this room share. */
#ifndef TNT_ENTITIES_H
#define TNT_ENTITIES_H

#include "machine/physics/physics.h"
#include "world/move.h"

/* The cells from `lo` to `hi`, both included. */
typedef struct {
    cell lo, hi;
} cell_range;

/* Quicker than floor, and every move needs six. */
static inline int whole_below(double value)
{
    double held = clamp(value, -MAX_CELL_LEVEL - 2, MAX_CELL_LEVEL + 2);
    return (int)held - (held < (int)held);
}

static inline cell_range cells_of(const box3 *box)
{
    return (cell_range){{whole_below(box->lo.x), whole_below(box->lo.y), whole_below(box->lo.z)},
                        {whole_below(box->hi.x), whole_below(box->hi.y), whole_below(box->hi.z)}};
}

static inline int least(int a, int b)
{
    return a < b ? a : b;
}

static inline int most(int a, int b)
{
    return a > b ? a : b;
}

/* As much of a range, grown by a margin, as may hold blocks. */
static inline cell_range occupied_part(const level *l, cell_range range, int margin)
{
    return (cell_range){
        {most(range.lo.x - margin, l->lowest.x), most(range.lo.y - margin, l->lowest.y),
         most(range.lo.z - margin, l->lowest.z)},
        {least(range.hi.x + margin, l->highest.x), least(range.hi.y + margin, l->highest.y),
         least(range.hi.z + margin, l->highest.z)}};
}

typedef struct {
    cell at;
    double surface;
    vec3 flow; /* Of length 1, or 0. */
} water_cell;

typedef struct {
    cell at;
    const state *state;
    box3 space; /* The cell's. */
    bool is_cube;
} placed_state;

/* What a move within some cells could meet, in the game's order. */
typedef struct {
    cell_range range;
    uint64_t solid_edits, edits; /* The level's, when the solids and the waters were listed. */
    bool is_known;
    bool has_water;
    bool has_materials; /* Or moving blocks, within a cell of the range. */
    LIST(placed_state) solids;
    LIST(water_cell) waters; /* Within the range, by x, then y, then z. */
} surroundings;

enum { WATER_LEVELS = 9, KEPT_SURROUNDINGS = 256 };

typedef struct {
    uint64_t edits; /* The level's, when it was worked out. */
    box3 box;
    vec3 centre;
    double share;
} known_exposure;

struct entities {
    LIST(body) bodies;
    LIST(machine_entity) records;
    LIST(machine_blast) blasts;
    LIST(cell_change) landings;
    LIST(tnt_state) states;
    size_t primed;
    uint64_t random;

    LIST(obstacle) obstacles;
    LIST(cell) touched; /* Plates and ore that have yet to feel it. */
    surroundings kept[KEPT_SURROUNDINGS];
    known_exposure exposures[2];      /* The newest first: a stack's own, and its projectile's. */
    const state *water[WATER_LEVELS]; /* By level, each from when it is first needed. */
    box3 machine_space;               /* Where the file's blocks are, or may be pushed to. */
};

/* ---- entities.c ---- */

/* NULL if the level has failed. */
body *tnt_body_add(level *l, tnt_projectile type, vec3 position, cell source);
void tnt_body_end(level *l, body *b, tnt_ending how);

/* ---- surroundings.c ---- */

/* Good until the next call. */
const surroundings *tnt_surroundings(level *l, const box3 *space);

/* What a block is like for an entity with its feet at that height. */
const shape *tnt_varying_shape(level *l, cell at, const state *s, double feet);

static inline const shape *shape_at(level *l, cell at, const state *s, double feet)
{
    return s->part->boxes || s->block.collision.count > 1 ? tnt_varying_shape(l, at, s, feet)
                                                          : &s->block.collision;
}

/* Whether a ray meets a block, or if asked a water source, and in which cell first. */
bool tnt_ray_stops(level *l, vec3 from, vec3 to, double feet, bool at_sources, cell *where);

/* ---- motion.c ---- */

/* Gravity, and then the move by its own velocity. Returns what was around its path. */
const surroundings *tnt_body_move(level *l, body *b);

/* The cell that it stands on or is over, looking that far below its feet. */
cell tnt_cell_under(const level *l, const body *b, float depth);

/* ---- materials.c ---- */

extern const part TNT_MAGMA, TNT_SPONGE;

void tnt_refuse_contact(level *l, cell at, const state *s);

/* What is left of a vertical velocity that a floor or a ceiling has stopped. */
double tnt_rebound(const level *l, const body *b);

/* Soul sand's and honey's drag. */
void tnt_drag_on_floor(const level *l, body *b);

/* The effects of the blocks that it has just passed through, on a move that `wanted` ordered. */
void tnt_pass_through(level *l, body *b, vec3 from, vec3 wanted);

/* ---- plates.c ---- */

void tnt_plate_ticked(level *l, cell at, const state *s);
void tnt_plate_removed(level *l, cell at, const state *s, bool by_piston);
bool tnt_plate_survives(level *l, cell at, const state *s);
const state *tnt_plate_reshaped(level *l, cell at, const state *s, direction side,
                                const state *other);
int tnt_plate_power(level *l, cell at, const state *s, direction towards, bool strong);

/* ---- falling.c ---- */

extern const part TNT_FALLING, TNT_CONCRETE_POWDER;
void tnt_falling_block_tick(level *l, size_t turn);

/* ---- water.c and current.c ---- */

extern const part TNT_WATER;
void tnt_water_flow(level *l, cell at, const state *s);

/* In ninths of a cell: 8 for a source or a fall, and 0 if dry. */
static inline int water_amount(const state *s)
{
    int thinning = s->block.is_empty ? s->values[P_LEVEL] : 0;
    return !s->block.is_wet ? 0 : thinning >= 8 ? 8 : 8 - thinning;
}

float tnt_water_height(const level *l, cell at, const state *s);
void tnt_list_waters(level *l, surroundings *near);
void tnt_carry_by_current(body *b, const surroundings *near);

/* ---- blast.c ---- */

/* The blast of a TNT that has just ended. */
void tnt_explode(level *l, const body *source);

#endif
