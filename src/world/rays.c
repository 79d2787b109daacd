#include "world/rays.h"

#include <float.h>
#include <string.h>

enum { OLD_RAY_STEPS = 201, MOST_SHADOWS = 48 };

static const shape *shape_for_rays(const block *b, bool outlines)
{
    return outlines ? &b->outline : &b->collision;
}

/* Through a face that the ray approaches from outside. */
static bool enters(const box3 *box, vec3 from, vec3 way)
{
    for (int i = 0; i < AXES; i++) {
        double along = way.axis[i];
        if (!(fabs(along) > EPSILON))
            continue;
        double t = ((along > 0 ? box->lo : box->hi).axis[i] - from.axis[i]) / along;
        bool within = t > 0 && t < 1;
        for (int other = 1; within && other < AXES; other++) {
            int j = (i + other) % AXES;
            double at = from.axis[j] + t * way.axis[j];
            within = box->lo.axis[j] - EPSILON < at && at < box->hi.axis[j] + EPSILON;
        }
        if (within)
            return true;
    }
    return false;
}

static bool holds(const box3 *box, vec3 point)
{
    for (int i = 0; i < AXES; i++)
        if (point.axis[i] < box->lo.axis[i] || point.axis[i] >= box->hi.axis[i])
            return false;
    return true;
}

bool tnt_ray_meets_shape(const shape *s, vec3 cell, vec3 from, vec3 way)
{
    vec3 just_inside = vec3_sub(vec3_add_scaled(from, 0.001, way), cell);
    for (size_t i = 0; i < s->count; i++) {
        box3 placed = box_moved(&s->boxes[i], cell);
        if (holds(&s->boxes[i], just_inside) || enters(&placed, from, way))
            return true;
    }
    return false;
}

/* The axis whose crossing comes first, with the game's way of breaking ties. */
static int first_crossing(vec3 t)
{
    if (t.x < t.y)
        return t.x < t.z ? AXIS_X : AXIS_Z;
    return t.y < t.z ? AXIS_Y : AXIS_Z;
}

cell_walk tnt_walk_begin(vec3 from, vec3 to)
{
    vec3 start = vec3_add_scaled(from, -EPSILON, vec3_sub(to, from));
    vec3 longer = vec3_sub(vec3_add_scaled(to, -EPSILON, vec3_sub(from, to)), start);
    cell_walk w = {.cell = vec3_floor(start)};
    for (int i = 0; i < AXES; i++) {
        double part = start.axis[i] - w.cell.axis[i];
        w.sign.axis[i] = (longer.axis[i] > 0) - (longer.axis[i] < 0);
        w.stride.axis[i] = w.sign.axis[i] == 0 ? DBL_MAX : w.sign.axis[i] / longer.axis[i];
        w.crossing.axis[i] = w.stride.axis[i] * (w.sign.axis[i] > 0 ? 1 - part : part);
    }
    return w;
}

int tnt_walk_step(cell_walk *w)
{
    if (w->crossing.x > 1 && w->crossing.y > 1 && w->crossing.z > 1)
        return -1;
    int i = first_crossing(w->crossing);
    w->cell.axis[i] += w->sign.axis[i];
    w->crossing.axis[i] += w->stride.axis[i];
    return i;
}

/* From 1.14. Only the cells of this walk are tested, so the top of a fence can be missed. */
static const block *walk_cells(const block_set *blocks, bool outlines, vec3 from, vec3 to,
                               vec3 *cell)
{
    vec3 way = vec3_sub(to, from);
    if (vec3_dot(way, way) < EPSILON)
        return NULL;
    for (cell_walk w = tnt_walk_begin(from, to);;) {
        const block *b = tnt_blocks_at(blocks, w.cell);
        *cell = w.cell;
        if (b && tnt_ray_meets_shape(shape_for_rays(b, outlines), w.cell, from, way))
            return b;
        int i = tnt_walk_step(&w);
        if (i < 0)
            return NULL;
        double last = (w.sign.axis[i] > 0 ? blocks->cells.hi : blocks->cells.lo).axis[i];
        if ((w.cell.axis[i] - last) * w.sign.axis[i] > 0)
            return NULL;
    }
}

