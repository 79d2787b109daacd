/* What a schematic holds beside its blocks: items and entities. */
#include "format/schematic/formats.h"

#include <stdio.h>
#include <stdlib.h>

enum { OLD_TNT_ID = 46 };

static short_text bare_name(nbt_tag id)
{
    slice name = tnt_nbt_text(id);
    slice_skip(&name, "minecraft:");
    return tnt_slice_text(name);
}

/* Before 1.8 an item's id is a number. */
static short_text item_name(nbt_tag item)
{
    short_text name = bare_name(tnt_nbt_member(item, "id"));
    int number = tnt_whole_member(item, "id", 0);
    if (number == OLD_TNT_ID)
        return (short_text){"tnt"};
    if (number != 0)
        snprintf(name.text, sizeof name.text, "item_%d", number);
    return name;
}

static bool count_items(nbt_tag items, schematic_container *c)
{
    nbt_tag item;
    NBT_FOR_EACH (item, items) {
        int count = tnt_whole_member(item, "count", tnt_whole_member(item, "Count", 1));
        short_text name = item_name(item);
        if (count <= 0 || !*name.text || strcmp(name.text, "air") == 0)
            continue;
        if (strcmp(name.text, "tnt") == 0)
            c->tnt = c->tnt + count < FULL_DISPENSER ? c->tnt + count : FULL_DISPENSER;
        else if (!c->other_item && !(c->other_item = strdup(name.text)))
            return false;
    }
    return true;
}

/* The list doubles whenever its length is a power of two. */
static schematic_container *add_container(schematic_region *r)
{
    size_t count = r->container_count;
    if ((count & (count - 1)) == 0) {
        schematic_container *grown = realloc(r->containers, (2 * count + 1) * sizeof *grown);
        if (!grown)
            return NULL;
        r->containers = grown;
    }
    return &r->containers[r->container_count++];
}

tnt_status tnt_read_container(schematic *s, schematic_region *r, nbt_tag cell, nbt_tag contents,
                              tnt_message *error)
{
    int at[AXES];
    size_t index = 0;
    /* Editors leave some behind when they crop. */
    if (!tnt_read_triple(cell, at) || !tnt_region_find(r, at, &index))
        return TNT_OK;
    nbt_tag items = tnt_nbt_member(contents, "Items");
    if (items.type != NBT_LIST && !state_is(r->palette[r->cells[index]], "dispenser"))
        return TNT_OK;
    if (++s->container_count > MAX_SCHEMATIC_CONTAINERS)
        return FAIL(error, too_many_containers, NULL, EXACT(MAX_SCHEMATIC_CONTAINERS));
    schematic_container *c = add_container(r);
    if (!c)
        return OUT_OF_MEMORY(error);
    *c = (schematic_container){.index = index, .tag = contents};
    c->stays_empty = tnt_whole_member(contents, STAYS_EMPTY_KEY, 0) != 0;
    return count_items(items, c) ? TNT_OK : OUT_OF_MEMORY(error);
}

/* Those that explode, land, or stop other entities. Names were capitalised before 1.11. */
static bool could_touch_a_shot(const char *name)
{
    static const char *const PATTERNS[] = {
        "minecart",    "*_minecart",  "boat",      "*_boat",        "*_raft",
        "tnt",         "shulker",     "Boat",      "falling_block", "ender_pearl",
        "happy_ghast", "end_crystal", "PrimedTnt", "FallingSand",
    };
    for (size_t i = 0; i < sizeof PATTERNS / sizeof *PATTERNS; i++)
        if (tnt_name_matches(PATTERNS[i], name))
            return true;
    return slice_starts(slice_of(name), "Minecart");
}

void tnt_read_entity(schematic *s, nbt_tag id, nbt_tag position, vec3 origin)
{
    short_text name = bare_name(id);
    int at[AXES];
    if (!could_touch_a_shot(name.text) || !tnt_read_triple(position, at))
        return;
    if (s->entity_count < MOST_ENTITIES_NAMED)
        s->entities[s->entity_count] = (schematic_entity){name, vec3_add(origin, cell_of(at))};
    s->entity_count++;
}

void tnt_read_worldedit_entities(schematic *s, nbt_tag list, const char *id_key,
                                 const int world_corner[AXES])
{
    nbt_tag entity;
    NBT_FOR_EACH (entity, list) {
        nbt_tag position = tnt_nbt_member(entity, "Pos");
        int at[AXES];
        if (!tnt_read_triple(position, at))
            continue;
        for (int axis = 0; axis < AXES; axis++)
            at[axis] -= world_corner[axis];
        bool is_absolute = tnt_region_find(s->regions, at, &(size_t){0});
        tnt_read_entity(s, tnt_nbt_member(entity, id_key), position,
                        is_absolute ? vec3_sub(VEC3_ZERO, cell_of(world_corner)) : VEC3_ZERO);
    }
}
