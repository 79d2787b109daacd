/* A schematic inside a spec or a scene: where it lies, and its bytes in base 64. */
#include "format/spec/values.h"

#include "base/words.h"

#include <stdlib.h>

static const char BASE_64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static const char *const QUARTERS[] = {"0", "90", "180", "270", NULL};
static const char *const MIRRORS[] = {"x", "z", NULL};

static tnt_status decode(const json_field *field, placed_file *file)
{
    const char *text = NULL;
    TRY(tnt_json_string(field, &text));
    size_t length = strspn(text, BASE_64);
    if (text[length + strspn(text + length, "=")])
        return FAIL_AT(field, bad_base_64, NULL);
    file->bytes = malloc(length + 1);
    if (!file->bytes)
        return OUT_OF_MEMORY(field->error);
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (uint32_t)(strchr(BASE_64, text[i]) - BASE_64);
        if (i % 4 > 0)
            file->bytes[file->length++] = (char)(bits >> (6 - 2 * (i % 4)) & 0xFF);
    }
    return TNT_OK;
}

static tnt_status read_turning(const json_field *field, turning *turned)
{
    int mirror = -1;
    int quarters = 0;
    double degrees = 0;
    TRY(tnt_json_get_word(field, "mirror", MIRRORS, &mirror));
    TRY(tnt_json_get_number(field, "turn", (number_rule){0, 270, true}, &degrees));
    TRY(tnt_word_choose(EXACT(degrees), QUARTERS, "schematic.turn", &quarters, field->error));
    *turned = (turning){mirror >= 0, (quarters + (mirror > 0 ? 2 : 0)) % 4};
    return TNT_OK;
}

tnt_status tnt_read_placed_file(const json_field *root, const char *key, placed_file *file)
{
    static const char *const KEYS[] = {"at", "file", "mirror", "turn", NULL};
    static const char *const TERRAIN_KEYS[] = {"at", "file", NULL};
    json_field field = tnt_json_member(root, key);
    if (!field.item)
        return TNT_OK;
    TRY(tnt_json_object(&field, strcmp(key, "terrain") == 0 ? TERRAIN_KEYS : KEYS));
    TRY(read_turning(&field, &file->turned));
    TRY(tnt_read_cell(&field, &file->corner));
    json_field bytes = tnt_json_member(&field, "file");
    return decode(&bytes, file);
}

void tnt_write_placed_file(json_writer *out, const char *key, const placed_file *file)
{
    if (!file->bytes)
        return;
    text_buffer text = {0};
    for (size_t first = 0; first < file->length; first += 3) {
        size_t left = file->length - first;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < left ? (unsigned char)file->bytes[first + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            tnt_text_add(&text, i <= left ? &BASE_64[bits >> (18 - 6 * i) & 63] : "=", 1);
    }
    tnt_json_open(out, key, '{', JSON_SPREAD);
    tnt_json_put_numbers(out, "at", file->corner.axis, AXES);
    if (file->turned.is_mirrored)
        tnt_json_put_string(out, "mirror", MIRRORS[0]);
    if (file->turned.quarters > 0)
        tnt_json_put_number(out, "turn", 90 * file->turned.quarters);
    tnt_json_put_string(out, "file", text.data ? text.data : "");
    tnt_json_close(out, '}');
    out->text->failed |= text.failed;
    free(text.data);
}
