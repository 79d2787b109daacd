#include "format/import/peers/peers.h"

tnt_status tnt_peer_object(const json_field *parent, const char *key, json_field *object)
{
    *object = tnt_json_member(parent, key);
    TRY(tnt_json_require(object));
    return tnt_json_object(object, NULL);
}

tnt_status tnt_peer_number(const json_field *field, number_rule rule, double *value)
{
    if (field->item && cJSON_IsString(field->item) &&
        tnt_typed_number(slice_of(field->item->valuestring), rule, value, NULL) == TNT_OK)
        return TNT_OK;
    return tnt_json_number(field, rule, value);
}

tnt_status tnt_peer_required(const json_field *object, const char *key, number_rule rule,
                             double *value)
{
    json_field field = tnt_json_member(object, key);
    return tnt_peer_number(&field, rule, value);
}

tnt_status tnt_peer_optional(const json_field *object, const char *key, number_rule rule,
                             double *value)
{
    return tnt_json_member(object, key).item ? tnt_peer_required(object, key, rule, value) : TNT_OK;
}

tnt_status tnt_peer_vector(const json_field *parent, const char *key, bool is_level, vec3 *value)
{
    json_field object;
    *value = VEC3_ZERO;
    TRY(tnt_peer_object(parent, key, &object));
    TRY(tnt_peer_required(&object, "X", COORDINATE_RULE, &value->x));
    TRY(tnt_peer_required(&object, "Z", COORDINATE_RULE, &value->z));
    return is_level ? TNT_OK : tnt_peer_required(&object, "Y", COORDINATE_RULE, &value->y);
}

json_field tnt_peer_either(const json_field *object, const char *key, const char *other_key)
{
    return tnt_json_member(object, tnt_json_member(object, other_key).item ? other_key : key);
}

#define AS_ROW(...) {__VA_ARGS__},

static tnt_status read_config(const json_field *root, pearl_cannon *c)
{
    static const struct {
        tnt_status (*read)(const json_field *root, pearl_cannon *c);
        const char *key, *inner_key;
    } FORMATS[] = {PEER_CONFIGS(AS_ROW)};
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

tnt_status tnt_peer_import(const json_field *root, const tnt_import_options *options,
                           tnt_spec *spec)
{
    pearl_cannon c = {.wanted = options->cannon, .warnings = spec->warnings};
    TRY(read_config(root, &c));
    if (c.wanted)
        return FAIL(root->error, unknown_cannon, NULL, c.wanted);
    if (options->shot)
        return FAIL(root->error, config_has_no_shots, NULL, NULL);
    if (options->game)
        TRY(tnt_game_parse(options->game, "game", &c.game, root->error));
    else if (!c.game)
        return FAIL(root->error, config_lacks_game, "game", NULL);
    else if (c.game_is_guessed)
        SAY(tnt_warning_add(spec->warnings), game_assumed, "game", tnt_game_name(c.game).text);
    return tnt_pearl_to_spec(&c, spec, root->error);
}
