#include "spec/spec.h"

#include "base/words.h"
#include "model/push.h"
#include "world/landscape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const TNT_OBJECTIVE_NAMES[] = {"charges", "miss",        "ticks", "changes",
                                           "apex",    "sensitivity", NULL};

const char *const TNT_LOOSE_NAMES[] = {"x", "z", NULL};

const char *const TNT_DIMENSION_NAMES[] = {"overworld", "the_nether", "the_end", NULL};

tnt_status tnt_dimension_parse(const char *name, const char *path, world_dimension *dimension,
                               tnt_message *error)
{
    static const char PREFIX[] = "minecraft:";
    if (strncmp(name, PREFIX, strlen(PREFIX)) == 0)
        name += strlen(PREFIX);
    int index = 0;
    TRY(tnt_word_choose(name, TNT_DIMENSION_NAMES, path, &index, error));
    *dimension = (world_dimension)index;
    return TNT_OK;
}

quantity tnt_default_count(void)
{
    return quantity_range(0, 10000, 1);
}

quantity tnt_default_stage(void)
{
    return quantity_range(1, 10, 1);
}

/* Repeaters make only odd T. */
quantity tnt_default_ticks(tnt_projectile projectile)
{
    return projectile == TNT_PRIMED_TNT ? quantity_range(1, LAST_SETTLED_TICK, 2)
                                        : quantity_range(1, 200, 1);
}

quantity tnt_default_place(const tnt_spec *spec, const stack_spec *stack, int axis)
{
    double middle = stack->by_position ? tnt_offset_to_feet(spec, VEC3_ZERO).axis[axis] : 0;
    return quantity_range(greater(middle - BLAST_REACH, -MAX_COORDINATE),
                          lesser(middle + BLAST_REACH, MAX_COORDINATE), 0);
}

quantity tnt_range_around(quantity range, double now)
{
    range.min = lesser(range.min, now);
    range.max = greater(range.max, now);
    if (range.step > 0)
        range.min += fmod(now - range.min, range.step);
    range.has_now = true;
    range.now = now;
    return range;
}

static void free_stacks(tnt_spec *spec)
{
    for (size_t k = 0; k < spec->stack_count; k++) {
        stack_spec *stack = &spec->stacks[k];
        free(stack->name);
        free(stack->count.choices);
        free(stack->tick.choices);
        for (int axis = 0; axis < AXES; axis++)
            free(stack->place[axis].choices);
        free(stack->switches);
        free(stack->heading_switches);
        free(stack->fit);
    }
    free(spec->stacks);
    spec->stacks = NULL;
    spec->stack_count = 0;
}

/* A to Z, then AA, AB and so on, like a spreadsheet's columns. */
static char *default_name(size_t index)
{
    char name[8] = {0};
    size_t at = sizeof name - 1;
    for (size_t rest = index + 1; rest > 0; rest = (rest - 1) / 26)
        name[--at] = (char)('A' + (rest - 1) % 26);
    return strdup(name + at);
}

tnt_status tnt_spec_reset_stacks(tnt_spec *spec, size_t count, tnt_message *error)
{
    free_stacks(spec);
    spec->stacks = calloc(count, sizeof *spec->stacks);
    if (!spec->stacks)
        return OUT_OF_MEMORY(error);
    spec->stack_count = count;
    for (size_t k = 0; k < count; k++) {
        stack_spec *stack = &spec->stacks[k];
        stack->count = tnt_default_count();
        stack->tick = quantity_fixed(1);
        for (int axis = 0; axis < AXES; axis++)
            stack->place[axis] = tnt_default_place(spec, stack, axis);
        stack->distance = (span){NAN, NAN};
        stack->exposure = NAN;
        stack->name = default_name(k);
        if (!stack->name)
            return OUT_OF_MEMORY(error);
    }
    return TNT_OK;
}