/* Before 1.14, a box is met through any of its six faces, edges included. */
static bool crosses_face(const box3 *box, vec3 from, vec3 to)
{
    vec3 way = vec3_sub(to, from);
    for (int face = 0; face < 2 * AXES; face++) {
        int i = face / 2;
        if (way.axis[i] * way.axis[i] < (double)1e-7F)
            continue;
        double t = ((face % 2 ? box->hi : box->lo).axis[i] - from.axis[i]) / way.axis[i];
        bool within = t >= 0 && t <= 1;
        for (int other = 1; within && other < AXES; other++) {
            int j = (i + other) % AXES;
            within = outside(from.axis[j] + way.axis[j] * t, box->lo.axis[j], box->hi.axis[j]) == 0;
        }
        if (within)
            return true;
    }
    return false;
}

static bool crosses_block(const block *b, vec3 cell, vec3 from, vec3 to)
{
    for (size_t i = 0; b && i < b->outline.count; i++)
        if (crosses_face(&b->outline.boxes[i], vec3_sub(from, cell), vec3_sub(to, cell)))
            return true;
    return false;
}

/* Before 1.14, the ray's start itself hops from one cell's face to the next. */
static const block *hop_faces(const block_set *blocks, vec3 from, vec3 to, vec3 *met)
{
    vec3 cell = vec3_floor(from);
    vec3 last = vec3_floor(to);
    for (int steps = 0;; steps++) {
        const block *b = tnt_blocks_at(blocks, cell);
        *met = cell;
        if (crosses_block(b, cell, from, to))
            return b;
        if (steps == OLD_RAY_STEPS || vec3_equal(cell, last))
            return NULL;
        vec3 way = vec3_sub(to, from);
        vec3 plane;
        vec3 t;
        for (int i = 0; i < AXES; i++) {
            plane.axis[i] = cell.axis[i] + (last.axis[i] > cell.axis[i]);
            t.axis[i] =
                last.axis[i] == cell.axis[i] ? 999 : (plane.axis[i] - from.axis[i]) / way.axis[i];
            t.axis[i] = t.axis[i] == 0 ? -1e-4 : t.axis[i];
        }
        int i = t.x < t.y && t.x < t.z ? AXIS_X : t.y < t.z ? AXIS_Y : AXIS_Z;
        bool forwards = last.axis[i] > cell.axis[i];
        from = vec3_add_scaled(from, t.axis[i], way);
        from.axis[i] = plane.axis[i];
        cell = vec3_floor(from);
        cell.axis[i] -= !forwards;
    }
}

static bool has_blocks_near(const block_set *blocks, const box3 *space)
{
    block_scan scan = tnt_blocks_near(blocks, space);
    /* To trace a long ray costs less than to search the terrain in the box around it. */
    return scan.has_land || tnt_blocks_next(&scan) != NULL;
}

static const block *trace(const game_rules *rules, const block_set *blocks, bool outlines,
                          vec3 from, vec3 to, vec3 *cell)
{
    return rules->walks_cells ? walk_cells(blocks, outlines, from, to, cell)
                              : hop_faces(blocks, from, to, cell);
}

const block *tnt_ray_block(const game_rules *rules, const block_set *blocks, bool outlines,
                           vec3 from, vec3 to, vec3 *cell)
{
    box3 swept = box_stretched(&(box3){from, from}, vec3_sub(to, from));
    return has_blocks_near(blocks, &swept) ? trace(rules, blocks, outlines, from, to, cell) : NULL;
}

bool tnt_ray_meets_box(const game_rules *rules, const box3 *box, vec3 from, vec3 to)
{
    return rules->walks_cells ? enters(box, from, vec3_sub(to, from)) : crosses_face(box, from, to);
}

/* Where the game samples one axis of a box. The level axes are shifted, which makes the grid
 * lopsided, so a cannon and its mirror image can differ. */
static int sample_axis(const game_rules *rules, const box3 *box, int axis,
                       double samples[MAX_SAMPLES])
{
    double lo = box->lo.axis[axis];
    double width = box->hi.axis[axis] - lo;
    double step = 1 / (width * 2 + 1);
    double shift = axis == AXIS_Y ? 0 : (1 - floor(1 / step) * step) / 2;
    int count = 0;
    double t = 0;
    while (t <= 1 && count < MAX_SAMPLES) {
        samples[count++] = (lo + t * width) + shift;
        t = rules->float_fractions ? (double)(float)(t + step) : t + step;
    }
    return count;
}

