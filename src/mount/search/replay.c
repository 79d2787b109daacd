#include "mount/search/search.h"

#include <stdlib.h>

enum { MOST_BOXES = 8 * MOST_PLACEMENTS };

tnt_status tnt_mount_replay_init(mount_replay *r, const cannon *gun, const building_site *site,
                                 tnt_message *error)
{
    const block_set *terrain = &site->terrain;
    size_t room = terrain->count + MOST_PLACEMENTS;
    r->spec = *gun->spec;
    r->stack = r->spec.stacks[0];
    r->stack.by_position = true;
    r->stack.exposure = NAN;
    for (int axis = 0; axis < AXES; axis++)
        r->stack.place[axis] = quantity_fixed(0);
    r->spec.stacks = &r->stack;
    r->spec.blocks = (block_set){.count = terrain->count,
                                 .blocks = calloc(room, sizeof(block)),
                                 .sorted = calloc(room, sizeof(block_entry)),
                                 .box_count = terrain->box_count + MOST_BOXES,
                                 .land = terrain->land};
    if (!r->spec.blocks.blocks || !r->spec.blocks.sorted)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < terrain->count; i++)
        r->spec.blocks.blocks[i] = terrain->blocks[i];
    r->gun = *gun;
    r->gun.spec = &r->spec;
    r->gun.blocks_shield = true;
    r->unknown_place = vec3_of(NAN, NAN, NAN);
    r->gun.now.places = &r->unknown_place;
    r->plan = (design){&r->count, &r->place, 0, NULL};
    TRY(tnt_firing_init(&r->firing, &r->gun, 0, error));
    r->firing.holds_all = false;
    return TNT_OK;
}

void tnt_mount_replay_release(mount_replay *r)
{
    tnt_firing_release(&r->firing);
    free(r->spec.blocks.blocks);
    free(r->spec.blocks.sorted);
}

void tnt_mount_replay_set_up(mount_replay *r, const proposal *shot, const layout *mount)
{
    const building_site *site = mount->site;
    block_set *set = &r->spec.blocks;
    set->count = site->terrain.count;
    for (const placement *p = mount->items; p < mount->items + mount->count; p++)
        set->blocks[set->count++] = (block){.cell = vec3_add(site->cell, p->cell),
                                            .collision = p->piece->collision,
                                            .outline = p->piece->outline,
                                            .is_empty = p->piece->use == USE_WATER,
                                            .is_wet = p->is_wet};
    /* This cannot fail: the index has its room, and a layout shares no cell with the terrain. */
    tnt_blocks_index(set, NULL);
    vec3_store(proposal_feet(shot, PROJECTILE_SEAT, site->cell), r->spec.info.position);
    r->place = proposal_feet(shot, CHARGE_SEAT, site->cell);
    r->count = shot->count;
    r->plan.ticks = shot->ticks;
    r->firing.world.steps += 10 * set->count;
}

bool tnt_mount_was_hit(const mount_replay *r, const layout *mount)
{
    const block *met = r->firing.world.watched->first_contact.block;
    return met && !met->is_terrain && met >= r->spec.blocks.blocks + mount->site->terrain.count;
}
