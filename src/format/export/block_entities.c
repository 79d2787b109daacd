/* What a machine's blocks hold beside their states: the dispensers' loads, and whatever the
 * schematic that it came from had. */
#include "format/export/formats.h"
#include "world/catalogue.h"

#include <stdio.h>
#include <stdlib.h>

enum { FULL_STACK = 64, COUNTS_ARE_INTS = 3837 /* A data version. */ };

#define PLACE_KEYS "x", "y", "z", "Pos", "id", "Id"

typedef struct {
    const grid *g;
    entity_layout layout;
    text_buffer entries;
    size_t count;
    bool *is_written; /* For each of the spec's blocks. */
} entity_list;

size_t tnt_load_of(const block *b, item_stack stacks[MAX_STACKS_HELD])
{
    size_t count = 0;
    const char *other = b->other_item;
    if (other && !other[strspn(other, "abcdefghijklmnopqrstuvwxyz0123456789_:")])
        stacks[count++] = (item_stack){other, 1};
    for (int left = b->tnt; left > 0 && count < MAX_STACKS_HELD; left -= FULL_STACK)
        stacks[count++] = (item_stack){"minecraft:tnt", left < FULL_STACK ? left : FULL_STACK};
    return count;
}

static void put_items(text_buffer *nbt, const block *b, int data_version)
{
    item_stack stacks[MAX_STACKS_HELD];
    size_t count = tnt_load_of(b, stacks);
    bool is_new = data_version >= COUNTS_ARE_INTS;
    tnt_nbt_list(nbt, "Items", count);
    for (size_t i = 0; i < count; i++) {
        char id[MAX_STATE_BYTES];
        snprintf(id, sizeof id, "%s%s",
                 strchr(stacks[i].id, ':') ? "" : "minecraft:", stacks[i].id);
        tnt_nbt_number(nbt, NBT_BYTE, "Slot", (int64_t)i);
        tnt_nbt_string(nbt, "id", id);
        tnt_nbt_number(nbt, is_new ? NBT_INT : NBT_BYTE, is_new ? "count" : "Count",
                       stacks[i].count);
        tnt_nbt_close(nbt);
    }
    if (count == 0)
        tnt_nbt_number(nbt, NBT_BYTE, STAYS_EMPTY_KEY, 1);
}

static bool is_unloaded(const block *b)
{
    return b->tnt == 0 && !b->other_item;
}

/* Any other container's items stay as they were. */
static bool has_other_load(const shot_setup *setup, const block *b, const block_state *state,
                           nbt_tag contents)
{
    if (strcmp(state->name, "dispenser") != 0)
        return false;
    for (size_t i = 0; i < setup->original.region_count && has_dated_original(setup); i++) {
        const schematic_region *r = &setup->original.regions[i];
        for (const schematic_container *c = r->containers; c < r->containers + r->container_count;
             c++)
            if (c->tag.payload.at == contents.payload.at)
                return c->tnt != b->tnt || !c->other_item != !b->other_item ||
                       c->stays_empty != is_unloaded(b);
    }
    return true;
}

/* Litematica may leave the id out, and Sponge's format needs one. */
static short_text id_of(const shot_setup *setup, nbt_tag entry, const block_state *state)
{
    static const char *const KINDS[] = {"*_hanging_sign", "*_sign",        "*_banner",
                                        "*_bed",          "*_shulker_box", "*_skull"};
    slice given = tnt_nbt_text(tnt_nbt_member(entry, "Id"));
    given = given.length ? given : tnt_nbt_text(tnt_nbt_member(entry, "id"));
    if (given.length && has_dated_original(setup))
        return tnt_slice_text(given);
    const char *name = state->name;
    for (size_t i = sizeof KINDS / sizeof *KINDS; i-- > 0;)
        name = tnt_name_matches(KINDS[i], state->name) ? KINDS[i] + strlen("*_") : name;
    short_text id;
    snprintf(id.text, sizeof id.text, "minecraft:%.100s", name);
    return id;
}

static void put_place(entity_list *list, const block *b, const char *id)
{
    static const char *const NAMES[AXES] = {"x", "y", "z"};
    text_buffer *nbt = &list->entries;
    vec3 at = vec3_sub(b->cell, list->g->box.lo);
    if (list->layout != BY_XYZ)
        tnt_nbt_number(nbt, NBT_INT_ARRAY, "Pos", AXES);
    for (int axis = 0; axis < AXES; axis++) {
        if (list->layout == BY_XYZ)
            tnt_nbt_number(nbt, NBT_INT, NAMES[axis], (int64_t)at.axis[axis]);
        else
            tnt_nbt_bits(nbt, (uint64_t)at.axis[axis], 4);
    }
    tnt_nbt_string(nbt, list->layout == BY_XYZ ? "id" : "Id", id);
}

