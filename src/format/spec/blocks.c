/* The `blocks` of a spec or a scene, to and from JSON. */
#include "format/spec/values.h"

#include "world/catalogue.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_REMEMBERED = 4096 };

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

static number_rule cell_rule(size_t axis)
{
    double limit = axis == AXIS_Y ? MAX_CELL_HEIGHT : MAX_CELL_LEVEL;
    return (number_rule){-limit, limit, true};
}

static bool is_cell(vec3 numbers)
{
    for (size_t axis = 0; axis < AXES; axis++)
        if (!number_obeys(numbers.axis[axis], cell_rule(axis)))
            return false;
    return true;
}

tnt_status tnt_read_cell(const json_field *object, vec3 *cell)
{
    json_field at = tnt_json_member(object, "at");
    TRY(tnt_json_three(&at));
    JSON_FOR_EACH (entry, &at, AXES)
        TRY(tnt_json_number(&entry, cell_rule(entry.index), &cell->axis[entry.index]));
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

/* A block's text around its cell, which is its only list of three numbers. Terrain is a few kinds
 * of block in many cells, so an entry that is worded as an earlier one need not be parsed. */
typedef struct {
    slice before, after;
    block *read_as; /* NULL until it has been. */
} wording;

static size_t hash(slice text)
{
    size_t sum = 0;
    for (size_t i = 0; i < text.length; i++)
        sum = 33 * sum + (unsigned char)text.at[i];
    return sum;
}

static bool is_same(slice a, slice b)
{
    return a.length == b.length && memcmp(a.at, b.at, a.length) == 0;
}

typedef struct {
    json_field list;
    bool is_machine;
    size_t slot_count;
    wording *slots; /* By hash. A new wording takes the place of an old one. */
} block_reader;

static tnt_status parse_block(const block_reader *r, const json_entry *entry, size_t index,
                              block *b)
{
    cJSON *tree = NULL;
    TRY(tnt_json_parse_entry(entry, &tree, r->list.error));
    json_field field = tnt_json_element(&r->list, tree, index);
    tnt_status status = read_block(&field, r->is_machine, b);
    cJSON_Delete(tree);
    return status;
}

static tnt_status read_entry(block_reader *r, const json_entry *entry, size_t index, block *b)
{
    slice cell = entry->triple;
    if (cell.length == 0 || !is_cell(entry->numbers))
        return parse_block(r, entry, index, b);
    wording words = {slice_between(entry->text.at, cell.at),
                     slice_between(cell.at + cell.length, entry->text.at + entry->text.length), b};
    wording *slot = &r->slots[(hash(words.before) + hash(words.after)) % r->slot_count];
    if (!slot->read_as || !is_same(slot->before, words.before) ||
        !is_same(slot->after, words.after)) {
        *slot = words;
        return parse_block(r, entry, index, b);
    }
    if (!tnt_block_share(slot->read_as, b))
        return OUT_OF_MEMORY(r->list.error);
    b->cell = entry->numbers;
    return TNT_OK;
}

tnt_status tnt_read_blocks(const json_field *root, json_document *document, block_set *set)
{
    size_t count = document->entry_count;
    block_reader r = {.list = tnt_json_member(root, "blocks"),
                      .is_machine = tnt_json_member(root, "presses").item ||
                                    tnt_json_member(root, "trough").item,
                      .slot_count = count < MOST_REMEMBERED ? count + 1 : MOST_REMEMBERED};
    if (!r.list.item)
        return TNT_OK;
    if (!cJSON_IsArray(r.list.item))
        return FAIL_TYPE(&r.list, expected_list);
    if (count > MAX_BLOCKS)
        return FAIL_AT(&r.list, list_length, BRIEF(count), "0", BRIEF(MAX_BLOCKS));
    set->blocks = calloc(count + 1, sizeof *set->blocks);
    r.slots = calloc(r.slot_count, sizeof *r.slots);
    tnt_status status = set->blocks && r.slots ? TNT_OK : OUT_OF_MEMORY(root->error);
    for (; status == TNT_OK && set->count < count; set->count++) {
        json_entry entry = tnt_json_next_entry(document);
        status = read_entry(&r, &entry, set->count, &set->blocks[set->count]);
    }
    free(r.slots);
    tnt_json_drop_entries(document);
    return status == TNT_OK ? tnt_blocks_index(set, root->error) : status;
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