tnt_status tnt_spec_create(tnt_spec **spec, tnt_message *error)
{
    *spec = NULL;
    tnt_spec *made = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    *made = (tnt_spec){
        .info = {.projectile = TNT_PRIMED_TNT, .tolerance = DEFAULT_TOLERANCE},
        .blast_height = NAN,
        .dimension = DIMENSION_UNSTATED,
        .max_charges = INFINITY,
        .floor = -INFINITY,
        .ceiling = INFINITY,
        .ground = -INFINITY,
        .ticks = tnt_default_ticks(TNT_PRIMED_TNT),
    };
    tnt_status status = tnt_spec_reset_stacks(made, 1, error);
    if (status == TNT_OK)
        *spec = made;
    else
        tnt_spec_free(made);
    return status;
}

void tnt_spec_free(tnt_spec *spec)
{
    if (!spec)
        return;
    free_stacks(spec);
    for (size_t i = 0; i < spec->mode_count; i++)
        free(spec->modes[i].stacks);
    free(spec->modes);
    tnt_blocks_release(&spec->blocks);
    free(spec->machine.presses);
    free(spec->machine.kicks);
    free(spec->schematic.bytes);
    free(spec->terrain.bytes);
    free(spec->ticks.choices);
    free(spec->warnings);
    free(spec->name);
    free(spec->notes);
    free(spec->schema);
    free(spec);
}

/* NULL for NULL. */
static void *duplicate(const void *from, size_t size, bool *failed)
{
    void *to = from ? malloc(size + 1) : NULL;
    *failed |= from && !to;
    return to ? memcpy(to, from, size) : NULL;
}

/* Each points a field that is shared with the original at a copy, or at NULL on failure. */
#define OWN(field, count) ((field) = duplicate(field, (count) * sizeof *(field), &failed))
#define OWN_TEXT(field) OWN(field, (field) ? strlen(field) + 1 : 0)

tnt_status tnt_spec_copy(const tnt_spec *spec, tnt_spec **copy, tnt_message *error)
{
    bool failed = false;
    tnt_spec *to = *copy = duplicate(spec, sizeof *spec, &failed);
    if (!to)
        return OUT_OF_MEMORY(error);
    to->info.warnings = NULL;
    to->info.warning_count = 0;
    to->warnings = NULL;
    OWN_TEXT(to->name);
    OWN_TEXT(to->notes);
    OWN_TEXT(to->schema);
    OWN(to->ticks.choices, to->ticks.choice_count);
    OWN(to->machine.presses, to->machine.press_count);
    OWN(to->machine.kicks, to->machine.kick_count);
    OWN(to->terrain.bytes, to->terrain.length);
    OWN(to->schematic.bytes, to->schematic.length);

    to->stack_count = OWN(to->stacks, to->stack_count) ? to->stack_count : 0;
    for (size_t k = 0; k < to->stack_count; k++) {
        stack_spec *stack = &to->stacks[k];
        OWN_TEXT(stack->name);
        OWN(stack->count.choices, stack->count.choice_count);
        OWN(stack->tick.choices, stack->tick.choice_count);
        for (int axis = 0; axis < AXES; axis++)
            OWN(stack->place[axis].choices, stack->place[axis].choice_count);
        OWN(stack->switches, stack->switch_count);
        OWN_TEXT(stack->heading_switches);
        OWN(stack->fit, 1);
    }
    to->mode_count = OWN(to->modes, to->mode_count) ? to->mode_count : 0;
    for (size_t i = 0; i < to->mode_count; i++)
        OWN(to->modes[i].stacks, to->modes[i].stack_count);

    block_set *set = &to->blocks;
    set->sorted = NULL;
    tnt_landscape_share(set->land);
    set->count = OWN(set->blocks, set->count) ? set->count : 0;
    for (size_t i = 0; i < set->count; i++) {
        block *b = &set->blocks[i];
        if (b->shared && tnt_block_share(b, b))
            continue;
        OWN_TEXT(b->state);
        OWN_TEXT(b->other_item);
        OWN(b->collision.boxes, b->collision.count);
        OWN(b->outline.boxes, b->outline.count);
    }
    if (failed)
        return OUT_OF_MEMORY(error);
    return set->blocks || set->land ? tnt_blocks_index(set, error) : TNT_OK;
}

