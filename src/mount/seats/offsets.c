#include "mount/seats/seats.h"

#include "model/push.h"

#include <stdlib.h>

/* Offsets that are this near differ only by rounding. */
#define SAME_OFFSET 1e-9

enum { FURTHEST_CELL = 10 };

typedef struct {
    int count;
    seat_coordinate coordinates[MOST_COORDINATES];
} coordinate_list;

static void add_face(coordinate_list *list, const allowed_pieces *allowed, int side, int face)
{
    list->coordinates[list->count] =
        (seat_coordinate){0, (int8_t)(side % 2 ? 1 : -1), (int8_t)face};
    list->count += allowed->walled[side][face] != 0;
}

static coordinate_list list_coordinates(const allowed_pieces *allowed, int axis)
{
    coordinate_list list = {0};
    for (int step = 0; step <= STEPS_PER_CELL; step++) {
        if (axis == AXIS_Y && allowed->floors[step].count > 0)
            list.coordinates[list.count++] = (seat_coordinate){0, 0, (int8_t)step};
        for (int way = -1; way <= 1 && axis != AXIS_Y && step <= FURTHEST_FACE; way += 2)
            add_face(&list, allowed, side_of(axis, way), step);
    }
    return list;
}

static int by_offset(const void *a, const void *b)
{
    const offset_component *left = a;
    const offset_component *right = b;
    if (left->offset != right->offset)
        return left->offset < right->offset ? -1 : 1;
    return (left->start > right->start) - (left->start < right->start);
}

static size_t bucket_of(double offset)
{
    return (size_t)clamp((offset + BLAST_REACH) * BUCKETS_PER_BLOCK, 0, BUCKETS);
}

static bool is_kept(const existing_mount *kept, int seat, int axis, seat_coordinate s)
{
    return !kept ||
           (kept->primed[seat].axis[axis] == s.cell && kept->shoves[seat].axis[axis] == s.way);
}

static void group_components(offset_axis *s)
{
    offset_group *last = NULL;
    for (const offset_component *c = s->components; c < s->components + s->count; c++) {
        if (!last || c->offset > last->offset + SAME_OFFSET) {
            last = &s->groups[s->group_count++];
            *last = (offset_group){c->offset, {c->start, c->start}, c, c};
        }
        last->starts = span_including(last->starts, c->start);
        last->end++;
    }
    for (size_t bucket = 0, at = 0; bucket <= BUCKETS + 1; bucket++) {
        while (at < s->group_count && bucket_of(s->groups[at].offset) < bucket)
            at++;
        s->first[bucket] = (uint16_t)at;
    }
}

tnt_status tnt_offsets_init(offset_axis *s, const allowed_pieces *allowed, int axis, span offsets,
                            double blast_height, const existing_mount *kept, tnt_message *error)
{
    coordinate_list list = list_coordinates(allowed, axis);
    s->components = calloc((size_t)list.count * (size_t)list.count * (2 * FURTHEST_CELL + 1) + 1,
                           sizeof *s->components);
    s->groups = calloc(MOST_GROUPS, sizeof *s->groups);
    if (!s->components || !s->groups)
        return OUT_OF_MEMORY(error);
    for (int i = 0; i < list.count * list.count; i++) {
        seat_coordinate projectile = list.coordinates[i / list.count];
        seat_coordinate charges = list.coordinates[i % list.count];
        projectile.cell = (int8_t)(kept ? kept->primed[PROJECTILE_SEAT].axis[axis]
                                        : -floor(coordinate_position(projectile, 0)));
        double start = coordinate_position(projectile, 0);
        for (charges.cell = -FURTHEST_CELL; charges.cell <= FURTHEST_CELL; charges.cell++) {
            double offset =
                start - coordinate_position(charges, 0) - (axis == AXIS_Y ? blast_height : 0);
            if (fabs(offset) < BLAST_REACH && outside(offset, offsets.lo, offsets.hi) == 0 &&
                is_kept(kept, PROJECTILE_SEAT, axis, projectile) &&
                is_kept(kept, CHARGE_SEAT, axis, charges))
                s->components[s->count++] =
                    (offset_component){offset, start, {projectile, charges}};
        }
    }
    qsort(s->components, s->count, sizeof *s->components, by_offset);
    group_components(s);
    return TNT_OK;
}

void tnt_offsets_release(offset_axis *s)
{
    free(s->components);
    free(s->groups);
}

size_t tnt_groups_within(const offset_axis *s, span offsets, const offset_group **first)
{
    const offset_group *end = s->groups + s->first[bucket_of(offsets.hi) + 1];
    *first = s->groups + s->first[bucket_of(offsets.lo)];
    while (*first < end && (*first)->offset < offsets.lo)
        ++*first;
    while (*first < end && end[-1].offset > offsets.hi)
        end--;
    return *first < end ? (size_t)(end - *first) : 0;
}

size_t tnt_offsets_within(const offset_axis *s, span offsets, const offset_component **first)
{
    const offset_group *groups = NULL;
    size_t count = tnt_groups_within(s, offsets, &groups);
    *first = count ? groups->first : NULL;
    return count ? (size_t)(groups[count - 1].end - *first) : 0;
}
