/* What the blocks would do in the game, and do not do in a replay. */
#include "replay/warnings.h"

/* A blast starts with a strength of at most 5.2, loses 0.75 for each block that it travels, and has
 * to outlast three tenths of a block's resistance. An unknown block is taken for stone. */
static bool could_break(const block *b, vec3 centre)
{
    box3 cell = box_of_cell(b->cell);
    double resistance = isnan(b->blast_resistance) ? 6 : b->blast_resistance;
    return 5.2 - 0.75 * box_distance(&cell, centre) > (resistance + 0.3) * 0.3;
}

static const block *nearest_breakable(const block_set *blocks, vec3 centre)
{
    const block *inside = tnt_blocks_at(blocks, vec3_floor(centre));
    const block *nearest = NULL;
    box3 reach = box_grown(&(box3){centre, centre}, 6);
    block_scan scan = tnt_blocks_near(blocks, &reach);
    vec3 corner = vec3_sub(centre, vec3_of(0.5, 0.5, 0.5));
    for (const block *b = tnt_blocks_next(&scan); b && !(inside && inside->is_wet);
         b = tnt_blocks_next(&scan))
        if (could_break(b, centre) &&
            (!nearest ||
             vec3_length(vec3_sub(b->cell, corner)) < vec3_length(vec3_sub(nearest->cell, corner))))
            nearest = b;
    return nearest;
}

static const block *block_around(const world *w, const entity *e)
{
    box3 box = tnt_entity_box(e->type, e->start);
    box = box_grown(&box, -1e-6);
    block_scan scan = tnt_blocks_near(w->blocks, &box);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan)) {
        for (size_t i = 0; i < b->collision.count; i++) {
            box3 placed = box_moved(&b->collision.boxes[i], b->cell);
            if (boxes_overlap(&box, &placed))
                return b;
        }
    }
    return NULL;
}

void tnt_warn_about_harm(warning_list *warnings, const world *w)
{
    const block *around = NULL;
    for (const entity *e = w->entities; !around && e < w->entities + w->entity_count; e++)
        around = e->is_held ? NULL : block_around(w, e);
    if (around)
        SAY(tnt_warning_add(warnings), starts_in_block, "blocks", tnt_cell_name(around->cell).text);
    const block *broken = NULL;
    for (const entity *e = w->entities; !broken && e < w->entities + w->entity_count; e++)
        if (e != w->watched && e->ending == TNT_EXPLODED)
            broken = nearest_breakable(w->blocks, e->first_centre);
    if (broken)
        SAY(tnt_warning_add(warnings), dry_charge, "blocks", tnt_cell_name(broken->cell).text);
}

void tnt_warn_about_blocks(warning_list *warnings, const world *w)
{
    tnt_warn_about_harm(warnings, w);
    for (const block *b = w->blocks->blocks; b && b < w->blocks->blocks + w->blocks->count; b++) {
        if (b->is_piston) {
            SAY(tnt_warning_add(warnings), pistons_rest, "blocks", tnt_cell_name(b->cell).text);
            break;
        }
    }
}
