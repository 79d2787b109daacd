/* Sizes and places, which every format has. */
#include "format/schematic/formats.h"

#include <stdlib.h>

static bool read_coordinate(nbt_tag tag, int *coordinate)
{
    double value = floor(tnt_nbt_value(tag));
    if (!(fabs(value) <= MAX_CELL_LEVEL))
        return false;
    *coordinate = (int)value;
    return true;
}

int tnt_whole_member(nbt_tag compound, const char *name, int otherwise)
{
    read_coordinate(tnt_nbt_member(compound, name), &otherwise);
    return otherwise;
}

bool tnt_read_triple(nbt_tag tag, int triple[AXES])
{
    static const char *const KEYS[AXES] = {"x", "y", "z"};
    nbt_cursor entries = tnt_nbt_entries(tag);
    for (int axis = 0; axis < AXES; axis++) {
        nbt_tag entry = tnt_nbt_member(tag, KEYS[axis]);
        if (!entries.is_compound)
            tnt_nbt_next(&entries, &entry);
        if (!read_coordinate(entry, &triple[axis]))
            return false;
    }
    return true;
}

tnt_status tnt_region_add(schematic *s, nbt_tag tag, const int size[AXES], schematic_region **added,
                          tnt_message *error)
{
    if (s->region_count == MAX_SCHEMATIC_REGIONS)
        return FAIL(error, too_many_regions, NULL, EXACT(MAX_SCHEMATIC_REGIONS));
    if (size[AXIS_X] < 1 || size[AXIS_Y] < 1 || size[AXIS_Z] < 1)
        return FAIL(error, sizeless_schematic, NULL, EXACT(size[AXIS_X]), EXACT(size[AXIS_Y]),
                    EXACT(size[AXIS_Z]));
    double cells = (double)size[AXIS_X] * size[AXIS_Y] * size[AXIS_Z];
    for (size_t k = 0; k < s->region_count; k++)
        cells += (double)region_volume(&s->regions[k]);
    if (cells > MAX_SCHEMATIC_CELLS)
        return FAIL(error, schematic_too_large, NULL, EXACT(cells), EXACT(MAX_SCHEMATIC_CELLS));
    schematic_region *r = *added = &s->regions[s->region_count++];
    r->tag = tag;
    memcpy(r->size, size, sizeof r->size);
    r->cells = calloc(region_volume(r), sizeof *r->cells);
    return r->cells ? TNT_OK : OUT_OF_MEMORY(error);
}

tnt_status tnt_region_add_measured(schematic *s, nbt_tag body, schematic_region **added,
                                   tnt_message *error)
{
    static const char *const KEYS[AXES] = {"Width", "Height", "Length"};
    int size[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        nbt_tag side = tnt_nbt_member(body, KEYS[axis]);
        if (side.type == NBT_SHORT)
            size[axis] = (int)nbt_unsigned(side.payload);
        else if (!read_coordinate(side, &size[axis]))
            return DAMAGED(error, KEYS[axis]);
    }
    return tnt_region_add(s, body, size, added, error);
}

bool tnt_region_find(const schematic_region *r, const int cell[AXES], size_t *index)
{
    for (int axis = 0; axis < AXES; axis++)
        if (cell[axis] < 0 || cell[axis] >= r->size[axis])
            return false;
    *index = region_index(r, cell[AXIS_X], cell[AXIS_Y], cell[AXIS_Z]);
    return true;
}
