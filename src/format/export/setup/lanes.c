/* Lanes: the cells that a shot needs empty, whatever the world has in them. None holds a listed
 * block. */
#include "format/export/setup/setup.h"

#include "mount/mount.h"
#include "world/catalogue.h"
#include "world/rays.h"

#include <stdlib.h>

enum { FILL_SIDE = 32 /* One fill takes at most 32,768 blocks. */ };

typedef struct {
    const shot_setup *setup;
    game_rules rules;
    box3 mount;  /* As tnt_mount_cells gives it. */
    box3 bounds; /* Of `is_lane`. */
    bool *is_lane;
} lane_map;

/* Steps down through a box from its highest corner, and out of it after the last cell. */
static vec3 next_cell(const box3 *cells, vec3 cell)
{
    if (cell.x > cells->lo.x)
        return vec3_of(cell.x - 1, cell.y, cell.z);
    if (cell.z > cells->lo.z)
        return vec3_of(cells->hi.x, cell.y, cell.z - 1);
    return vec3_of(cells->hi.x, cell.y - 1, cells->hi.z);
}

static bool *lane_at(const lane_map *map, vec3 cell)
{
    return &map->is_lane[cell_index(&map->bounds, cell)];
}

static box3 common_cells(box3 a, const box3 *b)
{
    for (int axis = 0; axis < AXES; axis++) {
        a.lo.axis[axis] = greater(a.lo.axis[axis], b->lo.axis[axis]);
        a.hi.axis[axis] = lesser(a.hi.axis[axis], b->hi.axis[axis]);
    }
    return a;
}

static box3 cells_touched(const box3 *space)
{
    box3 inner = box_grown(space, -EPSILON);
    return (box3){vec3_floor(inner.lo), vec3_floor(inner.hi)};
}

static void set_cells(const lane_map *map, const box3 *cells, bool is_lane)
{
    for (vec3 cell = cells->hi; cells_hold(cells, cell); cell = next_cell(cells, cell))
        *lane_at(map, cell) = is_lane;
}

static void mark(const lane_map *map, box3 cells, const box3 *limit)
{
    cells = common_cells(common_cells(cells, limit), &map->bounds);
    set_cells(map, &cells, true);
}

/* TNT and sand move up or down first, and then across. */
static void mark_move(const lane_map *map, tnt_projectile type, vec3 from, vec3 to,
                      const box3 *limit)
{
    vec3 move = vec3_sub(to, from);
    box3 box = tnt_entity_box(type, from);
    box3 upright = box_stretched(&box, is_thrown(type) ? move : vec3_of(0, move.y, 0));
    box = box_moved(&box, vec3_of(0, move.y, 0));
    box3 level = box_stretched(&box, vec3_of(move.x, 0, move.z));
    mark(map, cells_touched(&upright), limit);
    mark(map, cells_touched(&level), limit);
}

static void mark_charges(const lane_map *map)
{
    const shot_setup *setup = map->setup;
    box3 projectile = tnt_entity_box(setup->spec->info.projectile, spec_start(setup->spec));
    vec3 points[MAX_SAMPLE_POINTS];
    int count = tnt_sample_points(&map->rules, &projectile, points);
    for (size_t k = 0; k + 1 < setup->entity_count; k++) {
        mark_move(map, TNT_PRIMED_TNT, setup->entities[k].position, setup->seats[k], &map->bounds);
        vec3 centre = vec3_add(setup->seats[k], vec3_of(0, GAME_BLAST_HEIGHT, 0));
        for (int i = 0; i < count; i++) {
            cell_walk ray = tnt_walk_begin(points[i], centre);
            do
                mark(map, (box3){ray.cell, ray.cell}, &map->bounds);
            while (tnt_walk_step(&ray) >= 0);
        }
    }
}

/* The flight as far as one cell beyond the mount. */
static void mark_way_out(const lane_map *map)
{
    const tnt_spec *spec = map->setup->spec;
    const tnt_flight *flight = &map->setup->played->flight;
    box3 limit = box_grown(&map->mount, 1);
    vec3 from = spec_start(spec);
    mark_move(map, spec->info.projectile, from, from, &limit);
    for (size_t i = 0; i < flight->state_count && cells_hold(&limit, vec3_floor(from)); i++) {
        vec3 to = vec3_load(flight->states[i].position);
        mark_move(map, spec->info.projectile, from, to, &limit);
        from = to;
    }
}

/* TNT is lit beyond the block that a piston carries. It hops and drifts there, and is then shoved
 * to the nearest seat. */
static void mark_loading(const lane_map *map, vec3 piston, int facing)
{
    const shot_setup *setup = map->setup;
    vec3 primed = neighbour(neighbour(piston, facing), facing);
    vec3 seat = setup->seats[0];
    for (size_t i = 1; i < setup->entity_count; i++)
        if (vec3_length(vec3_sub(setup->seats[i], primed)) < vec3_length(vec3_sub(seat, primed)))
            seat = setup->seats[i];
    box3 seated = tnt_entity_box(TNT_PRIMED_TNT, seat);
    box3 cells = cells_touched(&seated);
    box_include(&cells, vec3_add(primed, vec3_of(-1, 0, -1)));
    box_include(&cells, vec3_add(primed, vec3_of(1, 1, 1)));
    box3 limit = box_grown(&map->mount, 1);
    mark(map, cells, &limit);
}

