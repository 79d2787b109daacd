/* Keeps the best mounts. Like the ranker, it goes only by what a design really does: its replay. */
#ifndef TNT_PODIUM_H
#define TNT_PODIUM_H

#include "mount/assemble.h"

/* Smaller ranks first. Hits go field by field, and misses by their miss alone. */
typedef struct {
    bool missed;
    double cost;
    double blocks, kinds;
    double miss;
} mount_key;

typedef struct {
    mount_key key;
    proposal shot;
    layout mount;
    bool is_unaltered;
} ranked_mount;

typedef struct {
    size_t top, count;
    ranked_mount *entries; /* Best first. All hits or all misses. */
    bool counts_are_fixed; /* Then solutions differ in T. */
} podium;

bool tnt_podium_has_hit(const podium *p);

/* A miss beyond this would not be kept. */
double tnt_podium_furthest_miss(const podium *p);

/* The entry that a shot has to beat in order to be kept, or NULL. */
const ranked_mount *tnt_podium_rival(const podium *p, const proposal *shot);

bool tnt_podium_would_keep(const podium *p, const mount_key *key, const proposal *shot);
void tnt_podium_admit(podium *p, const ranked_mount *entry);

#endif
