#include "mount/podium.h"

bool tnt_podium_has_hit(const podium *p)
{
    return p->count > 0 && !p->entries[0].key.missed;
}

static bool is_ahead(const mount_key *a, const mount_key *b)
{
    if (a->missed != b->missed)
        return b->missed;
    if (!a->missed && a->cost != b->cost)
        return a->cost < b->cost;
    if (!a->missed && (a->blocks != b->blocks || a->kinds != b->kinds))
        return a->blocks != b->blocks ? a->blocks < b->blocks : a->kinds < b->kinds;
    return a->miss < b->miss;
}

double tnt_podium_furthest_miss(const podium *p)
{
    if (tnt_podium_has_hit(p))
        return 0;
    return p->count == p->top ? p->entries[p->top - 1].key.miss : INFINITY;
}

const ranked_mount *tnt_podium_rival(const podium *p, const proposal *shot)
{
    for (const ranked_mount *entry = p->entries; entry < p->entries + p->count; entry++)
        if (entry->shot.count == shot->count &&
            (!p->counts_are_fixed || entry->shot.ticks == shot->ticks))
            return entry;
    return p->count == p->top ? &p->entries[p->top - 1] : NULL;
}

bool tnt_podium_would_keep(const podium *p, const mount_key *key, const proposal *shot)
{
    const ranked_mount *rival = tnt_podium_rival(p, shot);
    return !(key->missed && tnt_podium_has_hit(p)) && (!rival || is_ahead(key, &rival->key));
}

void tnt_podium_admit(podium *p, const ranked_mount *entry)
{
    const mount_key *key = &entry->key;
    const proposal *shot = &entry->shot;
    if (!tnt_podium_would_keep(p, key, shot))
        return;
    if (!key->missed && !tnt_podium_has_hit(p))
        p->count = 0;
    const ranked_mount *rival = tnt_podium_rival(p, shot);
    size_t slot = rival ? (size_t)(rival - p->entries) : p->count++;
    for (; slot > 0 && is_ahead(key, &p->entries[slot - 1].key); slot--)
        p->entries[slot] = p->entries[slot - 1];
    p->entries[slot] = *entry;
}
