#include "mount/search/search.h"

#include "shot/changes.h"

/* How many cells hold another block than they do in the existing mount. */
static int blocks_changed(const layout *existing, const layout *mount)
{
    int changed = (int)existing->count;
    for (const placement *p = mount->items; p < mount->items + mount->count; p++) {
        const placement *old = tnt_layout_at(existing, p->cell);
        changed += !old ? 1 : -(placement_state(old) == placement_state(p));
    }
    return changed;
}

rank_key tnt_mount_key(const mount_search *s, const proposal *shot, const layout *mount,
                       double miss)
{
    const mount_problem *p = s->problem;
    rank_key key = {.missed = !(miss <= p->gun->spec->info.tolerance), .miss = miss};
    if (key.missed)
        return key;
    if (s->minimize == MINIMIZE_CHANGES)
        key.cost = move_cost(p->gun->now.counts[0], shot->count) +
                   move_cost(ticks_now(p->gun), shot->ticks) +
                   (mount && p->is_tuning ? CHANGE_COST * blocks_changed(&p->existing, mount) : 0);
    else if (s->minimize == MINIMIZE_MISS)
        key.cost = floor(miss / MISS_RESOLUTION + 0.5);
    else
        key.cost = s->minimize == MINIMIZE_TICKS ? shot->ticks : shot->count;
    key.moved = vec3_dot(shot->move, shot->move);
    if (mount) {
        key.blocks = (double)mount->count;
        key.kinds = tnt_layout_kinds(mount);
    }
    return key;
}

const ranked_design *tnt_mount_rival(const ranking *best, const proposal *shot)
{
    double count = shot->count;
    return tnt_ranking_rival(best, &(design){.counts = &count, .ticks = shot->ticks});
}

/* Of two mounts that tie, the one found first stays ahead, whatever their charges. So the order of
 * finding takes the place of the total. */
static rank_key found_last(const ranking *best, rank_key key)
{
    key.total = best->revision;
    return key;
}

bool tnt_mount_would_rank(const ranking *best, rank_key key, const proposal *shot)
{
    double count = shot->count;
    key = found_last(best, key);
    return tnt_ranking_would_keep(best, &key, &(design){.counts = &count, .ticks = shot->ticks});
}

void tnt_mount_rank(ranking *best, rank_key key, const design *plan, const ranked_mount *detail)
{
    key = found_last(best, key);
    if (tnt_ranking_would_keep(best, &key, plan))
        *(ranked_mount *)tnt_ranking_keep(best, &key, key.miss, plan)->detail = *detail;
}
