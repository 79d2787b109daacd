/* From the ids and data values of 1.12 to states. */
#include "format/schematic/old_ids.h"

#include <stdlib.h>

enum {
    OLD_CODES = OLD_IDS << OLD_DATA_BITS,
    /* A mod's id has one key, whatever its data value, after those of the game's. */
    KEYS = (OLD_CODES << OLD_JOIN_BITS) + (UINT16_MAX >> OLD_DATA_BITS) + 1,
    MODDED_CODE = UINT16_MAX,
};

typedef struct {
    uint16_t *cells;
    uint16_t *places; /* By key: 1 more than its index in `found`, or 0. */
    size_t count;
    struct {
        uint16_t code, joins;
    } found[MAX_SCHEMATIC_STATES]; /* More than old_joins.c can make. */
} flattening;

static uint16_t place_of(flattening *f, const schematic_region *r, const int cell[AXES],
                         unsigned code)
{
    unsigned id = code >> OLD_DATA_BITS;
    unsigned joins = tnt_old_traits(id) & OLD_KIND_MASK ? tnt_old_joins(r, cell) : 0;
    uint16_t *place =
        &f->places[id < OLD_IDS ? joins * OLD_CODES + code : (OLD_CODES << OLD_JOIN_BITS) + id];
    if (*place == 0) {
        f->found[f->count].code = (uint16_t)code;
        f->found[f->count].joins = (uint16_t)joins;
        *place = (uint16_t)++f->count;
    }
    return (uint16_t)(*place - 1);
}

static tnt_status flatten(schematic *s, schematic_region *r, flattening *f, tnt_message *error)
{
    size_t i = 0;
    for (int y = 0; y < r->size[AXIS_Y]; y++)
        for (int z = 0; z < r->size[AXIS_Z]; z++)
            for (int x = 0; x < r->size[AXIS_X]; x++, i++)
                f->cells[i] = place_of(f, r, (const int[AXES]){x, y, z}, r->cells[i]);
    uint16_t *codes = r->cells;
    r->cells = f->cells;
    f->cells = codes;

    TRY(tnt_palette_make(s, r, f->count, error));
    text_buffer text = {0};
    for (i = 0; i < f->count && !text.failed; i++) {
        tnt_old_state(f->found[i].code, f->found[i].joins, &text);
        text.failed = text.failed || !(r->palette[i] = strdup(text.data));
    }
    free(text.data);
    return text.failed ? OUT_OF_MEMORY(error) : TNT_OK;
}

tnt_status tnt_flatten_region(schematic *s, schematic_region *r, tnt_message *error)
{
    flattening *f = calloc(1, sizeof *f);
    if (!f)
        return OUT_OF_MEMORY(error);
    f->cells = calloc(region_volume(r), sizeof *f->cells);
    f->places = calloc(KEYS, sizeof *f->places);
    tnt_status status = f->cells && f->places ? flatten(s, r, f, error) : OUT_OF_MEMORY(error);
    free(f->cells);
    free(f->places);
    free(f);
    return status;
}

tnt_status tnt_flatten_named_region(schematic *s, schematic_region *r, tnt_message *error)
{
    if (!has_old_names(s))
        return TNT_OK;
    uint16_t *codes = calloc(r->state_count + 1, sizeof *codes);
    text_buffer scratch = {.failed = !codes};
    for (size_t i = 0; codes && i < r->state_count; i++) {
        int code = tnt_old_code(r->palette[i], &scratch);
        codes[i] = code < 0 ? MODDED_CODE : (uint16_t)code;
    }
    for (size_t i = 0, volume = region_volume(r); codes && i < volume; i++)
        r->cells[i] = codes[r->cells[i]];
    free(codes);
    free(scratch.data);
    tnt_palette_release(r);
    return scratch.failed ? OUT_OF_MEMORY(error) : tnt_flatten_region(s, r, error);
}
