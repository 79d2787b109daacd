/* What a wired cannon takes, as the items that a player gathers. */
#include "show/parts.h"

#include <stdlib.h>
#include <string.h>

enum { FULL_STACK = 64 };

typedef struct {
    cell_text name;
    int64_t count;
} items;

static items items_of(const tnt_block *block)
{
    static const char *const PLACED_AS[][2] = {
        {"redstone_wire", "redstone"}, {"skeleton_wall_skull", "skeleton_skull"}, {"water", ""}};
    cell_text layers = state_value(block->state, "layers");
    items found = {bare_name(block->state), *layers.text ? strtol(layers.text, NULL, 10) : 1};
    for (size_t i = 0; i < sizeof PLACED_AS / sizeof *PLACED_AS; i++)
        if (strcmp(found.name.text, PLACED_AS[i][0]) == 0)
            found.name = formatted("%s", PLACED_AS[i][1]);
    return found;
}

bool holds_water(const tnt_block *block)
{
    return strcmp(bare_name(block->state).text, "water") == 0 ||
           strcmp(state_value(block->state, "waterlogged").text, "true") == 0;
}

/* The item whose name is the next after `last`, with its total; or none, with a count of 0. */
static items next_item(const tnt_mount *mount, const char *last)
{
    items next = {0};
    for (size_t i = 0; i < mount->block_count; i++) {
        items here = items_of(mount->blocks[i]);
        int order = next.count > 0 ? strcmp(here.name.text, next.name.text) : -1;
        if (order == 0)
            next.count += here.count;
        else if (order < 0 && strcmp(here.name.text, last) > 0)
            next = here;
    }
    return next;
}

static cell_text in_stacks(int64_t count)
{
    int64_t stacks = count / FULL_STACK;
    cell_text text = formatted(tr_count("%s stack", "%s stacks", stacks), whole(stacks).text);
    if (stacks == 0)
        return formatted("%s", "");
    return count % FULL_STACK ? formatted("%s + %s", text.text, whole(count % FULL_STACK).text)
                              : text;
}

void show_materials(const tnt_mount *mount)
{
    int64_t buckets = 0;
    int64_t tnt = 0;
    for (size_t i = 0; i < mount->block_count; i++) {
        buckets += holds_water(mount->blocks[i]);
        tnt += mount->blocks[i]->tnt;
    }
    printf(tr("\nParts, %s blocks in all:\n"), whole((int64_t)mount->block_count).text);
    for (table t = table_start("lrl"); table_pass(&t);) {
        for (items item = next_item(mount, ""); item.count > 0;
             item = next_item(mount, item.name.text))
            TABLE_ROW(&t, item.name.text, whole(item.count).text, in_stacks(item.count).text);
        TABLE_ROW(&t, "water_bucket", whole(buckets).text);
        TABLE_ROW(&t, "tnt", whole(tnt).text,
                  formatted(tr("%s, for one filling"), in_stacks(tnt).text).text);
    }
}
