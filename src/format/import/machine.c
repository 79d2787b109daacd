#include "format/import/machine.h"

#include <stdlib.h>

#define OLDEST_MACHINE RELEASE(1, 16, 0)

typedef struct {
    const schematic *file;
    vec3 corner;
    tnt_spec *spec;
    size_t dispenser_count, filled_count, unknown_count;
    const block *first_unknown;
} placing;

static bool is_air(const char *state)
{
    return strcmp(state, "air") == 0 || strcmp(state, "cave_air") == 0 ||
           strcmp(state, "void_air") == 0 || strcmp(state, "structure_void") == 0;
}

/* The first cell from `index` on that is not air, or the region's volume. */
static size_t next_block(const schematic_region *r, size_t index)
{
    size_t volume = region_volume(r);
    for (int air = -1; index < volume; air = r->cells[index++])
        if (r->cells[index] != air && !is_air(r->palette[r->cells[index]]))
            break;
    return index;
}

static size_t count_blocks(const schematic *s)
{
    size_t count = 0;
    for (const schematic_region *r = s->regions; r < s->regions + s->region_count; r++)
        for (size_t i = next_block(r, 0); i < region_volume(r); i = next_block(r, i + 1))
            count++;
    return count;
}

static bool is_overlaid(const schematic *s, const schematic_region *under, vec3 cell)
{
    for (const schematic_region *r = under + 1; r < s->regions + s->region_count; r++) {
        int at[AXES];
        size_t index = 0;
        for (int axis = 0; axis < AXES; axis++)
            at[axis] = (int)cell.axis[axis] - r->corner[axis];
        if (tnt_region_find(r, at, &index) && !is_air(r->palette[r->cells[index]]))
            return true;
    }
    return false;
}

/* `held` is NULL if the file has no entry for the block. */
static tnt_status place_block(placing *p, vec3 cell, const char *state,
                              const schematic_container *held, tnt_message *error)
{
    block *b = &p->spec->blocks.blocks[p->spec->blocks.count++];
    bool is_unknown = false;
    b->cell = vec3_add(p->corner, cell);
    if (fabs(b->cell.y) > MAX_CELL_HEIGHT ||
        greater(fabs(b->cell.x), fabs(b->cell.z)) > MAX_CELL_LEVEL)
        return FAIL(error, placed_out_of_world, "at", tnt_typed_cell_name(b->cell).text);
    TRY(tnt_schematic_describe(state, b, &is_unknown, error));
    if (is_unknown && p->unknown_count++ == 0)
        p->first_unknown = b;
    b->tnt = held ? held->tnt : 0;
    if (held && held->other_item && !(b->other_item = strdup(held->other_item)))
        return OUT_OF_MEMORY(error);
    if (!state_is(state, "dispenser"))
        return TNT_OK;
    p->dispenser_count++;
    if (b->tnt == 0 && !b->other_item && !(held && held->stays_empty)) {
        b->tnt = FULL_DISPENSER;
        p->filled_count++;
    }
    return TNT_OK;
}

static tnt_status place_region(placing *p, const schematic_region *r, tnt_message *error)
{
    size_t next = 0;
    for (size_t i = next_block(r, 0); i < region_volume(r); i = next_block(r, i + 1)) {
        const schematic_container *held = NULL;
        for (; next < r->container_count && r->containers[next].index <= i; next++)
            held = r->containers[next].index == i ? &r->containers[next] : NULL;
        vec3 cell = region_cell(r, i);
        if (!is_overlaid(p->file, r, cell))
            TRY(place_block(p, cell, r->palette[r->cells[i]], held, error));
    }
    return TNT_OK;
}

static tnt_status place_blocks(placing *p, tnt_message *error)
{
    block_set *set = &p->spec->blocks;
    size_t count = count_blocks(p->file);
    if (count > MAX_BLOCKS)
        return FAIL(error, machine_too_large, NULL, EXACT(count), EXACT(MAX_BLOCKS));
    set->blocks = calloc(count + 1, sizeof *set->blocks);
    if (!set->blocks)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < p->file->region_count; k++)
        TRY(place_region(p, &p->file->regions[k], error));
    return tnt_blocks_index(set, error);
}

static void choose_game(const schematic *s, tnt_spec *spec)
{
    game_release saved_in = tnt_release_of_data(s->data_version);
    bool is_asked = spec->game != 0;
    if (!is_asked)
        spec->game = saved_in < OLDEST_MACHINE ? DEFAULT_RELEASE : saved_in;
    number_text name = tnt_game_name(spec->game);
    if (s->data_version > 0 && saved_in < OLDEST_MACHINE && spec->game >= OLDEST_MACHINE)
        SAY(tnt_warning_add(spec->warnings), schematic_upgraded, NULL, name.text);
    else if (!is_asked && s->data_version <= 0)
        SAY(tnt_warning_add(spec->warnings), game_assumed, NULL, name.text);
    else if (!is_asked && s->data_version > tnt_data_version(saved_in))
        SAY(tnt_warning_add(spec->warnings), schematic_is_newer, NULL, name.text);
}

static void warn(const placing *p, warning_list *warnings)
{
    const schematic *s = p->file;
    if (p->filled_count > 0)
        SAY(tnt_warning_add(warnings), dispensers_filled, NULL, EXACT(p->filled_count),
            EXACT(p->dispenser_count));
    if (p->first_unknown)
        SAY(tnt_warning_add(warnings), unknown_blocks_solid, NULL, EXACT(p->unknown_count),
            p->first_unknown->state, tnt_typed_cell_name(p->first_unknown->cell).text);
    for (size_t i = 0; i < s->entity_count && i < MOST_ENTITIES_NAMED; i++)
        SAY(tnt_warning_add(warnings), entity_left_out, NULL, s->entities[i].name.text,
            tnt_typed_cell_name(vec3_add(p->corner, s->entities[i].cell)).text);
    if (s->entity_count > MOST_ENTITIES_NAMED)
        SAY(tnt_warning_add(warnings), more_entities_left_out, NULL,
            EXACT(s->entity_count - MOST_ENTITIES_NAMED));
    if (s->has_pending_ticks)
        SAY(tnt_warning_add(warnings), saved_while_running, NULL, NULL);
}

static tnt_status place(placing *p, const vec3 *pressed, tnt_message *error)
{
    p->spec->info.is_machine = true;
    choose_game(p->file, p->spec);
    TRY(place_blocks(p, error));
    TRY(tnt_choose_press(pressed, p->spec, error));
    warn(p, p->spec->warnings);
    tnt_spec_update_info(p->spec);
    return TNT_OK;
}

tnt_status tnt_machine_import(slice file, vec3 corner, const vec3 *pressed, tnt_spec *spec,
                              tnt_message *error)
{
    schematic s;
    tnt_status status = tnt_schematic_read(file, &s, error);
    if (status == TNT_OK)
        status = place(&(placing){.file = &s, .corner = corner, .spec = spec}, pressed, error);
    tnt_schematic_release(&s);
    TRY(status);
    return tnt_spec_keep_source(spec, file.at, file.length, corner, error);
}
