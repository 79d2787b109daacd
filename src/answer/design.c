/* tnt_spec_of_shot: a spec with a shot's values as its `now`, which is what gets saved. */
#include "mount/mount.h"
#include "world/catalogue.h"

#include <stdlib.h>
#include <string.h>

/* `now` is the value chosen, or NAN to keep the quantity's own. */
static void set_now(quantity *q, bool whole, double now)
{
    if (isnan(now) && q->has_now && q->form != QUANTITY_FIXED)
        now = q->now;
    /* A fixed count takes a `now` only when its mode did not fire. */
    if (q->form == QUANTITY_FIXED && (isnan(now) || now == q->min)) {
        *q = quantity_fixed(q->min);
        return;
    }
    if (q->form != QUANTITY_CHOICES)
        *q = quantity_range(q->min, q->max, greater(q->step, whole));
    q->has_now = !isnan(now);
    q->now = q->has_now ? now : 0;
}

static void set_stack(stack_spec *stack, const tnt_charge *chosen)
{
    set_now(&stack->count, true, chosen ? (double)chosen->count : NAN);
    set_now(&stack->tick, true, chosen && chosen->tick > 0 ? (double)chosen->tick : NAN);
    for (int axis = 0; axis < AXES; axis++)
        set_now(&stack->place[axis], false,
                !chosen ? NAN : (stack->by_position ? chosen->position : chosen->offset)[axis]);
}

/* A mount fixes where both TNT are. */
static void seat_both(tnt_spec *built, const tnt_shot *shot)
{
    stack_spec *stack = built->stacks;
    built->loose = stack->loose = 0;
    built->fit_scatter = 0;
    stack->fit = NULL;
    stack->by_position = true;
    stack->exposure = NAN;
    stack->exposure_range = quantity_fixed(0);
    for (int axis = 0; axis < AXES; axis++) {
        built->info.position[axis] = shot->start[axis];
        stack->place[axis] = quantity_fixed(shot->charges[0]->position[axis]);
    }
}

/* The shot's mount takes the place of any old one. A wired one makes it a machine. */
static tnt_status copy_with_mount(const tnt_spec *spec, const tnt_shot *shot, tnt_spec **copy,
                                  tnt_message *error)
{
    const tnt_wiring *wiring = shot->mount->wiring;
    stack_spec stack = spec->stacks[0];
    press button = {wiring ? vec3_of_cell(wiring->button) : VEC3_ZERO, 1};
    tnt_spec built = *spec;
    built.stacks = &stack;
    seat_both(&built, shot);
    if (wiring) {
        built.info.is_machine = built.info.is_wired = true;
        built.machine = (machine_inputs){.press_count = 1, .presses = &button};
    }

    block *blocks = calloc(spec->blocks.count + shot->mount->block_count, sizeof *blocks);
    if (!blocks)
        return OUT_OF_MEMORY(error);
    existing_mount old = tnt_find_mount(spec);
    size_t kept = 0;
    for (size_t i = 0; i < spec->blocks.count; i++)
        if (tnt_is_terrain(&old, &spec->blocks.blocks[i]))
            blocks[kept++] = spec->blocks.blocks[i];
    for (size_t i = 0; i < shot->mount->block_count; i++) {
        const tnt_block *b = shot->mount->blocks[i];
        blocks[kept + i] =
            (block){.cell = vec3_of_cell(b->cell), .state = (char *)b->state, .tnt = b->tnt};
    }
    built.blocks = (block_set){
        .count = kept + shot->mount->block_count, .blocks = blocks, .land = spec->blocks.land};
    tnt_status status = tnt_spec_copy(&built, copy, error);
    free(blocks);
    for (size_t i = kept; status == TNT_OK && i < built.blocks.count; i++)
        status = (wiring ? tnt_catalogue_describe_part
                         : tnt_catalogue_describe)(&(*copy)->blocks.blocks[i], "blocks", error);
    return status == TNT_OK ? tnt_blocks_index(&(*copy)->blocks, error) : status;
}

/* The set has room for one block more. */
static tnt_status turn_knob(block_set *set, const tnt_change *change, tnt_message *error)
{
    vec3 cell = vec3_of_cell(change->cell);
    block *b = set->blocks;
    while (b < set->blocks + set->count && !vec3_equal(b->cell, cell))
        b++;
    if (b == set->blocks + set->count)
        set->blocks[set->count++] = (block){0};
    if (change->kind == TNT_CHANGE_LOAD) {
        b->tnt = (int)change->to;
        return TNT_OK;
    }
    tnt_block_release(b);
    if (!change->to_block) {
        memmove(b, b + 1, (size_t)(set->blocks + --set->count - b) * sizeof *b);
        return TNT_OK;
    }
    *b = (block){.cell = cell, .state = strdup(change->to_block)};
    return b->state ? tnt_catalogue_describe_part(b, "blocks", error) : OUT_OF_MEMORY(error);
}

/* Kicks that were given go in the order of priming, which a change upsets. */
static tnt_status copy_tuned(const tnt_spec *spec, const tnt_shot *shot, tnt_spec **copy,
                             tnt_message *error)
{
    TRY(tnt_spec_copy(spec, copy, error));
    (*copy)->machine.kick_count = 0;
    block_set *set = &(*copy)->blocks;
    block *grown = realloc(set->blocks, (set->count + shot->change_count) * sizeof *grown);
    if (!grown)
        return OUT_OF_MEMORY(error);
    set->blocks = grown;
    free(set->sorted);
    set->sorted = NULL;
    for (size_t i = 0; i < shot->change_count; i++)
        TRY(turn_knob(set, shot->changes[i], error));
    return tnt_blocks_index(set, error);
}

tnt_status tnt_spec_of_shot(const tnt_spec *spec, const tnt_shot *shot, tnt_spec **copy,
                            tnt_message *error)
{
    *copy = NULL;
    tnt_spec *made = NULL;
    bool is_tuned = shot && spec->info.is_machine && shot->change_count > 0;
    tnt_status status = is_tuned              ? copy_tuned(spec, shot, &made, error)
                        : shot && shot->mount ? copy_with_mount(spec, shot, &made, error)
                                              : tnt_spec_copy(spec, &made, error);
    if (status != TNT_OK) {
        tnt_spec_free(made);
        return status;
    }
    if (spec->info.is_wired && shot && shot->charge_count > 0) {
        free(made->stacks->fit);
        for (int axis = 0; axis < AXES; axis++)
            free(made->stacks->place[axis].choices);
        seat_both(made, shot);
    }
    for (size_t k = 0; k < made->stack_count; k++)
        set_stack(&made->stacks[k], shot && k < shot->charge_count ? shot->charges[k] : NULL);
    if (is_tuned && made->info.is_wired)
        set_now(&made->stacks->count, true, (double)shot->total_charges);
    made->has_ticks = spec_has_design(made);
    set_now(&made->ticks, true, shot && made->has_ticks ? (double)shot->ticks : NAN);
    /* No file holds what comes from settings alone. */
    made->mount = (mount_question){0};
    made->stance = (cannon_stance){0};
    made->held = 0;
    made->most_played = made->info.is_wired ? 0 : made->most_played;
    made->encoding[0] = '\0';
    tnt_spec_update_info(made);
    *copy = made;
    return TNT_OK;
}
