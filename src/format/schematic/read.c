/* Tells the formats apart, by what they hold. */
#include "format/schematic/formats.h"

#include <stdlib.h>

static bool has(nbt_tag compound, const char *name, nbt_type type)
{
    return tnt_nbt_member(compound, name).type == type;
}

static tnt_status read_format(schematic *s, tnt_message *error)
{
    nbt_tag inner = tnt_nbt_member(s->root, "Schematic");
    nbt_tag body = inner.type == NBT_COMPOUND ? inner : s->root;
    if (has(body, "Regions", NBT_COMPOUND))
        return tnt_read_litematic(s, error);
    if (has(body, "Blocks", NBT_BYTE_ARRAY))
        return tnt_read_mcedit(s, body, error);
    if (!has(body, "Width", NBT_END))
        return tnt_read_sponge(s, body, error);
    if (has(body, "blocks", NBT_LIST))
        return tnt_read_structure(s, error);
    return FAIL(error, not_a_schematic, NULL, NULL);
}

/* Measures everything from the lowest corner. */
static void enclose(schematic *s)
{
    for (int axis = 0; axis < AXES; axis++) {
        int lowest = s->regions->corner[axis];
        for (const schematic_region *r = s->regions; r < s->regions + s->region_count; r++)
            lowest = r->corner[axis] < lowest ? r->corner[axis] : lowest;
        for (schematic_region *r = s->regions; r < s->regions + s->region_count; r++) {
            r->corner[axis] -= lowest;
            if (s->size[axis] < r->corner[axis] + r->size[axis])
                s->size[axis] = r->corner[axis] + r->size[axis];
        }
        for (size_t i = 0; i < s->entity_count && i < MOST_ENTITIES_NAMED; i++)
            s->entities[i].cell.axis[axis] -= lowest;
    }
}

/* Those of one cell stay in the file's order. */
static int by_index(const void *left, const void *right)
{
    const schematic_container *a = left;
    const schematic_container *b = right;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return (a->tag.payload.at > b->tag.payload.at) - (a->tag.payload.at < b->tag.payload.at);
}

tnt_status tnt_schematic_read(slice file, schematic *s, tnt_message *error)
{
    *s = (schematic){0};
    TRY(tnt_schematic_unpack(file, &s->nbt, error));
    slice bytes = {s->nbt.data, s->nbt.length};
    size_t values = tnt_nbt_root(bytes, &s->root);
    /* Bedrock's NBT has its low bytes first. */
    if (values == 0 && bytes.length > 6 &&
        slice_starts(slice_between(bytes.at + 6, bytes.at + bytes.length), "format_version"))
        return FAIL(error, bedrock_schematic, NULL, NULL);
    if (values == 0)
        return FAIL(error, bad_nbt, NULL, EXACT(MAX_NBT_DEPTH));
    if (values > MAX_SCHEMATIC_VALUES)
        return FAIL(error, schematic_too_intricate, NULL, EXACT(MAX_SCHEMATIC_VALUES));
    s->regions = calloc(MAX_SCHEMATIC_REGIONS, sizeof *s->regions);
    if (!s->regions)
        return OUT_OF_MEMORY(error);
    TRY(read_format(s, error));
    enclose(s);
    for (schematic_region *r = s->regions; r < s->regions + s->region_count; r++)
        if (r->containers)
            qsort(r->containers, r->container_count, sizeof *r->containers, by_index);
    return TNT_OK;
}

void tnt_schematic_release(schematic *s)
{
    for (size_t k = 0; k < s->region_count; k++) {
        schematic_region *r = &s->regions[k];
        tnt_palette_release(r);
        for (size_t i = 0; i < r->container_count; i++)
            free(r->containers[i].other_item);
        free(r->containers);
        free(r->cells);
    }
    free(s->regions);
    free(s->nbt.data);
    *s = (schematic){0};
}
