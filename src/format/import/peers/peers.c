#include "format/import/peers/peers.h"

#include "format/text/typed.h"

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
