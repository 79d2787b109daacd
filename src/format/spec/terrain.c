/* A schematic as the terrain of a spec or a scene. */
#include "format/schematic/schematic.h"
#include "format/spec/values.h"
#include "format/text/typed.h"
#include "replay/scene.h"
#include "world/catalogue.h"
#include "world/landscape.h"

#include <stdio.h>
#include <stdlib.h>

static tnt_status check_extent(const schematic *s, vec3 corner, tnt_message *error)
{
    vec3 size = vec3_of(s->size[AXIS_X], s->size[AXIS_Y], s->size[AXIS_Z]);
    if (size.x * size.y * size.z > (double)MAX_SCHEMATIC_CELLS)
        return FAIL(error, terrain_too_large, NULL, EXACT(size.x), EXACT(size.y), EXACT(size.z),
                    BRIEF(MAX_SCHEMATIC_CELLS));
    for (int axis = 0; axis < AXES; axis++) {
        double limit = axis == AXIS_Y ? MAX_CELL_HEIGHT : MAX_CELL_LEVEL;
        number_rule rule = {-limit, limit + 1 - size.axis[axis], true};
        TRY(tnt_number_check(corner.axis[axis], rule, "terrain.at", error));
    }
    return TNT_OK;
}

/* `*kind` is 0 for air. */
static tnt_status add_kind(landscape *land, const char *state, uint16_t *kind, tnt_message *error)
{
    block *b = &land->kinds[land->kind_count++];
    TRY(tnt_schematic_describe(state, b, &b->is_unmodelled, error));
    if (block_is_air(b) || strcmp(state, "structure_void") == 0)
        return TNT_OK;
    *kind = (uint16_t)(b - land->kinds);
    b->is_terrain = true;
    /* What a spec's own list would refuse. */
    block listed = {.state = b->state};
    tnt_status status = tnt_catalogue_describe(&listed, NULL, NULL);
    free(listed.collision.boxes);
    free(listed.outline.boxes);
    b->is_unmodelled |= status == TNT_ERR_INPUT;
    return status == TNT_ERR_SYSTEM ? OUT_OF_MEMORY(error) : TNT_OK;
}

static void lay_region(landscape *land, const schematic_region *r, const uint16_t *kinds)
{
    const uint16_t *from = r->cells;
    for (int y = r->corner[AXIS_Y]; y < r->corner[AXIS_Y] + r->size[AXIS_Y]; y++) {
        for (int z = r->corner[AXIS_Z]; z < r->corner[AXIS_Z] + r->size[AXIS_Z]; z++) {
            uint16_t *row =
                land->grid + landscape_index(land, (size_t)r->corner[AXIS_X], (size_t)y, (size_t)z);
            for (int x = 0; x < r->size[AXIS_X]; x++, from++)
                row[x] = kinds[*from] ? kinds[*from] : row[x];
        }
    }
}

static void renumber(uint16_t *cells, size_t count, const uint16_t *kinds)
{
    for (size_t i = 0; i < count; i++)
        cells[i] = kinds[cells[i]];
}

static tnt_status add_region(landscape *land, const schematic_region *r, tnt_message *error)
{
    uint16_t *kinds = calloc(r->state_count + 1, sizeof *kinds);
    tnt_status status = kinds ? TNT_OK : OUT_OF_MEMORY(error);
    for (size_t i = 0; status == TNT_OK && i < r->state_count; i++)
        status = add_kind(land, r->palette[i], &kinds[i], error);
    if (status == TNT_OK && r->cells)
        lay_region(land, r, kinds);
    else if (status == TNT_OK)
        renumber(land->grid, region_volume(r), kinds);
    free(kinds);
    return status;
}

static tnt_status make_landscape(schematic *s, vec3 corner, landscape **land, tnt_message *error)
{
    TRY(check_extent(s, corner, error));
    size_t kinds = 1;
    for (size_t i = 0; i < s->region_count; i++)
        kinds += s->regions[i].state_count;
    /* A lone region is laid out as the grid is, and gives up its cells to be that. */
    uint16_t *grid = NULL;
    if (s->region_count == 1) {
        grid = s->regions->cells;
        s->regions->cells = NULL;
    }
    *land = tnt_landscape_create(corner, s->size, kinds, grid);
    if (!*land)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < s->region_count; i++)
        TRY(add_region(*land, &s->regions[i], error));
    tnt_landscape_survey(*land);
    return TNT_OK;
}

/* Takes the place of any terrain that `set` had. On failure that is unchanged. */
static tnt_status lay_terrain(block_set *set, slice file, vec3 corner, tnt_message *error)
{
    schematic s;
    landscape *land = NULL;
    tnt_status status = tnt_schematic_read(file, &s, error);
    if (status == TNT_OK)
        status = make_landscape(&s, corner, &land, error);
    tnt_schematic_release(&s);
    if (status == TNT_OK)
        return tnt_blocks_lay_on(set, land, error);
    tnt_landscape_release(land);
    return status;
}

tnt_status tnt_read_terrain(const json_field *root, placed_file *file, block_set *set)
{
    TRY(tnt_read_placed_file(root, "terrain", file));
    if (!file->bytes)
        return TNT_OK;
    tnt_status status =
        lay_terrain(set, (slice){file->bytes, file->length}, file->corner, root->error);
    if (status == TNT_ERR_INPUT && root->error && !root->error->path[0])
        snprintf(root->error->path, sizeof root->error->path, "terrain.file");
    return status;
}

static tnt_status load_terrain(block_set *set, placed_file *kept, tnt_read_callback read,
                               void *context, const char *at, tnt_message *error)
{
    vec3 corner = VEC3_ZERO;
    if (at && tnt_typed_position(slice_of(at), VEC3_ZERO, &corner, NULL) != TNT_OK)
        return FAIL(error, bad_terrain_corner, "terrain.at", at);
    text_buffer file = {0};
    tnt_status status = tnt_schematic_load(read, context, &file, error);
    if (status == TNT_OK)
        status = lay_terrain(set, (slice){file.data, file.length}, corner, error);
    free(status == TNT_OK ? kept->bytes : file.data);
    if (status == TNT_OK)
        *kept = (placed_file){corner, NO_TURNING, file.length, file.data};
    return status;
}

tnt_status tnt_spec_set_terrain(tnt_spec *spec, tnt_read_callback read, void *context,
                                const char *at, tnt_message *error)
{
    TRY(load_terrain(&spec->blocks, &spec->terrain, read, context, at, error));
    tnt_spec_expose_free_stacks(spec);
    return TNT_OK;
}

tnt_status tnt_scene_set_terrain(tnt_scene *scene, tnt_read_callback read, void *context,
                                 const char *at, tnt_message *error)
{
    return load_terrain(&scene->blocks, &scene->terrain, read, context, at, error);
}
