#include "mount/exposure/exposure.h"

static bool add_shield(layout *l, const blast_rays *rays, const shield_choice *choice)
{
    return tnt_layout_add(l, (placement){rays->cells[choice->cell], choice->piece, TNT_ROLE_SHIELD,
                                         CHARGE_SEAT, false});
}

static void list_choice(shield_set *set, layout *base, size_t cell, const piece *p, uint64_t *steps)
{
    shield_choice choice = {p, tnt_rays_stopped_at(set->rays, cell, p), (uint32_t)cell};
    size_t before = base->count;
    *steps += 4;
    if (set->count == MOST_SHIELD_CHOICES || !choice.stopped)
        return;
    for (size_t i = set->count; i-- > 0 && set->choices[i].cell == cell;)
        if (set->choices[i].stopped == choice.stopped &&
            set->choices[i].piece->joins == JOINS_NOTHING)
            return;
    *steps += 5;
    if (add_shield(base, set->rays, &choice))
        set->choices[set->count++] = choice;
    base->count = before;
}

void tnt_shields_init(shield_set *set, const blast_rays *rays, layout *base, ray_set wanted,
                      uint64_t *steps)
{
    const allowed_pieces *allowed = &base->site->allowed;
    set->rays = rays;
    set->count = 0;
    for (size_t cell = 0; base->site->existing && cell < rays->cell_count; cell++) {
        const placement *old = tnt_existing_at(base->site, rays->cells[cell]);
        if (old && !old->is_wet && !old->piece->supports && !old->piece->links)
            list_choice(set, base, cell, old->piece, steps);
    }
    for (size_t cell = 0; cell < rays->cell_count; cell++) {
        if (!(rays->crossing[cell] & wanted) || tnt_layout_at(base, rays->cells[cell]))
            continue;
        for (size_t i = 0; i < allowed->shield_count; i++)
            list_choice(set, base, cell, allowed->shields[i], steps);
    }
}

static bool add_from(const shield_set *set, size_t first, layout *mount, ray_set *stopped,
                     int wanted, int most, uint64_t *steps)
{
    size_t before = mount->count;
    *steps += (set->count - first) / 4;
    for (const shield_choice *choice = set->choices + first; choice < set->choices + set->count;
         choice++) {
        ray_set both = *stopped | choice->stopped;
        if (most == 1 ? ray_count(both) != wanted : both == *stopped || ray_count(both) >= wanted)
            continue;
        *steps += 8;
        if (add_shield(mount, set->rays, choice) &&
            (most == 1 || add_from(set, (size_t)(choice - set->choices) + 1, mount, &both, wanted,
                                   most - 1, steps))) {
            *stopped = both;
            return true;
        }
        mount->count = before;
    }
    return false;
}

bool tnt_shields_add(const shield_set *set, layout *mount, ray_set *stopped, int wanted, int most,
                     uint64_t *steps)
{
    return add_from(set, 0, mount, stopped, wanted, most, steps);
}
