#include "world/blocks.h"

#include "world/landscape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FOR_QSORT = 500, BYTE_VALUES = 256 };

#define X_BITS ((UINT64_C(1) << 26) - 1)
#define Y_BITS (UINT64_C(0xFFF) << 26)
#define Z_BITS (X_BITS << 38)

/* 26 bits of z, 12 of y and 26 of x. */
static uint64_t key_of(vec3 cell)
{
    return (uint64_t)((int64_t)cell.z + (1 << 25)) << 38 |
           (uint64_t)((int64_t)cell.y + (1 << 11)) << 26 | (uint64_t)((int64_t)cell.x + (1 << 25));
}

static int by_key(const void *a, const void *b)
{
    const block_entry *left = a;
    const block_entry *right = b;
    if (left->key != right->key)
        return left->key < right->key ? -1 : 1;
    return (left->block > right->block) - (left->block < right->block);
}

/* As qsort with by_key, by a pass for each byte in which keys differ. They are counted from the
 * least cell, so that there are few. */
static void radix_sort(block_set *set, block_entry *spare)
{
    uint64_t least = key_of(set->cells.lo);
    uint64_t used_bits = 0;
    block_entry *from = set->sorted;
    for (size_t i = 0; i < set->count; i++)
        used_bits |= from[i].key - least;
    for (unsigned shift = 0; shift < 64 && used_bits >> shift; shift += 8) {
        while (!(used_bits >> shift & 1))
            shift++;
        uint32_t starts[BYTE_VALUES + 1] = {0};
        for (size_t i = 0; i < set->count; i++)
            starts[(uint8_t)((from[i].key - least) >> shift) + 1]++;
        for (int value = 1; value < BYTE_VALUES; value++)
            starts[value] += starts[value - 1];
        for (size_t i = 0; i < set->count; i++)
            spare[starts[(uint8_t)((from[i].key - least) >> shift)]++] = from[i];
        block_entry *emptied = from;
        from = spare;
        spare = emptied;
    }
    if (from != set->sorted)
        memcpy(set->sorted, from, set->count * sizeof *from);
}

static void survey(block_set *set)
{
    set->cells =
        (box3){vec3_of(INFINITY, INFINITY, INFINITY), vec3_of(-INFINITY, -INFINITY, -INFINITY)};
    set->box_count = 0;
    set->first_piston = NULL;
    if (set->land) {
        set->cells = set->land->cells;
        set->has_water |= set->land->has_water;
    }
    for (size_t i = 0; i < set->count; i++) {
        const block *b = &set->blocks[i];
        set->sorted[i] = (block_entry){key_of(b->cell), b};
        set->box_count += b->collision.count;
        set->has_water |= b->is_wet;
        if (b->is_piston && !set->first_piston)
            set->first_piston = b;
        box_include(&set->cells, b->cell);
    }
}

tnt_status tnt_blocks_index(block_set *set, tnt_message *error)
{
    if (!set->sorted)
        set->sorted = calloc(set->count + 1, sizeof *set->sorted);
    if (!set->sorted)
        return OUT_OF_MEMORY(error);
    survey(set);
    block_entry *spare = set->count > MOST_FOR_QSORT ? malloc(set->count * sizeof *spare) : NULL;
    if (spare)
        radix_sort(set, spare);
    else
        qsort(set->sorted, set->count, sizeof *set->sorted, by_key);
    free(spare);
    for (size_t i = 1; i < set->count; i++) {
        const block *later = set->sorted[i].block;
        if (set->sorted[i].key != set->sorted[i - 1].key)
            continue;
        char path[48];
        snprintf(path, sizeof path, "blocks[%td].at", later - set->blocks);
        return FAIL(error, repeated_cell, path, tnt_cell_name(later->cell).text);
    }
    return TNT_OK;
}

void tnt_blocks_release(block_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        tnt_block_release(&set->blocks[i]);
    free(set->blocks);
    free(set->sorted);
    tnt_landscape_release(set->land);
}

tnt_status tnt_blocks_lay_on(block_set *set, landscape *land, tnt_message *error)
{
    landscape *old = set->land;
    set->land = land;
    tnt_status status = tnt_blocks_index(set, error);
    set->land = status == TNT_OK ? land : old;
    tnt_landscape_release(status == TNT_OK ? old : land);
    return status;
}

