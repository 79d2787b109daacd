#include "tune/knobs.h"

#include <stdio.h>
#include <stdlib.h>

/* Each holds water back, and has one shape whatever is beside it. */
static const struct {
    const char *state;
    int sixteenths; /* Its height. */
} SEATS[MOST_SEATS] = {
    {"minecraft:iron_trapdoor[half=bottom,open=false]", 3},
    {"minecraft:campfire", 7},
    {"minecraft:stone_slab[type=bottom]", 8},
    {"minecraft:stonecutter", 9},
    {"minecraft:enchanting_table", 12},
    {"minecraft:soul_sand", 14},
    {"minecraft:stone", 16},
};

/* The one of that shape, or MOST_SEATS. */
static int seat_like(const block *b)
{
    const box3 *box = b->collision.boxes;
    bool is_plain = b->collision.count == 1 && vec3_equal(box->lo, VEC3_ZERO);
    int seat = 0;
    while (seat < MOST_SEATS &&
           !(is_plain && vec3_equal(box->hi, vec3_of(1, SEATS[seat].sixteenths / 16.0, 1))))
        seat++;
    return seat;
}

int tnt_other_seats(const block *b)
{
    return MOST_SEATS - (seat_like(b) < MOST_SEATS);
}

void tnt_knobs_release(knob_set *set)
{
    for (size_t i = 0; i < set->part_count; i++)
        free(set->parts[i].states);
    free(set->parts);
    free(set->knobs);
}

tnt_status tnt_part_read_repeater(knob_part *part, tnt_message *error)
{
    block_state state;
    tnt_state_parse(part->block->state, &state);
    const char *delay = tnt_state_value(&state, "delay");
    part->built = part->now = delay ? (int)clamp(*delay - '0', 1, LONGEST_DELAY) : 1;
    part->states = calloc(LONGEST_DELAY, sizeof *part->states);
    if (!part->states)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < LONGEST_DELAY; i++) {
        char *at = part->states[i];
        const char *end = at + sizeof *part->states;
        at += snprintf(at, (size_t)(end - at), "minecraft:repeater[delay=%d", i + 1);
        for (size_t p = 0; p < state.count; p++)
            if (state.values[p] != delay)
                at += snprintf(at, (size_t)(end - at), ",%s=%s", state.keys[p], state.values[p]);
        snprintf(at, (size_t)(end - at), "]");
    }
    return TNT_OK;
}

/* A repeater's share of a change falls first on those with the most room, so that few are touched.
 */
static int value_of_part(const knob *k, const knob_part *part, int value)
{
    if (k->kind != KNOB_DELAY)
        return value;
    int sign = value < k->built ? -1 : 1;
    int end = sign < 0 ? 1 : LONGEST_DELAY;
    int room = abs(end - part->built);
    int left = abs(value - k->built);
    for (const knob_part *other = k->parts; other; other = other->next) {
        int other_room = abs(end - other->built);
        if (other_room > room || (other_room == room && other < part))
            left -= other_room;
    }
    return part->built + sign * (int)clamp(left, 0, room);
}

static const char *state_of(knob_kind kind, const knob_part *part, int value)
{
    if (kind == KNOB_LOAD || value == part->built)
        return part->block->state;
    if (kind == KNOB_DELAY)
        return part->states[value - 1];
    return SEATS[value > seat_like(part->block) ? value : value - 1].state;
}

static int load_of(const knob_set *set, knob_kind kind, const knob_part *part, int value)
{
    return kind != KNOB_LOAD || value == part->built ? part->block->tnt : value * set->full_load;
}

tnt_status tnt_part_set(const knob_set *set, knob_kind kind, knob_part *part, int value, machine *m,
                        tnt_message *error)
{
    if (value == part->now)
        return TNT_OK;
    TRY(tnt_machine_set(m, part->block->cell, state_of(kind, part, value),
                        load_of(set, kind, part, value), error));
    part->now = value;
    return TNT_OK;
}

tnt_status tnt_knobs_set(const knob_set *set, const int *setting, machine *m, tnt_message *error)
{
    for (size_t i = 0; i < set->count; i++) {
        const knob *k = &set->knobs[i];
        for (knob_part *part = k->parts; part; part = part->next)
            TRY(tnt_part_set(set, k->kind, part, value_of_part(k, part, setting[i]), m, error));
    }
    return TNT_OK;
}

void tnt_knobs_load(const knob_set *set, size_t loaded, int *setting)
{
    for (int built = 1; built >= 0; built--)
        for (size_t k = 0; k < set->count; k++)
            if (set->knobs[k].kind == KNOB_LOAD && set->knobs[k].built == built) {
                setting[k] = loaded > 0 || set->knobs[k].least > 0;
                loaded -= loaded > 0 && set->knobs[k].least == 0;
            }
}

size_t tnt_knob_change_count(const knob *k, int value)
{
    size_t count = 0;
    for (const knob_part *part = k->parts; part && value != k->built; part = part->next)
        count += value_of_part(k, part, value) != part->built;
    return count;
}

static tnt_change change_of(const knob_set *set, knob_kind kind, const knob_part *part, int value)
{
    static const tnt_change KINDS[] = {[KNOB_SEAT] = {.kind = TNT_CHANGE_BLOCK, .path = "blocks"},
                                       [KNOB_DELAY] = {.kind = TNT_CHANGE_DELAY, .path = "delay"},
                                       [KNOB_LOAD] = {.kind = TNT_CHANGE_LOAD, .path = "items"}};
    tnt_change change = KINDS[kind];
    for (int axis = 0; axis < AXES; axis++)
        change.cell[axis] = (int32_t)part->block->cell.axis[axis];
    change.from = kind == KNOB_LOAD ? part->block->tnt : part->built;
    change.to = kind == KNOB_LOAD ? load_of(set, kind, part, value) : value;
    change.from_block = part->block->state;
    change.to_block = state_of(kind, part, value);
    return change;
}

size_t tnt_knobs_describe(const knob_set *set, const int *setting, bool lists_all,
                          tnt_change *changes, const tnt_change **list)
{
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++) {
        const knob *k = &set->knobs[i];
        for (const knob_part *part = k->parts; part; part = part->next) {
            int value = value_of_part(k, part, setting[i]);
            if (!lists_all && value == part->built)
                continue;
            changes[count] = change_of(set, k->kind, part, value);
            list[count] = &changes[count];
            count++;
        }
    }
    return count;
}
