/* What the blocks would do in the game, and do not do in a replay. */
#include "replay/warnings.h"

#include "world/rays.h"

/* A blast starts with a strength of at most 5.2, loses 0.75 for each block that it travels, and has
 * to outlast three tenths of a block's resistance. An unknown block is taken for stone. */
static bool could_break(const block *b, vec3 at, vec3 centre)
{
    box3 cell = box_of_cell(at);
    double resistance = isnan(b->blast_resistance) ? 6 : b->blast_resistance;
    return 5.2 - 0.75 * box_distance(&cell, centre) > (resistance + 0.3) * 0.3;
}

static bool find_breakable(const block_set *blocks, vec3 centre, vec3 *nearest)
{
    const block *inside = tnt_blocks_at(blocks, vec3_floor(centre));
    double least = INFINITY;
    box3 reach = box_grown(&(box3){centre, centre}, 6);
    block_scan scan = tnt_blocks_near(blocks, &reach);
    vec3 corner = vec3_sub(centre, vec3_of(0.5, 0.5, 0.5));
    for (const block *b = tnt_blocks_next(&scan); b && !(inside && inside->is_wet);
         b = tnt_blocks_next(&scan)) {
        double distance = vec3_length(vec3_sub(scan.cell, corner));
        if (could_break(b, scan.cell, centre) && distance < least) {
            least = distance;
            *nearest = scan.cell;
        }
    }
    return isfinite(least);
}

static bool find_block_around(const world *w, const entity *e, vec3 *cell)
{
    box3 box = tnt_entity_box(e->type, e->start);
    box = box_grown(&box, -1e-6);
    block_scan scan = tnt_blocks_near(w->blocks, &box);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan)) {
        for (size_t i = 0; i < b->collision.count; i++) {
            box3 placed = box_moved(&b->collision.boxes[i], scan.cell);
            *cell = scan.cell;
            if (boxes_overlap(&box, &placed))
                return true;
        }
    }
    return false;
}

static void warn_about_terrain(warning_list *warnings, const world *w)
{
    const contact *met = &w->unmodelled;
    if (met->block)
        SAY(tnt_warning_add(warnings), terrain_not_modelled, "terrain", met->block->state,
            tnt_cell_name(met->cell).text, EXACT(met->tick));
    box3 projectile = tnt_entity_box(w->watched->type, w->watched->start);
    for (const entity *e = w->entities; e < w->entities + w->entity_count; e++) {
        if (e->is_held && tnt_exposure(&w->rules, w->blocks, &projectile, e->first_centre) <
                              e->exposure - EPSILON) {
            SAY(tnt_warning_add(warnings), charges_in_terrain, "terrain",
                tnt_cell_name(vec3_floor(e->start)).text);
            return;
        }
    }
}

void tnt_warn_about_harm(warning_list *warnings, const world *w)
{
    vec3 cell = VEC3_ZERO;
    bool around = false;
    for (const entity *e = w->entities; !around && e < w->entities + w->entity_count; e++)
        around = !e->is_held && find_block_around(w, e, &cell);
    if (around)
        SAY(tnt_warning_add(warnings), starts_in_block, "blocks", tnt_cell_name(cell).text);
    bool broken = false;
    for (const entity *e = w->entities; !broken && e < w->entities + w->entity_count; e++)
        if (e != w->watched && e->ending == TNT_EXPLODED)
            broken = find_breakable(w->blocks, e->first_centre, &cell);
    if (broken)
        SAY(tnt_warning_add(warnings), dry_charge, "blocks", tnt_cell_name(cell).text);
    if (w->blocks->land)
        warn_about_terrain(warnings, w);
}

void tnt_warn_about_blocks(warning_list *warnings, const world *w)
{
    tnt_warn_about_harm(warnings, w);
    const block *piston = w->blocks->first_piston;
    if (piston)
        SAY(tnt_warning_add(warnings), pistons_rest, "blocks", tnt_cell_name(piston->cell).text);
}
