#include "mount/podium.h"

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
