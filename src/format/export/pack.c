/* One data pack for a list of shots: their names, the list of them, and what clears their site. */
#include "format/export/formats.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_STEM = 32, MAX_CLEARED_CELLS = 30000 };

struct tnt_pack {
    const tnt_spec *spec;
    text_buffer bytes, listing;
    text_buffer cells; /* A vec3 for each block that a shot builds at the site. */
    zip_writer zip;
    size_t shot_count;
    function_name names[TNT_MAX_PACK_SHOTS];
    function_name last_function;
    warning_list warnings;
    tnt_pack_entry entry;
};

tnt_status tnt_pack_create(const tnt_spec *spec, tnt_pack **pack, tnt_message *error)
{
    *pack = NULL;
    TRY(tnt_check_export(spec, "datapack", error));
    tnt_pack *made = *pack = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    made->spec = spec;
    made->zip.out = &made->bytes;
    return TNT_OK;
}

void tnt_pack_free(tnt_pack *pack)
{
    if (!pack)
        return;
    free(pack->bytes.data);
    free(pack->listing.data);
    free(pack->cells.data);
    free(pack->zip.directory.data);
    free(pack);
}

/* The name's ASCII letters and digits, in lower case, with one _ for whatever is between them. */
static void copy_stem(char stem[LONGEST_STEM + 1], const char *name)
{
    size_t used = 0;
    for (bool has_gap = false; *name && used + has_gap < LONGEST_STEM; name++) {
        int c = *name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name;
        bool is_kept = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
        if (is_kept && has_gap)
            stem[used++] = '_';
        if (is_kept)
            stem[used++] = (char)c;
        has_gap = !is_kept && used > 0;
    }
    stem[used] = '\0';
}

static bool is_taken(const tnt_pack *pack, const char *name)
{
    for (size_t i = 0; i < pack->shot_count; i++)
        if (strcmp(pack->names[i].text, name) == 0)
            return true;
    return false;
}

/* No stem has a -, so a name with its shot's number is unlike every other. */
static function_name choose_name(const tnt_pack *pack, const char *wanted)
{
    char stem[LONGEST_STEM + 1];
    copy_stem(stem, wanted);
    function_name name;
    if (*stem && !is_taken(pack, stem))
        snprintf(name.text, sizeof name.text, "%s", stem);
    else
        snprintf(name.text, sizeof name.text, "%s-%zu", *stem ? stem : "shot",
                 pack->shot_count + 1);
    return name;
}

/* Inside quotes, in the escapes that JSON and SNBT share. The game reads § as a colour. */
static void put_quoted(text_buffer *out, const char *name)
{
    char title[MAX_NAME_BYTES + 1];
    tnt_copy_title(title, name);
    for (const char *at = title; *at; at++) {
        if (strncmp(at, "§", strlen("§")) == 0) {
            at += strlen("§") - 1;
            continue;
        }
        tnt_text_put(out, *at == '"' || *at == '\\' ? "\\" : "");
        tnt_text_add(out, at, 1);
    }
}

/* A click types the command, and leaves the sending of it to the player. */
static void add_to_listing(tnt_pack *pack, const char *name, const char *function)
{
    bool is_new = pack->spec->game >= RELEASE(1, 21, 5);
    PUT(&pack->listing, "tellraw @s {\"text\":\"", function, *name ? "  " : "");
    put_quoted(&pack->listing, name);
    PUT(&pack->listing, "\",\"", is_new ? "click_event" : "clickEvent",
        "\":{\"action\":\"suggest_command\",\"", is_new ? "command" : "value", "\":\"/function ",
        function, "\"}}\n");
}

static void note_cells(tnt_pack *pack, const shot_setup *setup)
{
    for (const placed_block *b = setup->blocks; b < setup->blocks + setup->block_count; b++)
        if (!b->is_scenery && !tnt_blocks_at(&pack->spec->blocks, b->cell))
            tnt_text_add(&pack->cells, (const char *)&b->cell, sizeof b->cell);
}

