#include "mount/stops.h"

#include "model/push.h"

#include <stdlib.h>

enum { MOST_STOPS = 2 * STEPS_PER_CELL, FURTHEST_CELL = 10 };

typedef struct {
    int count;
    stop stops[MOST_STOPS];
} stop_list;

static void add_face(stop_list *list, const kit *k, int side, int face)
{
    bool exists = false;
    for (int level = 0; level <= STEPS_PER_CELL; level++)
        exists |= k->walls[level][side][face] != NULL;
    list->stops[list->count] = (stop){0, (int8_t)(side % 2 ? 1 : -1), (int8_t)face};
    list->count += exists;
}

static stop_list list_stops(const kit *k, int axis)
{
    stop_list list = {0};
    for (int step = 0; step <= STEPS_PER_CELL; step++) {
        if (axis == AXIS_Y && k->floors[step].count > 0)
            list.stops[list.count++] = (stop){0, 0, (int8_t)step};
        for (int way = -1; way <= 1 && axis != AXIS_Y && step <= FURTHEST_FACE; way += 2)
            add_face(&list, k, side_of(axis, way), step);
    }
    return list;
}

static int by_offset(const void *a, const void *b)
{
    const stop_pair *left = a;
    const stop_pair *right = b;
    if (left->offset != right->offset)
        return left->offset < right->offset ? -1 : 1;
    return (left->start > right->start) - (left->start < right->start);
}

static size_t bucket_of(double offset)
{
    return (size_t)clamp((offset + BLAST_REACH) * BUCKETS_PER_BLOCK, 0, BUCKETS);
}

static bool is_kept(const existing_mount *kept, int seat, int axis, stop s)
{
    return !kept ||
           (kept->primed[seat].axis[axis] == s.cell && kept->shoves[seat].axis[axis] == s.way);
}

tnt_status tnt_stops_init(stop_axis *s, const kit *k, int axis, span offsets, double blast_height,
                          const existing_mount *kept, tnt_message *error)
{
    stop_list list = list_stops(k, axis);
    s->pairs = calloc((size_t)list.count * (size_t)list.count * (2 * FURTHEST_CELL + 1) + 1,
                      sizeof *s->pairs);
    if (!s->pairs)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < list.count * list.count; i++) {
        stop projectile = list.stops[i / list.count];
        stop charges = list.stops[i % list.count];
        projectile.cell = (int8_t)(kept ? kept->primed[PROJECTILE_SEAT].axis[axis]
                                        : -floor(stop_position(projectile, 0)));
        double start = stop_position(projectile, 0);
        for (charges.cell = -FURTHEST_CELL; charges.cell <= FURTHEST_CELL; charges.cell++) {
            double offset = start - stop_position(charges, 0) - (axis == AXIS_Y ? blast_height : 0);
            if (fabs(offset) < BLAST_REACH && outside(offset, offsets.lo, offsets.hi) == 0 &&
                is_kept(kept, PROJECTILE_SEAT, axis, projectile) &&
                is_kept(kept, CHARGE_SEAT, axis, charges))
                s->pairs[s->count++] = (stop_pair){offset, start, {projectile, charges}};
        }
    }
    qsort(s->pairs, s->count, sizeof *s->pairs, by_offset);
    for (size_t bucket = 0, at = 0; bucket <= BUCKETS + 1; bucket++) {
        while (at < s->count && bucket_of(s->pairs[at].offset) < bucket)
            at++;
        s->first[bucket] = (uint32_t)at;
    }
    return TNT_OK;
}

size_t tnt_stops_within(const stop_axis *s, span offsets, const stop_pair **first)
{
    const stop_pair *end = s->pairs + s->first[bucket_of(offsets.hi) + 1];
    *first = s->pairs + s->first[bucket_of(offsets.lo)];
    while (*first < end && (*first)->offset < offsets.lo)
        ++*first;
    while (*first < end && end[-1].offset > offsets.hi)
        end--;
    return (size_t)(end - *first);
}
