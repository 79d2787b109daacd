#include "spec/turn.h"

#include "spec/turn_state.h"
#include "world/catalogue.h"
#include "world/landscape.h"

#include <string.h>

#define TYPED_PARTS 1e6    /* Of a block: six decimals. */
#define CANNON_RADIUS 32.0 /* Twice that of a wired cannon. */

static double as_typed(double value)
{
    return round(value * TYPED_PARTS) / TYPED_PARTS + 0;
}

/* How one coordinate follows from one of before. The shift is whole. */
typedef struct {
    int from;
    double sign, shift;
} axis_map;

static axis_map map_of(turning how, vec3 middle, int axis)
{
    int from = turning_swaps_axes(how) ? AXIS_Z - axis : axis;
    double sign = turned_vector(how, vec3_of(1, 1, 1)).axis[axis];
    return (axis_map){from, sign, middle.axis[axis] - sign * middle.axis[from]};
}

/* In doubles, 1 - 0.9 is not 0.1. */
static double mapped(axis_map map, double value)
{
    double result = map.shift + map.sign * value;
    return as_typed(value) == value ? as_typed(result) : result;
}

static vec3 middle_of(vec3 cell)
{
    return vec3_add(cell, vec3_of(0.5, 0, 0.5));
}

vec3 tnt_place_turned(turning how, vec3 pivot, vec3 place)
{
    vec3 turned;
    for (int axis = 0; axis < AXES; axis++) {
        axis_map map = map_of(how, middle_of(pivot), axis);
        turned.axis[axis] = mapped(map, place.axis[map.from]);
    }
    return turned;
}

/* Steps count from `min`, so a range that is reversed starts at what was its last step. */
static double last_value(const quantity *q)
{
    double last = tnt_quantity_at_most(q, q->max);
    bool is_typed = q->step > 0 && as_typed(q->min) == q->min && as_typed(q->step) == q->step;
    return is_typed ? as_typed(last) : last;
}

static quantity mapped_quantity(axis_map map, quantity q)
{
    bool reverses = map.sign < 0;
    span ends = reverses ? (span){last_value(&q), q.min} : (span){q.min, q.max};
    q.min = mapped(map, ends.lo);
    q.max = mapped(map, ends.hi);
    q.now = q.has_now ? mapped(map, q.now) : q.now;
    for (size_t i = 0; reverses && i < q.choice_count / 2; i++) {
        double swapped = q.choices[i];
        q.choices[i] = q.choices[q.choice_count - 1 - i];
        q.choices[q.choice_count - 1 - i] = swapped;
    }
    size_t distinct = 0;
    for (size_t i = 0; i < q.choice_count; i++) {
        double choice = mapped(map, q.choices[i]);
        if (distinct == 0 || choice > q.choices[distinct - 1])
            q.choices[distinct++] = choice;
    }
    q.choice_count = distinct;
    return q;
}

static unsigned turned_loose(turning how, unsigned loose)
{
    bool is_one_axis = loose == LOOSE_X || loose == LOOSE_Z;
    return is_one_axis && turning_swaps_axes(how) ? loose ^ (LOOSE_X | LOOSE_Z) : loose;
}

tnt_status tnt_check_turned(vec3 place, double limit, tnt_message *error)
{
    return greater(fabs(place.x), fabs(place.z)) <= limit
               ? TNT_OK
               : FAIL(error, turned_out_of_world, NULL, BRIEF(limit));
}

static tnt_status turn_stack(stack_spec *stack, turning how, vec3 pivot, tnt_message *error)
{
    quantity before[AXES];
    memcpy(before, stack->place, sizeof before);
    for (int axis = AXIS_X; axis < AXES; axis += AXIS_Z) {
        axis_map map = map_of(how, stack->by_position ? middle_of(pivot) : VEC3_ZERO, axis);
        stack->place[axis] = mapped_quantity(map, before[map.from]);
    }
    stack->loose = turned_loose(how, stack->loose);
    if (stack->fit)
        stack->fit->offset = turned_vector(how, stack->fit->offset);
    for (size_t i = 0; stack->fit && i < stack->fit->error_count; i++)
        stack->fit->errors[i] = turned_vector(how, stack->fit->errors[i]);
    for (const quantity *q = stack->place; q < stack->place + AXES; q++)
        TRY(tnt_check_turned(vec3_of(q->min, 0, q->max), MAX_COORDINATE, error));
    return TNT_OK;
}

static tnt_status turn_design(tnt_spec *spec, turning how, vec3 pivot, tnt_message *error)
{
    vec3_store(tnt_place_turned(how, pivot, spec_start(spec)), spec->info.position);
    spec->velocity = turned_vector(how, spec->velocity);
    spec->loose = turned_loose(how, spec->loose);
    if (spec->mount.is_searched)
        spec->mount.built_at = tnt_place_turned(how, pivot, spec->mount.built_at);
    for (size_t k = 0; k < spec->stack_count; k++)
        TRY(turn_stack(&spec->stacks[k], how, pivot, error));
    return tnt_check_turned(spec_start(spec), MAX_COORDINATE, error);
}

