/* The `blocks` of a spec or a scene, to and from JSON. */
#include "format/spec/values.h"

#include "world/catalogue.h"

#include <stdlib.h>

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

static tnt_status read_block(const json_field *field, block *b)
{
    static const char *const KEYS[] = {"at", "block", "boxes", "outline", NULL};
    json_field at = tnt_json_member(field, "at");
    json_field state = tnt_json_member(field, "block");
    TRY(tnt_json_object(field, KEYS));
    TRY(tnt_json_three(&at));
    JSON_FOR_EACH (entry, &at, AXES) {
        double limit = entry.index == AXIS_Y ? MAX_CELL_HEIGHT : MAX_CELL_LEVEL;
        TRY(tnt_json_number(&entry, (number_rule){-limit, limit, true},
                            &b->cell.axis[entry.index]));
    }
    TRY(read_shape(field, "boxes", &b->collision, &b->has_own_collision));
    TRY(read_shape(field, "outline", &b->outline, &b->has_own_outline));
    if (!b->has_own_collision)
        TRY(tnt_json_require(&state));
    TRY(tnt_json_get_copy(field, "block", &b->state));
    return tnt_catalogue_describe(b, tnt_json_path(&state).text, field->error);
}

tnt_status tnt_read_blocks(const json_field *root, block_set *set)
{
    json_field list = tnt_json_member(root, "blocks");
    size_t count = 0;
    if (!list.item)
        return TNT_OK;
    TRY(tnt_json_list(&list, 0, MAX_BLOCKS, &count));
    set->blocks = calloc(count + 1, sizeof *set->blocks);
    if (!set->blocks)
        return OUT_OF_MEMORY(root->error);
    set->count = count;
    JSON_FOR_EACH (entry, &list, count)
        TRY(read_block(&entry, &set->blocks[entry.index]));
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
        if (b->has_own_collision)
            write_shape(out, "boxes", &b->collision);
        if (b->has_own_outline)
            write_shape(out, "outline", &b->outline);
        tnt_json_close(out, '}');
    }
    tnt_json_close(out, ']');
}
