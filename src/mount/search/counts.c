/* For each count, T and exposure k/27, the formulas give the one offset that lands on the target.
 * The few offsets near it that blocks can hold are proposed. */
#include "mount/search/pass.h"

#include "model/push.h"

enum { MOST_TRIPLES = 3000 };

/* A near target has far more offsets than it needs, so they are sampled at an odd stride. */
static void propose_all(pass *p, const push_aim *a, const offset_component *const firsts[AXES],
                        const size_t counts[AXES])
{
    if (counts[0] == 0 || counts[2] == 0)
        return;
    size_t triples = counts[0] * counts[1] * counts[2];
    size_t stride = triples / MOST_TRIPLES | 1;
    while (stride > 1 && (counts[0] % stride == 0 || stride % counts[0] == 0) && counts[0] > 1)
        stride += 2;
    for (size_t i = 0; i < triples && tnt_pass_goes_on(p); i += stride) {
        const offset_component *components[AXES] = {firsts[0] + i % counts[0],
                                                    firsts[1] + i / counts[0] / counts[2],
                                                    firsts[2] + i / counts[0] % counts[2]};
        p->search->work += 2;
        tnt_pass_propose(p, a->terms, components);
    }
}

/* The cost that a shot's figure must not exceed; INFINITY unless this one is minimized. */
static double cost_to_beat(const pass *p, objective figure)
{
    const ranked_design *rival =
        p->search->minimize == figure ? tnt_mount_rival(p->search->best, &p->shot) : NULL;
    return rival && !rival->key.missed ? rival->key.cost : INFINITY;
}

static bool may_be_flat_enough(const pass *p, const push_aim *a, double ball)
{
    mount_search *s = p->search;
    double most = cost_to_beat(p, MINIMIZE_APEX);
    if (isinf(most))
        return true;
    s->work += 10;
    motion lowest = {vec3_add(s->home, s->moves.lo),
                     vec3_of(0, a->length * a->direction.y - a->leeway.y - ball, 0)};
    return figure_cost(tnt_flight_heights(&s->problem->gun->law, lowest, a->ticks).hi + 0.5 -
                       SEAT_LEEWAY) <= most;
}

/* Of charges at most `distance` away. */
static bool may_be_steady_enough(const pass *p, const push_aim *a, double distance)
{
    double most = cost_to_beat(p, MINIMIZE_SENSITIVITY);
    if (isinf(most))
        return true;
    p->search->work += 3;
    vec3 offset = vec3_scale(a->direction, lesser(distance, BLAST_REACH - TNT_OFFSET_NUDGE));
    return figure_cost(tnt_proposal_sensitivity(&p->shot, offset, a->terms.reach, 0)) <= most;
}

static void try_exposures(pass *p, const push_aim *a)
{
    static const int SPARSEST_FIRST[AXES] = {AXIS_Y, AXIS_X, AXIS_Z};
    mount_search *s = p->search;
    const mount_problem *problem = s->problem;
    double ball = (s->window + SEAT_LEEWAY) / a->terms.reach;
    double along = ball + vec3_dot(vec3_abs(a->direction), a->leeway);
    vec3 across;
    for (int axis = 0; axis < AXES; axis++)
        across.axis[axis] =
            (ball * sqrt(1 - lesser(square(a->direction.axis[axis]), 1)) + a->leeway.axis[axis]) /
            a->length;
    p->shot.ticks = a->ticks;
    if (!may_be_flat_enough(p, a, ball))
        return;
    for (int rays = RAYS; rays > 0 && tnt_pass_goes_on(p); rays--) {
        double per_push = BLAST_REACH * RAYS / (p->shot.count * rays);
        double distance = BLAST_REACH - a->length * per_push;
        double depth = along * per_push;
        s->work += 2;
        if (distance + depth < problem->distance.lo)
            break;
        const offset_component *firsts[AXES];
        size_t counts[AXES];
        bool has_offsets = distance - depth <= problem->distance.hi;
        for (int turn = 0; turn < AXES && has_offsets; turn++) {
            int axis = SPARSEST_FIRST[turn];
            double middle = distance * a->direction.axis[axis];
            double half =
                depth * fabs(a->direction.axis[axis]) + (distance + depth) * across.axis[axis];
            counts[axis] = tnt_offsets_within(&problem->axes[axis],
                                              (span){middle - half, middle + half}, &firsts[axis]);
            has_offsets = counts[axis] > 0;
        }
        p->shot.clear_rays = rays;
        if (has_offsets && may_be_steady_enough(p, a, distance + depth))
            propose_all(p, a, firsts, counts);
    }
}

/* Long flights come first, since they need the least push. */
bool tnt_try_counts(pass *p, const push_aim *aims, size_t aim_count, uint64_t pause_at)
{
    mount_search *s = p->search;
    bool by_charges = s->minimize == MINIMIZE_CHARGES;
    double least_push = INFINITY;
    for (size_t i = 0; i < aim_count; i++)
        least_push = lesser(least_push, aims[i].shortest);
    if (aim_count == 0 || least_push > s->counts.max)
        return false;
    p->shot.count = tnt_mount_next_count(s, greater(floor(least_push) - 1, 0));
    while (isfinite(p->shot.count) && tnt_pass_goes_on(p) &&
           !(by_charges && tnt_is_full_below(s, p->shot.count))) {
        for (size_t i = aim_count; i-- > 0;) {
            if (s->work > pause_at && !tnt_is_full_below(s, p->shot.count + 1))
                return true;
            try_exposures(p, &aims[i]);
        }
        if (by_charges)
            tnt_pass_renew(p);
        p->shot.count = tnt_mount_next_count(s, p->shot.count);
    }
    return false;
}
