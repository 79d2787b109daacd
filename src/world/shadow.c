#include "world/shadow.h"

/* Far more than the game's own margin and rounding. */
#define GRAZE 1e-5
/* The game tests a point this far along a ray for being inside a box. */
#define JUST_INSIDE 0.001

/* The parts of a ray, from 0 to 1, that lie near a box's extent on one axis and well within it. */
typedef struct {
    span near, within;
    bool starts_outside;
} passage;

static passage pass_through(double from, double to, double lo, double hi)
{
    passage p = {{1, 0}, {1, 0}, from < lo || from > hi};
    if (greater(from, to) < lo - GRAZE || lesser(from, to) > hi + GRAZE)
        return p;
    if (fabs(to - from) < GRAZE / 4) {
        p.near = (span){0, 1};
        p.within = from > lo + GRAZE && from < hi - GRAZE ? p.near : p.within;
        return p;
    }
    double rate = 1 / (to - from);
    double margin = GRAZE * fabs(rate);
    double enters = ((rate > 0 ? lo : hi) - from) * rate;
    double leaves = ((rate > 0 ? hi : lo) - from) * rate;
    p.near = (span){greater(enters - margin, 0), lesser(leaves + margin, 1)};
    p.within = (span){greater(enters + margin, 0), lesser(leaves - margin, 1)};
    return p;
}

static passage both(const passage *a, const passage *b)
{
    return (passage){{greater(a->near.lo, b->near.lo), lesser(a->near.hi, b->near.hi)},
                     {greater(a->within.lo, b->within.lo), lesser(a->within.hi, b->within.hi)},
                     a->starts_outside || b->starts_outside};
}

static ray_verdict verdict_of(const passage *p, bool is_in_cell)
{
    /* One that starts on the box and leaves it at once enters by no face. */
    if (p->near.lo > p->near.hi || (!p->starts_outside && p->near.hi < JUST_INSIDE))
        return RAY_CLEAR;
    return is_in_cell && greater(p->within.lo, JUST_INSIDE) < p->within.hi ? RAY_STOPPED
                                                                           : RAY_UNSURE;
}

void tnt_cast_shadow(const sample_grid *grid, vec3 centre, const box3 *solid, bool is_in_cell,
                     unsigned char verdicts[MAX_SAMPLE_POINTS])
{
    passage passages[AXES][MAX_SAMPLES];
    for (int axis = 0; axis < AXES; axis++)
        for (int i = 0; i < grid->counts[axis]; i++)
            passages[axis][i] = pass_through(grid->at[axis][i], centre.axis[axis],
                                             solid->lo.axis[axis], solid->hi.axis[axis]);
    unsigned char *row = verdicts;
    for (int i = 0; i < grid->counts[AXIS_X]; i++) {
        for (int j = 0; j < grid->counts[AXIS_Y]; j++, row += grid->counts[AXIS_Z]) {
            passage plane = both(&passages[AXIS_X][i], &passages[AXIS_Y][j]);
            for (int k = 0; plane.near.lo <= plane.near.hi && k < grid->counts[AXIS_Z]; k++) {
                passage ray = both(&plane, &passages[AXIS_Z][k]);
                ray_verdict verdict = verdict_of(&ray, is_in_cell);
                row[k] = verdict > row[k] ? (unsigned char)verdict : row[k];
            }
        }
    }
}
