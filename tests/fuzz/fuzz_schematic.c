/* The input is a schematic. Its machine must save, and read back. */
#include "promises.h"

#include "format/schematic/schematic.h"

static void check_region(const schematic *s, const schematic_region *r)
{
    for (int axis = 0; axis < AXES; axis++)
        require(r->corner[axis] >= 0 && r->corner[axis] + r->size[axis] <= s->size[axis],
                "a region sticks out");
    for (size_t i = 0; i < r->state_count; i++)
        require(r->palette[i] && *r->palette[i], "a state is missing");
    for (size_t i = 0, volume = region_volume(r); i < volume; i++)
        require(r->cells[i] < r->state_count, "a cell is not in the palette");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tnt_message error;
    schematic s;
    bool is_sound =
        accepted(tnt_schematic_read((slice){(const char *)data, size}, &s, &error), &error);
    for (size_t k = 0; is_sound && k < s.region_count; k++)
        check_region(&s, &s.regions[k]);
    tnt_schematic_release(&s);

    source from = {{(const char *)data, size}, true};
    tnt_spec *spec = NULL;
    if (is_sound && accepted(tnt_spec_import(read_source, &from, NULL, &spec, &error), &error))
        tnt_spec_free(saved_and_read(spec, NULL));
    tnt_spec_free(spec);
    return 0;
}