static bool joins_neighbours(const char *name)
{
    return tnt_name_matches("*_fence", name) || tnt_name_matches("*_wall", name) ||
           tnt_name_matches("*_bars", name) || tnt_name_matches("*_pane", name);
}

/* What a piston loads, and where a fence, a wall or bars would find something more to join. */
static void mark_around(const lane_map *map, const block *b)
{
    static const char *const SIDE_NAMES[SIDES] = {"west", "east", "down", "up", "north", "south"};
    block_state state;
    if (!b->state || !tnt_state_parse(b->state, &state))
        return;
    const char *facing = tnt_state_value(&state, "facing");
    for (int side = 0; side < SIDES; side++) {
        if (b->is_piston && strcmp(facing ? facing : "north", SIDE_NAMES[side]) == 0)
            mark_loading(map, b->cell, side);
        const char *arm = tnt_state_value(&state, SIDE_NAMES[side]);
        bool is_bare = !arm || strcmp(arm, "false") == 0 || strcmp(arm, "none") == 0;
        vec3 beside = neighbour(b->cell, side);
        if (side / 2 != AXIS_Y && is_bare && joins_neighbours(state.name))
            mark(map, (box3){beside, beside}, &map->bounds);
    }
}

static void mark_lanes(const lane_map *map)
{
    const block_set *set = &map->setup->spec->blocks;
    mark_charges(map);
    mark_way_out(map);
    for (size_t i = 0; i < set->count; i++)
        if (cells_hold(&map->mount, set->blocks[i].cell))
            mark_around(map, &set->blocks[i]);
    block_scan scan = tnt_blocks_near(set, &map->bounds);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan))
        if (cells_hold(&map->bounds, scan.cell))
            *lane_at(map, scan.cell) = block_is_air(b);
}

box3 tnt_lane_bounds(const shot_setup *setup)
{
    game_rules rules = tnt_game_rules(setup->spec->game);
    box3 cells = tnt_mount_cells(setup);
    bool is_dug_in = false;
    for (size_t i = 0; i < setup->entity_count; i++) {
        box_include(&cells, vec3_floor(setup->entities[i].position));
        is_dug_in |= setup->seats[i].y < setup->spec->ground - EPSILON;
    }
    cells = box_grown(&cells, 1);
    cells.lo.y = greater(cells.lo.y, rules.world_bottom);
    cells.lo.y = greater(cells.lo.y, is_dug_in ? -INFINITY : ceil(setup->spec->ground));
    cells.hi.y = lesser(cells.hi.y, rules.world_top - 1);
    return cells;
}

static bool is_all_lane(const lane_map *map, const box3 *cells)
{
    for (vec3 cell = cells->hi; cells_hold(cells, cell); cell = next_cell(cells, cell))
        if (!cells_hold(&map->bounds, cell) || !*lane_at(map, cell))
            return false;
    return true;
}

/* Takes from the map as large a box as grows from its highest corner. */
static box3 take_box(const lane_map *map, vec3 corner)
{
    static const int ORDER[AXES] = {AXIS_X, AXIS_Z, AXIS_Y};
    box3 cells = {corner, corner};
    for (const int *axis = ORDER; axis < ORDER + AXES; axis++) {
        for (int side = 1; side < FILL_SIDE; side++) {
            box3 layer = cells;
            layer.hi.axis[*axis] = --layer.lo.axis[*axis];
            if (!is_all_lane(map, &layer))
                break;
            cells.lo = layer.lo;
        }
    }
    set_cells(map, &cells, false);
    return cells;
}

void tnt_clear_lanes(const shot_setup *setup, text_buffer *out)
{
    lane_map map = {setup, tnt_game_rules(setup->spec->game), tnt_mount_cells(setup),
                    tnt_lane_bounds(setup), NULL};
    vec3 size = cells_size(&map.bounds);
    map.is_lane = calloc((size_t)(size.x * greater(size.y, 1) * size.z), sizeof *map.is_lane);
    if (!map.is_lane) {
        out->failed = true;
        return;
    }
    mark_lanes(&map);
    /* From the top down, so that nothing is left to fall. */
    const box3 *all = &map.bounds;
    for (vec3 cell = all->hi; cells_hold(all, cell); cell = next_cell(all, cell)) {
        if (!*lane_at(&map, cell))
            continue;
        box3 cells = take_box(&map, cell);
        PUT(out, "fill ", tnt_cell_name(cells.lo).text, " ", tnt_cell_name(cells.hi).text,
            " minecraft:air\n");
    }
    free(map.is_lane);
}
