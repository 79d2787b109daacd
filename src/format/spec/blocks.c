/* The `blocks` of a spec or a scene, to and from JSON. */
#include "format/spec/values.h"

#include "world/catalogue.h"

#include <stdlib.h>
#include <string.h>

static tnt_status read_box(const json_field *field, box3 *box)
{
    size_t count = 0;
    TRY(tnt_json_list(field, (size_t)2 * AXES, (size_t)2 * AXES, &count));
    JSON_FOR_EACH (entry, field, count) {
        vec3 *corner = entry.index < AXES ? &box->lo : &box->hi;
        TRY(tnt_json_number(&entry, (number_rule){-1, 2, false},
                            &corner->axis[entry.index % AXES]));
    }
    for (int i = 0; i < AXES; i++)
        if (box->lo.axis[i] >= box->hi.axis[i])
            return FAIL_AT(field, empty_box, NULL);
    return TNT_OK;
}

static tnt_status read_shape(const json_field *object, const char *key, shape *boxes,
                             bool *is_given)
{
    json_field list = tnt_json_member(object, key);
    *is_given = list.item != NULL;
    if (!list.item)
        return TNT_OK;
    TRY(tnt_json_list(&list, 0, MAX_BLOCK_BOXES, &boxes->count));
    boxes->boxes = calloc(boxes->count + 1, sizeof *boxes->boxes);
    if (!boxes->boxes)
        return OUT_OF_MEMORY(object->error);
    JSON_FOR_EACH (entry, &list, boxes->count)
        TRY(read_box(&entry, &boxes->boxes[entry.index]));
    return TNT_OK;
}

tnt_status tnt_read_cell(const json_field *object, vec3 *cell)
{
    json_field at = tnt_json_member(object, "at");
    TRY(tnt_json_three(&at));
    JSON_FOR_EACH (entry, &at, AXES) {
        double limit = entry.index == AXIS_Y ? MAX_CELL_HEIGHT : MAX_CELL_LEVEL;
        TRY(tnt_json_number(&entry, (number_rule){-limit, limit, true}, &cell->axis[entry.index]));
    }
    return TNT_OK;
}

static tnt_status read_items(const json_field *items, block *b)
{
    const number_rule nine_stacks = {0, 9 * 64, true};
    TRY(tnt_json_object(items, NULL));
    for (const cJSON *item = items->item->child; item; item = item->next) {
        double count = 0;
        TRY(tnt_json_get_number(items, item->string, nine_stacks, &count));
        if (strcmp(item->string, "tnt") == 0 || strcmp(item->string, "minecraft:tnt") == 0)
            b->tnt = (int)count;
        else if (count > 0 && !b->other_item && !(b->other_item = strdup(item->string)))
            return OUT_OF_MEMORY(items->error);
    }
    return TNT_OK;
}

static tnt_status read_block(const json_field *field, bool is_part, block *b)
{
    static const char *const KEYS[] = {"at", "block", "boxes", "outline", "items", NULL};
    json_field state = tnt_json_member(field, "block");
    json_field items = tnt_json_member(field, "items");
    TRY(tnt_json_object(field, KEYS));
    TRY(tnt_read_cell(field, &b->cell));
    if (items.item)
        TRY(is_part ? read_items(&items, b) : FAIL_AT(&items, only_machines_have, "items"));
    TRY(read_shape(field, "boxes", &b->collision, &b->has_own_collision));
    TRY(read_shape(field, "outline", &b->outline, &b->has_own_outline));
    if (!b->has_own_collision)
        TRY(tnt_json_require(&state));
    TRY(tnt_json_get_copy(field, "block", &b->state));
    return (is_part ? tnt_catalogue_describe_part
                    : tnt_catalogue_describe)(b, tnt_json_path(&state).text, field->error);
}

tnt_status tnt_read_blocks(const json_field *root, block_set *set)
{
    json_field list = tnt_json_member(root, "blocks");
    bool is_machine = tnt_json_member(root, "presses").item || tnt_json_member(root, "trough").item;
    size_t count = 0;
    if (!list.item)
        return TNT_OK;
    TRY(tnt_json_list(&list, 0, MAX_BLOCKS, &count));
    set->blocks = calloc(count + 1, sizeof *set->blocks);
    if (!set->blocks)
        return OUT_OF_MEMORY(root->error);
    set->count = count;
    JSON_FOR_EACH (entry, &list, count)
        TRY(read_block(&entry, is_machine, &set->blocks[entry.index]));
    return tnt_blocks_index(set, root->error);
}

static void write_shape(json_writer *out, const char *key, const shape *boxes)
{
    tnt_json_open(out, key, '[', JSON_INLINE);
    for (const box3 *box = boxes->boxes; box < boxes->boxes + boxes->count; box++) {
        const double numbers[] = {box->lo.x, box->lo.y, box->lo.z, box->hi.x, box->hi.y, box->hi.z};
        tnt_json_put_numbers(out, NULL, numbers, sizeof numbers / sizeof *numbers);
    }
    tnt_json_close(out, ']');
}

/* A key is written as it is, so a name that is no plain word is replaced. */
static void write_items(json_writer *out, const block *b)
{
    const char *other = b->other_item;
    tnt_json_open(out, "items", '{', JSON_INLINE);
    if (b->tnt > 0)
        tnt_json_put_number(out, "tnt", b->tnt);
    if (other)
        tnt_json_put_number(
            out, other[strspn(other, "abcdefghijklmnopqrstuvwxyz0123456789_:")] ? "other" : other,
            1);
    tnt_json_close(out, '}');
}

void tnt_write_blocks(json_writer *out, const block_set *set)
{
    if (set->count == 0)
        return;
    tnt_json_open(out, "blocks", '[', JSON_SPREAD);
    for (const block *b = set->blocks; b < set->blocks + set->count; b++) {
        tnt_json_open(out, NULL, '{', JSON_INLINE);
        tnt_json_put_numbers(out, "at", b->cell.axis, AXES);
        if (b->state)
            tnt_json_put_string(out, "block", b->state);
        if (b->tnt > 0 || b->other_item)
            write_items(out, b);
        if (b->has_own_collision)
            write_shape(out, "boxes", &b->collision);
        if (b->has_own_outline)
            write_shape(out, "outline", &b->outline);
        tnt_json_close(out, '}');
    }
    tnt_json_close(out, ']');
}