tnt_status tnt_spec_keep_source(tnt_spec *spec, const char *bytes, size_t length, vec3 corner,
                                tnt_message *error)
{
    bool failed = false;
    spec->schematic = (placed_file){corner, NO_TURNING, length, duplicate(bytes, length, &failed)};
    return failed ? OUT_OF_MEMORY(error) : TNT_OK;
}

void tnt_spec_expose_free_stacks(tnt_spec *spec)
{
    if (!spec->blocks.land || spec->blocks.count > 0 || spec->info.is_staged)
        return;
    for (stack_spec *stack = spec->stacks; stack < spec->stacks + spec->stack_count; stack++)
        if (stack_is_continuous(stack) && isnan(stack->exposure) &&
            !quantity_is_continuous(&stack->exposure_range))
            stack->exposure = 1;
}

/* The first that may explode after tick 1, or else the number of stacks. */
static size_t first_staged_stack(const tnt_spec *spec)
{
    for (size_t k = 0; k < spec->stack_count; k++)
        if (spec->stacks[k].tick.max > 1 || quantity_value(&spec->stacks[k].tick) > 1)
            return k;
    return spec->stack_count;
}

tnt_status tnt_spec_refuse_stages(const tnt_spec *spec, const char *job, tnt_message *error)
{
    return spec->info.is_staged ? FAIL(error, not_for_stages,
                                       tnt_stack_path(first_staged_stack(spec), "tick").text, job)
                                : TNT_OK;
}

void tnt_spec_update_info(tnt_spec *spec)
{
    spec->info.is_staged = first_staged_stack(spec) < spec->stack_count;
    spec->info.has_blocks = spec->blocks.count > 0;
    spec->info.is_fitted = spec->fit_scatter > 0;
    for (size_t k = 0; k < spec->stack_count; k++)
        spec->info.is_fitted |= spec->stacks[k].fit != NULL;
}

const tnt_spec_info *tnt_spec_get_info(const tnt_spec *spec)
{
    return &spec->info;
}

key_path tnt_stack_path(size_t stack, const char *key)
{
    key_path path;
    snprintf(path.text, sizeof path.text, "charges[%zu].%s", stack, key);
    return path;
}

key_path tnt_place_path(const tnt_spec *spec, size_t stack, int axis)
{
    key_path path;
    snprintf(path.text, sizeof path.text, "charges[%zu].%s[%d]", stack,
             spec->stacks[stack].by_position ? "position" : "offset", axis);
    return path;
}

tnt_status tnt_spec_physics(const tnt_spec *spec, body_physics *physics, tnt_message *error)
{
    if (is_thrown(spec->info.projectile) && !spec->game)
        return FAIL(error, game_needed, "game", NULL);
    *physics = tnt_game_physics(spec_release(spec), spec->info.projectile);
    return TNT_OK;
}

vec3 tnt_place_to_offset(const tnt_spec *spec, const stack_spec *stack, vec3 place)
{
    if (!stack->by_position)
        return place;
    place.y += spec_blast_height(spec);
    return vec3_sub(spec_start(spec), place);
}

vec3 tnt_offset_to_feet(const tnt_spec *spec, vec3 offset)
{
    vec3 feet = vec3_sub(spec_start(spec), offset);
    feet.y -= spec_blast_height(spec);
    return feet;
}

bool tnt_stack_place_now(const stack_spec *stack, vec3 *place)
{
    for (int axis = 0; axis < AXES; axis++) {
        if (!quantity_is_set(&stack->place[axis]))
            return false;
        place->axis[axis] = quantity_value(&stack->place[axis]);
    }
    return true;
}

span tnt_stack_distance(const tnt_spec *spec, const stack_spec *stack, bool ranged)
{
    span fallback = ranged ? (span){DEFAULT_MIN_DISTANCE, BLAST_REACH} : (span){0, INFINITY};
    vec3 now;
    if (tnt_stack_place_now(stack, &now)) {
        double distance = vec3_length(tnt_place_to_offset(spec, stack, now));
        fallback = (span){lesser(fallback.lo, distance), greater(fallback.hi, distance)};
    }
    return (span){isnan(stack->distance.lo) ? fallback.lo : stack->distance.lo,
                  isnan(stack->distance.hi) ? fallback.hi : stack->distance.hi};
}
