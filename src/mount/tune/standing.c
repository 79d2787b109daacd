/* The mount search sees a wired cannon as a plain design, whose feed and wiring are terrain. What
 * it then overlooks, the trial from the button finds. */
#include "mount/tune/tune.h"

#include <stdlib.h>

enum { TICKS_PER_STEP = 2, STEPS_TO_PLACE_A_BLOCK = 300 };

static quantity quantity_of(knob_range range, double step)
{
    return tnt_range_around(quantity_range(range.least, range.most, step), range.built);
}

/* A dispenser that is the projectile's floor passes for a plain block. */
static tnt_status lend_blocks(standing_cannon *c, tnt_message *error)
{
    const block_set *real = &c->machine->blocks;
    block_set *set = &c->design.blocks;
    for (const block *b = real->blocks; b < real->blocks + real->count; b++) {
        block *lent = &set->blocks[set->count++];
        *lent = *b;
        if (vec3_equal(b->cell, c->shot->feed) && b->cell.y < c->shot->start.y)
            lent->state = "minecraft:cobblestone";
    }
    return tnt_blocks_index(set, error);
}

static void describe_design(standing_cannon *c)
{
    const wired_shot *shot = c->shot;
    tnt_spec *d = &c->design;
    c->stack = (stack_spec){.tick = quantity_fixed(1),
                            .name = c->machine->stack_count ? c->machine->stacks->name : "",
                            .count = quantity_of(shot->count, 1),
                            .by_position = true,
                            .distance = c->machine->stack_count ? c->machine->stacks->distance
                                                                : (span){NAN, NAN},
                            .exposure = NAN};
    for (int axis = 0; axis < AXES; axis++)
        c->stack.place[axis] = quantity_fixed(shot->charges.axis[axis]);
    d->info.is_machine = d->info.is_fitted = d->info.is_wired = false;
    d->info.projectile = TNT_PRIMED_TNT;
    vec3_store(shot->start, d->info.position);
    d->velocity = VEC3_ZERO;
    d->blast_height = NAN;
    d->loose = d->held = 0;
    d->stacks = &c->stack;
    d->stack_count = 1;
    d->mode_count = 0;
    d->max_charges = INFINITY;
    d->ticks = quantity_of(shot->ticks, TICKS_PER_STEP);
    d->mount.is_searched = true;
    d->mount.built_at = shot->start;
}

tnt_status tnt_standing_init(standing_cannon *c, const tnt_spec *spec, tnt_message *error)
{
    c->machine = spec;
    TRY(tnt_wired_knobs_find(spec, &c->knobs, &c->shot, error));
    if (!c->shot)
        return TNT_OK;
    size_t room = spec->blocks.count;
    c->design = *spec;
    c->design.blocks =
        (block_set){.blocks = calloc(room, sizeof(block)), .land = spec->blocks.land};
    c->site.terrain = (block_set){.blocks = calloc(room, sizeof(block)), .land = spec->blocks.land};
    c->tried = malloc(sizeof *c->tried);
    if (!c->design.blocks.blocks || !c->site.terrain.blocks || !c->tried)
        return OUT_OF_MEMORY(error);
    describe_design(c);
    TRY(lend_blocks(c, error));
    TRY(tnt_cannon_init(&c->gun, &c->design, error));
    c->design.mount.is_wired = true; /* Its shaft lets the charges' walls be nearer. */
    return TNT_OK;
}

void tnt_standing_release(standing_cannon *c)
{
    tnt_cannon_release(&c->gun);
    tnt_wired_knobs_free(c->knobs);
    free(c->design.blocks.blocks);
    free(c->design.blocks.sorted);
    free(c->site.terrain.blocks);
    free(c->tried);
}

/* A dispenser stays, and so does what dust or a repeater lies on. */
static bool may_swap(const standing_cannon *c, vec3 cell)
{
    const block *above = tnt_blocks_at(&c->machine->blocks, neighbour(cell, SIDE_UP));
    return !vec3_equal(cell, c->shot->feed) &&
           (!above || above->is_empty || shape_is_cube(&above->collision) || tnt_piece_of(above));
}

static bool put(wired_cannon *made, vec3 cell, const char *state, int tnt)
{
    if (made->count == MOST_WIRED_BLOCKS)
        return false;
    made->blocks[made->count++] = (tnt_block){
        .cell = {(int32_t)cell.x, (int32_t)cell.y, (int32_t)cell.z}, .state = state, .tnt = tnt};
    return true;
}

static bool is_changed(const tnt_change *changes, size_t count, vec3 cell)
{
    for (size_t i = 0; i < count; i++)
        if (vec3_equal(vec3_of_cell(changes[i].cell), cell))
            return true;
    return false;
}

/* Parts the cannon, as changed, from its scenery. False if it cannot be changed so. */
static bool make_changes(standing_cannon *c, const tnt_change *changes, size_t count)
{
    const block_set *real = &c->machine->blocks;
    block_set *scenery = &c->site.terrain;
    wired_cannon *made = c->tried;
    made->count = scenery->count = 0;
    for (const tnt_change *change = changes; change < changes + count; change++) {
        vec3 cell = vec3_of_cell(change->cell);
        if ((change->kind == TNT_CHANGE_BLOCK && !may_swap(c, cell)) ||
            (change->to_block && !put(made, cell, change->to_block,
                                      change->kind == TNT_CHANGE_LOAD ? (int)change->to : 0)))
            return false;
    }
    int loaded = 0;
    for (const block *b = real->blocks; b < real->blocks + real->count; b++) {
        if (is_changed(changes, count, b->cell))
            continue;
        if (!is_standing_part(c, b))
            scenery->blocks[scenery->count++] = *b;
        else if (!put(made, b->cell, b->state, b->tnt))
            return false;
    }
    for (size_t i = 0; i < made->count; i++)
        loaded += made->blocks[i].tnt > 0;
    for (int axis = 0; axis < AXES; axis++)
        made->wiring.button[axis] = (int32_t)c->machine->machine.presses->cell.axis[axis];
    return loaded <= MOST_WIRED_CHARGES + 1;
}

tnt_status tnt_standing_trial(standing_cannon *c, const tnt_change *changes, size_t count,
                              vec3 landing, bool *passes, uint64_t *steps)
{
    *passes = false;
    if (!make_changes(c, changes, count))
        return TNT_OK;
    *steps += STEPS_TO_PLACE_A_BLOCK * c->machine->blocks.count;
    size_t sound_shots = 0;
    TRY(tnt_wired_trial(c->tried, &c->gun, &c->site, landing, &sound_shots, steps));
    *passes = sound_shots == WIRED_TRIAL_SHOTS;
    return TNT_OK;
}
