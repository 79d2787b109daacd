/* From the lowest corner on, each box is as long as can be in z, then in x, then in y. */
#include "machine/level/merge.h"

#include <string.h>

/* More than any of the game's blocks has along an axis. */
enum { MAX_PLANES = 16 };

typedef struct {
    int plane_count[AXES];
    double planes[AXES][MAX_PLANES];
    unsigned rows[MAX_PLANES][MAX_PLANES]; /* By y and x: a bit for each solid voxel along z. */
} voxels;

/* Of the first plane that is not before `at`. */
static int index_of(const voxels *v, int axis, double at)
{
    int i = 0;
    while (i < v->plane_count[axis] && v->planes[axis][i] < at)
        i++;
    return i;
}

static bool add_plane(voxels *v, int axis, double at)
{
    double *planes = v->planes[axis];
    int i = index_of(v, axis, at);
    if (i < v->plane_count[axis] && planes[i] == at)
        return true;
    if (v->plane_count[axis] == MAX_PLANES)
        return false;
    memmove(planes + i + 1, planes + i, (size_t)(v->plane_count[axis]++ - i) * sizeof *planes);
    planes[i] = at;
    return true;
}

/* False if there are too many. */
static bool cut_into_voxels(const shape *s, voxels *v)
{
    for (const box3 *box = s->boxes; box < s->boxes + s->count; box++)
        for (int axis = 0; axis < AXES; axis++)
            if (!add_plane(v, axis, box->lo.axis[axis]) || !add_plane(v, axis, box->hi.axis[axis]))
                return false;
    for (const box3 *box = s->boxes; box < s->boxes + s->count; box++) {
        unsigned run =
            (1U << index_of(v, AXIS_Z, box->hi.z)) - (1U << index_of(v, AXIS_Z, box->lo.z));
        for (int y = index_of(v, AXIS_Y, box->lo.y); v->planes[AXIS_Y][y] < box->hi.y; y++)
            for (int x = index_of(v, AXIS_X, box->lo.x); v->planes[AXIS_X][x] < box->hi.x; x++)
                v->rows[y][x] |= run;
    }
    return true;
}

/* Clears a run from the rows of one layer, if they all have it. */
static bool take(unsigned *layer, int first, int end, unsigned run)
{
    for (int x = first; x < end; x++)
        if ((layer[x] & run) != run)
            return false;
    for (int x = first; x < end; x++)
        layer[x] &= ~run;
    return true;
}

/* The box that starts at a row's first voxel. No voxel starts at the last plane, so each search
 * ends there. */
static box3 take_box(voxels *v, int x, int y)
{
    unsigned row = v->rows[y][x];
    int z = 0;
    while (!(row >> z & 1))
        z++;
    int z_end = z;
    while (row >> z_end & 1)
        z_end++;
    unsigned run = (1U << z_end) - (1U << z);
    int x_end = x;
    while (take(v->rows[y], x_end, x_end + 1, run))
        x_end++;
    int y_end = y + 1;
    while (take(v->rows[y_end], x, x_end, run))
        y_end++;
    return (box3){
        vec3_of(v->planes[AXIS_X][x], v->planes[AXIS_Y][y], v->planes[AXIS_Z][z]),
        vec3_of(v->planes[AXIS_X][x_end], v->planes[AXIS_Y][y_end], v->planes[AXIS_Z][z_end])};
}

shape tnt_boxes_merged(shape s, box3 room[MAX_BLOCK_BOXES])
{
    if (s.count < 2)
        return s;
    voxels v = {0};
    if (!cut_into_voxels(&s, &v))
        return s;
    box3 merged[MAX_BLOCK_BOXES];
    size_t count = 0;
    for (int y = 0; y < v.plane_count[AXIS_Y]; y++)
        for (int x = 0; x < v.plane_count[AXIS_X]; x++)
            while (v.rows[y][x]) {
                if (count == MAX_BLOCK_BOXES)
                    return s;
                merged[count++] = take_box(&v, x, y);
            }
    return (shape){count, memcpy(room, merged, count * sizeof *merged)};
}
