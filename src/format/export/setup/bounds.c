/* Which of a design's blocks are the cannon, and which the world around it. */
#include "format/export/setup/setup.h"

/* In cells from the TNT: a mount's furthest piston, and the end of a long barrel. */
enum { MOUNT_REACH = 4, CANNON_REACH = 16 };

static box3 seat_cells(const shot_setup *setup)
{
    box3 cells = NO_CELLS;
    for (size_t i = 0; i < setup->entity_count; i++)
        box_include(&cells, vec3_floor(setup->seats[i]));
    return cells;
}

/* Widens `cells` to the blocks that are both within `gap` of `near` and within `limit`. */
static void include_blocks(box3 *cells, const block_set *set, box3 near, double gap,
                           const box3 *limit)
{
    near = box_grown(&near, gap);
    for (size_t i = 0; i < set->count; i++)
        if (cells_hold(&near, set->blocks[i].cell) && cells_hold(limit, set->blocks[i].cell))
            box_include(cells, set->blocks[i].cell);
}

box3 tnt_mount_cells(const shot_setup *setup)
{
    const block_set *set = &setup->spec->blocks;
    box3 cells = seat_cells(setup);
    include_blocks(&cells, set, cells, MOUNT_REACH, &set->cells);
    return cells;
}

static box3 nearest_block(const block_set *set, const box3 *seats)
{
    box3 nearest = NO_CELLS;
    double least = INFINITY;
    for (size_t i = 0; i < set->count; i++) {
        vec3 cell = set->blocks[i].cell;
        if (!block_is_air(&set->blocks[i]) && box_distance(seats, cell) < least) {
            least = box_distance(seats, cell);
            nearest = (box3){cell, cell};
        }
    }
    return nearest;
}

static box3 built_on(box3 cells, const block_set *set, double gap, const box3 *limit)
{
    box3 before;
    do {
        before = cells;
        include_blocks(&cells, set, before, gap, limit);
    } while (!vec3_equal(cells.lo, before.lo) || !vec3_equal(cells.hi, before.hi));
    return cells;
}

box3 tnt_cannon_cells(const shot_setup *setup)
{
    const block_set *set = &setup->spec->blocks;
    box3 core = seat_cells(setup);
    box3 cells = NO_CELLS;
    include_blocks(&cells, set, core, MOUNT_REACH, &set->cells);
    if (cells.lo.x > cells.hi.x)
        core = cells = nearest_block(set, &core);
    box3 limit = box_grown(&core, CANNON_REACH);
    return built_on(cells, set, 1, &limit);
}

box3 tnt_wired_cells(const tnt_spec *spec)
{
    const block_set *set = &spec->blocks;
    box3 core = {vec3_floor(spec_start(spec)), vec3_floor(spec_start(spec))};
    box3 cells = core;
    include_blocks(&cells, set, core, MOUNT_REACH, &set->cells);
    for (size_t i = 0; i < spec->machine.press_count; i++)
        box_include(&cells, spec->machine.presses[i].cell);
    for (const block *b = set->blocks; b < set->blocks + set->count; b++)
        if (b->tnt > 0)
            box_include(&cells, b->cell);
    box3 limit = box_grown(&cells, CANNON_REACH);
    return built_on(cells, set, 1, &limit);
}

tnt_status tnt_check_site_size(const box3 *cells, const char *path, tnt_message *error)
{
    for (int axis = 0; axis < AXES; axis++) {
        double side = cells_size(cells).axis[axis];
        if (side > MAX_SITE_SIDE)
            return FAIL(error, site_too_large, path, BRIEF(side), EXACT(MAX_SITE_SIDE));
    }
    return TNT_OK;
}
