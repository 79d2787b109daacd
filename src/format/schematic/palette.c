/* A file's block states, as text. */
#include "format/schematic/formats.h"

#include <stdlib.h>

tnt_status tnt_palette_make(schematic *s, schematic_region *r, size_t count, tnt_message *error)
{
    size_t total = count;
    for (size_t k = 0; k < s->region_count; k++)
        total += s->regions[k].state_count;
    if (total > MAX_SCHEMATIC_STATES)
        return FAIL(error, too_many_states, NULL, EXACT(MAX_SCHEMATIC_STATES));
    r->palette = calloc(count + 1, sizeof *r->palette);
    r->state_count = r->palette ? count : 0;
    return r->palette ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_palette_release(schematic_region *r)
{
    for (size_t i = 0; i < r->state_count; i++)
        free(r->palette[i]);
    free(r->palette);
    r->palette = NULL;
    r->state_count = 0;
}

static char *spelt(const block_state *state)
{
    text_buffer out = {0};
    tnt_text_put(&out, state->name);
    for (size_t i = 0; i < state->count; i++)
        PUT(&out, i == 0 ? "[" : ",", state->keys[i], "=", state->values[i]);
    tnt_text_put(&out, state->count > 0 ? "]" : "");
    char *exact = out.failed ? NULL : strdup(out.data);
    free(out.data);
    return exact;
}

static bool parse_slice(slice written, block_state *state)
{
    char text[MAX_STATE_BYTES + 1] = {0};
    if (written.length > MAX_STATE_BYTES)
        return false;
    for (size_t i = 0; i < written.length; i++) {
        if (written.at[i] < ' ' || written.at[i] > '~')
            return false;
        text[i] = written.at[i];
    }
    return tnt_state_parse(text, state) && *state->name;
}

tnt_status tnt_palette_set(const schematic *s, char **state, slice written, tnt_message *error)
{
    block_state parsed;
    slice rest = written;
    slice name = slice_cut(&rest, "[");
    /* A mod's block may have more properties than a state holds, and they mean nothing here. */
    bool is_modded = slice_contains(name, ":") && !slice_starts(name, "minecraft:");
    if (!parse_slice(written, &parsed) && !(is_modded && parse_slice(name, &parsed)))
        return FAIL(error, damaged_state, NULL, tnt_slice_text(written).text);
    if (!has_old_names(s))
        tnt_upgrade_state(&parsed, s->data_version);
    *state = spelt(&parsed);
    return *state ? TNT_OK : OUT_OF_MEMORY(error);
}

/* The keys changed in 26.3, where a state may also be a bare name. */
static void put_compound(text_buffer *out, nbt_tag entry)
{
    bool is_new = tnt_nbt_member(entry, "Name").type == NBT_END;
    slice name = tnt_nbt_text(
        entry.type == NBT_STRING ? entry : tnt_nbt_member(entry, is_new ? "id" : "Name"));
    tnt_text_add(out, name.at, name.length);
    nbt_tag property;
    NBT_FOR_EACH (property, tnt_nbt_member(entry, is_new ? "properties" : "Properties")) {
        slice value = tnt_nbt_text(property);
        if (out->length > MAX_STATE_BYTES)
            break;
        tnt_text_put(out, out->length == name.length ? "[" : ",");
        tnt_text_add(out, property.name.at, property.name.length);
        tnt_text_put(out, "=");
        tnt_text_add(out, value.at, value.length);
    }
    tnt_text_put(out, out->length > name.length ? "]" : "");
}

tnt_status tnt_palette_read(schematic *s, schematic_region *r, nbt_tag list, bool adds_air,
                            tnt_message *error)
{
    nbt_cursor entries = tnt_nbt_entries(list);
    if (list.type != NBT_LIST)
        return DAMAGED(error, s->format == LITEMATIC ? "BlockStatePalette" : "palette");
    TRY(tnt_palette_make(s, r, entries.left + adds_air, error));
    text_buffer text = {0};
    tnt_status status = TNT_OK;
    for (size_t i = 0; i < r->state_count && status == TNT_OK; i++) {
        nbt_tag entry;
        text.length = 0;
        if (tnt_nbt_next(&entries, &entry))
            put_compound(&text, entry);
        else
            tnt_text_put(&text, "air");
        status = text.failed
                     ? OUT_OF_MEMORY(error)
                     : tnt_palette_set(s, &r->palette[i], (slice){text.data, text.length}, error);
    }
    free(text.data);
    return status;
}

tnt_status tnt_schematic_describe(const char *state, block *b, bool *is_unknown, tnt_message *error)
{
    tnt_message complaint;
    b->state = strdup(state);
    tnt_status status =
        b->state ? tnt_catalogue_describe_part(b, NULL, &complaint) : TNT_ERR_SYSTEM;
    if (status != TNT_ERR_INPUT)
        return status == TNT_OK ? TNT_OK : OUT_OF_MEMORY(error);
    *is_unknown = true;
    b->collision.boxes = malloc(sizeof *b->collision.boxes);
    if (!b->collision.boxes)
        return OUT_OF_MEMORY(error);
    b->collision.boxes[0] = (box3){VEC3_ZERO, vec3_of(1, 1, 1)};
    b->collision.count = 1;
    b->has_own_collision = true;
    return tnt_catalogue_describe_part(b, NULL, error);
}