static int sample_box(const game_rules *rules, const box3 *box, sample_grid *grid)
{
    for (int axis = 0; axis < AXES; axis++)
        grid->counts[axis] = sample_axis(rules, box, axis, grid->at[axis]);
    return grid->counts[AXIS_X] * grid->counts[AXIS_Y] * grid->counts[AXIS_Z];
}

static vec3 sample_point(const sample_grid *grid, int index)
{
    int row = index / grid->counts[AXIS_Z];
    return vec3_of(grid->at[AXIS_X][row / grid->counts[AXIS_Y]],
                   grid->at[AXIS_Y][row % grid->counts[AXIS_Y]],
                   grid->at[AXIS_Z][index % grid->counts[AXIS_Z]]);
}

int tnt_sample_points(const game_rules *rules, const box3 *box, vec3 points[MAX_SAMPLE_POINTS])
{
    sample_grid grid;
    int count = sample_box(rules, box, &grid);
    for (int i = 0; i < count; i++)
        points[i] = sample_point(&grid, i);
    return count;
}

/* Lists the boxes that rays within `space` could meet. Returns how many, or -1 if too many. */
static int list_solids(const game_rules *rules, block_scan *scan, const box3 *space,
                       box3 solids[MOST_SHADOWS], bool in_cell[MOST_SHADOWS])
{
    int count = 0;
    int seen = 0;
    for (const block *b = tnt_blocks_next(scan); b; b = tnt_blocks_next(scan)) {
        const shape *s = shape_for_rays(b, rules->blasts_see_outlines);
        if (++seen > 2 * MOST_SHADOWS || (size_t)count + s->count > MOST_SHADOWS)
            return -1;
        for (const box3 *next = s->boxes; next < s->boxes + s->count; next++) {
            solids[count] = box_moved(next, scan->cell);
            in_cell[count] = lesser(next->lo.x, lesser(next->lo.y, next->lo.z)) >= 0 &&
                             greater(next->hi.x, greater(next->hi.y, next->hi.z)) <= 1;
            count += boxes_overlap(space, &solids[count]);
        }
    }
    return count;
}

/* The game ignores a very short ray. */
static bool has_short_ray(const sample_grid *grid, vec3 centre)
{
    bool is_near = true;
    for (int axis = 0; axis < AXES && is_near; axis++) {
        is_near = false;
        for (int i = 0; i < grid->counts[axis]; i++)
            is_near |= fabs(grid->at[axis][i] - centre.axis[axis]) < 1e-3;
    }
    return is_near;
}

double tnt_exposure(const game_rules *rules, const block_set *blocks, const box3 *box, vec3 centre)
{
    if (!has_blocks(blocks))
        return 1;
    box3 swept = box_stretched(box, vec3_sub(centre, box_nearest(box, centre)));
    box3 filled = box_grown(&blocks->cells, 3);
    if (!boxes_overlap(&swept, &filled))
        return 1;
    block_scan scan = tnt_blocks_near(blocks, &swept);
    /* The grid's shift may put a sample outside the box, by less than half a block. */
    box3 space = {box->lo, vec3_add(box->hi, vec3_of(0.5, 0, 0.5))};
    box_include(&space, centre);
    space = box_grown(&space, 1e-3);
    box3 solids[MOST_SHADOWS];
    bool in_cell[MOST_SHADOWS];
    int solid_count = list_solids(rules, &scan, &space, solids, in_cell);
    if (solid_count == 0)
        return 1;
    sample_grid grid;
    int count = sample_box(rules, box, &grid);
    unsigned char verdicts[MAX_SAMPLE_POINTS];
    bool casts = rules->walks_cells && solid_count > 0 && !has_short_ray(&grid, centre);
    memset(verdicts, casts ? RAY_CLEAR : RAY_UNSURE, sizeof verdicts);
    for (int i = 0; casts && i < solid_count; i++)
        tnt_cast_shadow(&grid, centre, &solids[i], in_cell[i], verdicts);
    int clear = 0;
    for (int i = 0; i < count; i++)
        clear += verdicts[i] == RAY_CLEAR ||
                 (verdicts[i] == RAY_UNSURE && !trace(rules, blocks, rules->blasts_see_outlines,
                                                      sample_point(&grid, i), centre, &(vec3){0}));
    return (double)((float)clear / (float)count);
}