/* `entry` is the original's for this block, if it had one, and `contents` is all or part of it. */
static void add_entry(entity_list *list, const block *b, nbt_tag entry, nbt_tag contents)
{
    static const char *const PLACE[] = {PLACE_KEYS, NULL};
    static const char *const PLACE_AND_LOAD[] = {PLACE_KEYS, "Items", STAYS_EMPTY_KEY, NULL};
    const shot_setup *setup = list->g->setup;
    text_buffer *nbt = &list->entries;
    block_state state;
    tnt_state_parse(b->state, &state);
    bool is_reloaded = !entry.type || has_other_load(setup, b, &state, contents);
    list->is_written[b - setup->spec->blocks.blocks] = true;
    list->count++;
    if (list->g->region && !is_reloaded) {
        tnt_text_add(nbt, entry.payload.at, entry.payload.length);
        return;
    }
    put_place(list, b, id_of(setup, entry, &state).text);
    if (list->layout == BY_POS_WITH_DATA)
        tnt_nbt_open(nbt, "Data");
    tnt_nbt_copy_members(nbt, contents, is_reloaded ? PLACE_AND_LOAD : PLACE);
    if (is_reloaded)
        put_items(nbt, b, setup->data_version);
    if (list->layout == BY_POS_WITH_DATA)
        tnt_nbt_close(nbt);
    tnt_nbt_close(nbt);
}

static vec3 place_of(nbt_tag entry)
{
    vec3 at = vec3_of(tnt_nbt_value(tnt_nbt_member(entry, "x")),
                      tnt_nbt_value(tnt_nbt_member(entry, "y")),
                      tnt_nbt_value(tnt_nbt_member(entry, "z")));
    nbt_tag list = tnt_nbt_member(entry, "Pos");
    nbt_cursor cursor = tnt_nbt_entries(list.type ? list : tnt_nbt_member(entry, "pos"));
    nbt_tag number;
    for (int axis = 0; axis < AXES && tnt_nbt_next(&cursor, &number); axis++)
        at.axis[axis] = tnt_nbt_value(number);
    return at;
}

/* The machine's block, if it is still of the kind that the original had in that cell. */
static const block *same_block_at(const shot_setup *setup, vec3 cell)
{
    const block *b = tnt_blocks_at(&setup->spec->blocks, cell);
    const char *original = b ? tnt_original_state(setup, cell) : NULL;
    block_state now;
    block_state before;
    return original && !b->is_terrain && b->state && tnt_state_parse(b->state, &now) &&
                   tnt_state_parse(original, &before) && strcmp(now.name, before.name) == 0
               ? b
               : NULL;
}

static void carry_over(entity_list *list, const schematic_region *r)
{
    const shot_setup *setup = list->g->setup;
    const schematic *original = &setup->original;
    bool is_structure = original->format == STRUCTURE_NBT;
    bool has_data = original->format == SPONGE_SCHEM && original->version >= 3;
    nbt_tag entries = tnt_nbt_member(r->tag, is_structure ? "blocks" : "BlockEntities");
    nbt_tag entry;
    NBT_FOR_EACH (entry, entries.type ? entries : tnt_nbt_member(r->tag, "TileEntities")) {
        nbt_tag held = is_structure ? tnt_nbt_member(entry, "nbt") : entry;
        vec3 cell =
            placed_cell(&setup->spec->schematic, vec3_add(region_cell(r, 0), place_of(entry)));
        const block *b = held.type ? same_block_at(setup, cell) : NULL;
        if (b && cells_hold(&list->g->box, b->cell) &&
            !list->is_written[b - setup->spec->blocks.blocks])
            add_entry(list, b, held, has_data ? tnt_nbt_member(entry, "Data") : held);
    }
}

void tnt_put_block_entities(text_buffer *nbt, const char *name, entity_layout layout, const grid *g)
{
    const shot_setup *setup = g->setup;
    const block_set *set = &setup->spec->blocks;
    entity_list list = {g, layout, .is_written = calloc(set->count + 1, sizeof(bool))};
    if (!list.is_written) {
        nbt->failed = true;
        return;
    }
    for (size_t i = 0; i < setup->original.region_count; i++)
        if (!g->region || g->region == &setup->original.regions[i])
            carry_over(&list, &setup->original.regions[i]);
    for (const placed_block *b = setup->blocks; b < setup->blocks + setup->block_count; b++)
        if ((!is_unloaded(b->listed) || state_is(b->state, "minecraft:dispenser")) &&
            cells_hold(&g->box, b->cell) && !list.is_written[b->listed - set->blocks])
            add_entry(&list, b->listed, (nbt_tag){0}, (nbt_tag){0});
    tnt_nbt_list(nbt, name, list.count);
    tnt_text_add(nbt, list.entries.data, list.entries.length);
    nbt->failed |= list.entries.failed;
    free(list.entries.data);
    free(list.is_written);
}