static tnt_status turn_inputs(machine_inputs *inputs, turning how, vec3 pivot, tnt_message *error)
{
    for (size_t i = 0; i < inputs->kick_count; i++) {
        vec3 kick = turned_vector(how, vec3_of(inputs->kicks[i][0], 0, inputs->kicks[i][1]));
        inputs->kicks[i][0] = kick.x;
        inputs->kicks[i][1] = kick.z;
    }
    for (size_t i = 0; i < inputs->press_count; i++) {
        inputs->presses[i].cell = turned_cell(how, pivot, inputs->presses[i].cell);
        TRY(tnt_check_turned(inputs->presses[i].cell, MAX_CELL_LEVEL, error));
    }
    return TNT_OK;
}

static bool turn_shape(const shape *from, turning how, shape *to)
{
    to->boxes = calloc(from->count + 1, sizeof *to->boxes);
    to->count = to->boxes ? from->count : 0;
    for (size_t i = 0; i < to->count; i++) {
        vec3 corner = tnt_place_turned(how, VEC3_ZERO, from->boxes[i].lo);
        to->boxes[i] = (box3){corner, corner};
        box_include(&to->boxes[i], tnt_place_turned(how, VEC3_ZERO, from->boxes[i].hi));
    }
    return to->boxes != NULL;
}

/* Its shape is looked up afresh, as it will be once it is saved: a bitten cake cannot turn. */
static tnt_status turn_block(const block *from, bool is_part, turning how, vec3 pivot, block *to,
                             tnt_message *error)
{
    *to = (block){.cell = turned_cell(how, pivot, from->cell),
                  .state = from->state ? tnt_state_turned(from->state, how) : NULL,
                  .has_own_collision = from->has_own_collision,
                  .has_own_outline = from->has_own_outline,
                  .tnt = from->tnt,
                  .other_item = from->other_item ? strdup(from->other_item) : NULL};
    if ((from->state && !to->state) || (from->other_item && !to->other_item) ||
        (from->has_own_collision && !turn_shape(&from->collision, how, &to->collision)) ||
        (from->has_own_outline && !turn_shape(&from->outline, how, &to->outline)))
        return OUT_OF_MEMORY(error);
    TRY(tnt_check_turned(to->cell, MAX_CELL_LEVEL, error));
    return (is_part ? tnt_catalogue_describe_part : tnt_catalogue_describe)(to, "blocks", error);
}

tnt_status tnt_blocks_turned(const block_set *set, bool are_parts, turning how, vec3 pivot,
                             block_set *turned, tnt_message *error)
{
    if (!has_blocks(set))
        return TNT_OK;
    turned->land = set->land;
    tnt_landscape_share(turned->land);
    turned->blocks = calloc(set->count + 1, sizeof *turned->blocks);
    if (!turned->blocks)
        return OUT_OF_MEMORY(error);
    turned->count = set->count;
    for (size_t i = 0; i < set->count; i++)
        TRY(turn_block(&set->blocks[i], are_parts, how, pivot, &turned->blocks[i], error));
    return tnt_blocks_index(turned, error);
}

tnt_status tnt_spec_turned(const tnt_spec *spec, turning how, vec3 pivot, tnt_spec **turned,
                           tnt_message *error)
{
    turning by = turning_then(turning_undone(spec->stance.how), how);
    tnt_spec bare = *spec;
    bare.blocks = (block_set){0};
    TRY(tnt_spec_copy(&bare, turned, error));
    tnt_spec *to = *turned;
    to->stance.how = how;
    to->stance.has_pivot = true;
    to->stance.pivot = pivot;
    if (spec_has_design(spec))
        TRY(turn_design(to, by, pivot, error));
    TRY(turn_inputs(&to->machine, by, pivot, error));
    if (to->schematic.bytes) {
        to->schematic.corner = turned_cell(by, pivot, to->schematic.corner);
        to->schematic.turned = turning_then(to->schematic.turned, by);
        TRY(tnt_check_turned(to->schematic.corner, MAX_CELL_LEVEL, error));
    }
    return tnt_blocks_turned(&spec->blocks, spec->info.is_machine, by, pivot, &to->blocks, error);
}

const block *tnt_far_block(const tnt_spec *spec)
{
    for (size_t i = 0; spec_has_design(spec) && i < spec->blocks.count; i++)
        if (level_distance(spec->blocks.blocks[i].cell, spec_start(spec)) > CANNON_RADIUS)
            return &spec->blocks.blocks[i];
    return NULL;
}