/* The first block from `first` up to `end` that is not before `key`. */
static size_t bisect(const block_set *set, size_t first, size_t end, uint64_t key)
{
    while (first < end) {
        size_t middle = first + (end - first) / 2;
        if (set->sorted[middle].key < key)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* The same from `first` on, at a cost that grows only with how far it has to go. */
static size_t seek_onwards(const block_set *set, size_t first, uint64_t key)
{
    size_t stride = 1;
    for (; first + stride < set->count && set->sorted[first + stride].key < key; stride *= 2)
        first += stride;
    return bisect(set, first, first + stride < set->count ? first + stride : set->count, key);
}

static const block *land_at(const landscape *land, vec3 cell)
{
    uint16_t kind = landscape_kind_at(land, (int)cell.x, (int)cell.y, (int)cell.z);
    return kind ? &land->kinds[kind] : NULL;
}

const block *tnt_blocks_at(const block_set *set, vec3 cell)
{
    if (!has_blocks(set) || !vec3_equal(box_nearest(&set->cells, cell), cell))
        return NULL;
    size_t found = bisect(set, 0, set->count, key_of(cell));
    if (found < set->count && set->sorted[found].key == key_of(cell))
        return set->sorted[found].block;
    return set->land ? land_at(set->land, cell) : NULL;
}

/* As floor, which most processors' base instructions lack, for a coordinate within the world. */
static double whole_below(double coordinate)
{
    double whole = (double)(int64_t)coordinate;
    return whole > coordinate ? whole - 1 : whole;
}

/* A block's boxes may reach into the next cell, as a fence's do. */
block_scan tnt_blocks_near(const block_set *set, const box3 *space)
{
    /* Field by field, because clearing the whole would cost more than most scans do. */
    block_scan scan;
    scan.set = set;
    scan.next = set->count;
    scan.listed = NULL;
    scan.has_land = false;
    scan.lo_key = scan.hi_key = 0;
    scan.cell = VEC3_ZERO;
    for (int i = 0; i < AXES; i++)
        scan.lo[i] = scan.hi[i] = scan.at[i] = 0;
    if (!has_blocks(set))
        return scan;
    box3 near = {VEC3_ZERO, VEC3_ZERO};
    for (int i = 0; i < AXES; i++) {
        double lo = greater(space->lo.axis[i] - 1e-6, set->cells.lo.axis[i] + 1);
        double hi = lesser(space->hi.axis[i] + 1e-6, set->cells.hi.axis[i] - 1);
        if (!(lo < set->cells.hi.axis[i] + 2 && hi >= set->cells.lo.axis[i] - 1))
            return scan;
        near.lo.axis[i] = whole_below(lo) - 1;
        near.hi.axis[i] = whole_below(hi) + 1;
        if (near.lo.axis[i] > near.hi.axis[i])
            return scan;
    }
    scan.lo_key = key_of(near.lo);
    scan.hi_key = key_of(near.hi);
    scan.next = bisect(set, 0, set->count, scan.lo_key);
    if (set->land) {
        box3 cells = tnt_landscape_clip(set->land, &near);
        scan.has_land =
            cells.lo.x <= cells.hi.x && cells.lo.y <= cells.hi.y && cells.lo.z <= cells.hi.z;
        for (int i = 0; scan.has_land && i < AXES; i++) {
            scan.at[i] = scan.lo[i] = (int)cells.lo.axis[i];
            scan.hi[i] = (int)cells.hi.axis[i];
        }
    }
    return scan;
}

static const block *next_listed(block_scan *scan)
{
    const block_set *set = scan->set;
    uint64_t lo = scan->lo_key;
    uint64_t hi = scan->hi_key;
    while (scan->next < set->count) {
        uint64_t at = set->sorted[scan->next].key;
        if (at > hi)
            break;
        /* Adding one carries into the next row, or the next slice. */
        if ((at & Y_BITS) > (hi & Y_BITS))
            at = (at | ~Z_BITS) + 1 + (lo & ~Z_BITS);
        else if ((at & Y_BITS) < (lo & Y_BITS))
            at = (at & Z_BITS) + (lo & ~Z_BITS);
        else if ((at & X_BITS) < (lo & X_BITS))
            at = (at & ~X_BITS) + (lo & X_BITS);
        else if ((at & X_BITS) > (hi & X_BITS))
            at = (at | X_BITS) + 1 + (lo & X_BITS);
        else
            return set->sorted[scan->next++].block;
        scan->next = seek_onwards(set, scan->next, at);
    }
    return NULL;
}

/* Moves on to a cell that is not air, unless it is at one. 0 if there is none. */
static uint16_t find_land(block_scan *scan)
{
    const landscape *land = scan->set->land;
    int *at = scan->at;
    for (; at[AXIS_Z] <= scan->hi[AXIS_Z]; at[AXIS_Z]++, at[AXIS_Y] = scan->lo[AXIS_Y]) {
        for (; at[AXIS_Y] <= scan->hi[AXIS_Y]; at[AXIS_Y]++, at[AXIS_X] = scan->lo[AXIS_X]) {
            const uint16_t *row =
                land->grid + landscape_index(land, 0, (size_t)(at[AXIS_Y] - land->corner[AXIS_Y]),
                                             (size_t)(at[AXIS_Z] - land->corner[AXIS_Z]));
            for (int x = at[AXIS_X]; x <= scan->hi[AXIS_X]; x++) {
                uint16_t kind = row[x - land->corner[AXIS_X]];
                if (kind) {
                    at[AXIS_X] = x;
                    return kind;
                }
            }
        }
    }
    scan->has_land = false;
    return 0;
}

const block *tnt_blocks_next(block_scan *scan)
{
    const block *listed = scan->listed ? scan->listed : next_listed(scan);
    uint16_t kind = scan->has_land ? find_land(scan) : 0;
    if (kind) {
        scan->cell = vec3_of(scan->at[AXIS_X], scan->at[AXIS_Y], scan->at[AXIS_Z]);
        if (!listed || key_of(scan->cell) < key_of(listed->cell)) {
            scan->at[AXIS_X]++;
            scan->listed = listed;
            return &scan->set->land->kinds[kind];
        }
        scan->at[AXIS_X] += vec3_equal(scan->cell, listed->cell);
    }
    scan->listed = NULL;
    if (listed)
        scan->cell = listed->cell;
    return listed;
}

cell_name tnt_cell_name(vec3 cell)
{
    cell_name name;
    snprintf(name.text, sizeof name.text, "%s %s %s", EXACT(cell.x), EXACT(cell.y), EXACT(cell.z));
    return name;
}
