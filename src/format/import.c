/* tnt_spec_import: tells the formats apart. */
#include "base/options.h"
#include "format/peers/peers.h"

#include <stdlib.h>
#include <string.h>

static tnt_status read_config(const json_field *root, pearl_cannon *c)
{
    static const struct {
        const char *key, *inner_key; /* What gives the format away. */
        tnt_status (*read)(const json_field *root, pearl_cannon *c);
    } FORMATS[] = {
        {"CannonSettings", NULL, tnt_read_cannon_list},
        {"NorthWestTNT", NULL, tnt_read_flat_config},
        {"cannon", "north_west_tnt", tnt_read_test_case},
        {"config", "pearl", tnt_read_jasonxue_config},
        {"MOTION_FOR_FLAT_FIRE", NULL, tnt_read_lsp_config},
    };
    for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++) {
        json_field found = tnt_json_member(root, FORMATS[i].key);
        if (found.item &&
            (!FORMATS[i].inner_key || tnt_json_member(&found, FORMATS[i].inner_key).item)) {
            TRY(tnt_json_object(root, NULL));
            return FORMATS[i].read(root, c);
        }
    }
    return FAIL(root->error, unknown_config, NULL, NULL);
}

static tnt_status import_config(const json_field *root, const tnt_import_options *options,
                                tnt_spec *spec)
{
    pearl_cannon c = {.wanted = options->cannon, .warnings = spec->warnings};
    TRY(read_config(root, &c));
    if (c.wanted)
        return FAIL(root->error, unknown_cannon, NULL, c.wanted);
    if (options->game)
        TRY(tnt_game_parse(options->game, "game", &c.game, root->error));
    else if (!c.game)
        return FAIL(root->error, config_lacks_game, "game", NULL);
    else if (c.game_is_guessed)
        SAY(tnt_warning_add(spec->warnings), game_assumed, "game", tnt_game_name(c.game).text);
    return tnt_pearl_to_spec(&c, spec, root->error);
}

static tnt_status import_into(tnt_spec *spec, const char *text, size_t length,
                              const tnt_import_options *options, tnt_message *error)
{
    spec->warnings = calloc(1, sizeof *spec->warnings);
    if (!spec->warnings)
        return OUT_OF_MEMORY(error);
    if (length > 1 && text[0] == '#' && text[1] != ' ')
        return FAIL(error, share_code, NULL, NULL);
    cJSON *document = NULL;
    TRY(tnt_json_parse(text, length, &document, error));
    json_field root = tnt_json_root(document, error);
    tnt_status status = import_config(&root, options, spec);
    cJSON_Delete(document);
    spec->info.warning_count = spec->warnings->count;
    spec->info.warnings = spec->warnings->items;
    return status;
}

tnt_status tnt_spec_import(const char *text, size_t length, const tnt_import_options *options,
                           tnt_spec **spec, tnt_message *error)
{
    tnt_import_options taken = TNT_IMPORT_OPTIONS_DEFAULT;
    *spec = NULL;
    TRY(tnt_take_options(&taken, sizeof taken, options, error));
    TRY(tnt_spec_create(spec, error));
    tnt_status status = import_into(*spec, text, length, &taken, error);
    if (status != TNT_OK) {
        tnt_spec_free(*spec);
        *spec = NULL;
    }
    return status;
}