static tnt_status add_functions(tnt_pack *pack, const tnt_spec *shot, const char *name,
                                tnt_message *error)
{
    const zip_writer before = pack->zip;
    const size_t length_before = pack->bytes.length;
    bool has_site = pack->spec->mount.has_site;
    shot_setup setup;
    tnt_status status = tnt_setup_init(&setup, shot, SETUP_WORLD, &pack->warnings, error);
    if (status == TNT_OK)
        status = tnt_add_listed_shot(&pack->zip, &setup, name, has_site, error);
    if (status == TNT_OK && has_site)
        note_cells(pack, &setup);
    tnt_setup_release(&setup);
    if (status != TNT_OK) {
        pack->bytes.length = length_before;
        pack->zip.directory.length = before.directory.length;
        pack->zip.count = before.count;
    }
    return status;
}

tnt_status tnt_pack_add(tnt_pack *pack, const char *name, const tnt_target *target,
                        const tnt_spec *shot, const tnt_pack_entry **entry, tnt_message *error)
{
    *entry = NULL;
    if (pack->shot_count == TNT_MAX_PACK_SHOTS)
        return FAIL(error, pack_full, NULL, EXACT(TNT_MAX_PACK_SHOTS));
    /* It only reads through this copy, so the two may share their memory. */
    tnt_spec aimed = *shot;
    aimed.game = pack->spec->game;
    aimed.info.target = *target;
    aimed.info.has_target = true;
    function_name chosen = choose_name(pack, name);
    pack->warnings.count = 0;
    TRY(add_functions(pack, &aimed, chosen.text, error));
    pack->names[pack->shot_count++] = chosen;
    pack->last_function = tnt_function_name("tntsolve:" FIRING_FOLDER, chosen.text);
    add_to_listing(pack, name, pack->last_function.text);
    pack->entry =
        (tnt_pack_entry){pack->last_function.text, pack->warnings.count, pack->warnings.items};
    *entry = &pack->entry;
    return TNT_OK;
}

/* From the top down, so that nothing loses the block that it stands on. */
static int by_height(const void *first, const void *second)
{
    static const int ORDER[] = {AXIS_Y, AXIS_Z, AXIS_X};
    const vec3 *a = first;
    const vec3 *b = second;
    for (int i = 0; i < AXES; i++)
        if (a->axis[ORDER[i]] != b->axis[ORDER[i]])
            return a->axis[ORDER[i]] > b->axis[ORDER[i]] ? -1 : 1;
    return 0;
}

static tnt_status add_clearing(tnt_pack *pack, tnt_message *error)
{
    vec3 *cells = (void *)pack->cells.data;
    size_t count = pack->cells.length / sizeof *cells;
    size_t distinct = 0;
    text_buffer text = {.failed = pack->cells.failed};
    if (count > 0)
        qsort(cells, count, sizeof *cells, by_height);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && vec3_equal(cells[i], cells[i - 1]))
            continue;
        distinct++;
        PUT(&text, "setblock ", tnt_cell_name(cells[i]).text, " minecraft:air",
            pack->spec->game >= PLACES_QUIETLY ? " strict\n" : "\n");
    }
    tnt_add_function(&pack->zip, pack->spec->game, CLEARING_FUNCTION, &text);
    return distinct <= MAX_CLEARED_CELLS
               ? TNT_OK
               : FAIL(error, too_many_commands, NULL, BRIEF(distinct), BRIEF(MAX_CLEARED_CELLS));
}

tnt_status tnt_pack_finish(tnt_pack *pack, tnt_export **file, tnt_message *error)
{
    *file = NULL;
    if (pack->spec->mount.has_site)
        TRY(add_clearing(pack, error));
    char title[MAX_NAME_BYTES + 1];
    tnt_copy_title(title, tnt_cannon_name(pack->spec));
    tnt_add_function(&pack->zip, pack->spec->game, "list", &pack->listing);
    tnt_add_description(&pack->zip, pack->spec->game, title);
    tnt_zip_finish(&pack->zip);
    pack->zip.directory = (text_buffer){0};
    return tnt_export_of_bytes(&pack->bytes, file, error);
}
