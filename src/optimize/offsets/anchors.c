/* Another start, for one stack or two. Their pushes lie on a line or a plane, too thinly for
 * volumes to tell much. But as many targets, with their T and counts, fix the cannon. So the T of
 * those anchors are chosen to put most other targets in that line or plane, and then their counts
 * to make the others' counts whole. */
#include "optimize/offsets/cloud.h"

enum { MOST_COUNTS = 32 };

/* The anchors' pushes, and each target's as a mix of them. With one stack the second is 0. */
typedef struct {
    vec3 anchors[2];
    double mixes[MOST_TARGETS][2];
    double reaches[MOST_TARGETS];
    double misfit;
} anchored_span;

static vec3 push_for(const goal_cloud *cloud, const cloud_goal *g)
{
    return vec3_sub(box_centre(&g->box), cloud->task->limits.groups[0].fixed_velocity);
}

static vec3 mix_of(const vec3 pushes[2], double first, double second)
{
    return vec3_add_scaled(vec3_scale(pushes[0], first), second, pushes[1]);
}

/* From 0, for a push that is exact, to 1. */
static double misfit_of(const goal_cloud *cloud, vec3 error, double reach)
{
    return lesser(vec3_dot(error, error) * square(2 * reach / cloud->task->spec->info.tolerance),
                  1);
}

static void fit_span(const goal_cloud *cloud, anchored_span *s)
{
    const vec3 *ends = s->anchors;
    double aa = vec3_dot(ends[0], ends[0]);
    double ab = vec3_dot(ends[0], ends[1]);
    double bb = cloud->task->mover_count == 1 ? 1 : vec3_dot(ends[1], ends[1]);
    double determinant = aa * bb - ab * ab;
    double least = 0;
    s->misfit = determinant > 0 ? 0 : INFINITY;
    for (size_t i = 0; i < cloud->goal_count && determinant > 0; i++) {
        const cloud_goal *g = &cloud->goals[i];
        vec3 push = push_for(cloud, g);
        double a = vec3_dot(push, ends[0]);
        double b = vec3_dot(push, ends[1]);
        double mix[2] = {(a * bb - b * ab) / determinant, (b * aa - a * ab) / determinant};
        double misfit = misfit_of(cloud, vec3_sub(push, mix_of(ends, mix[0], mix[1])), g->reach);
        bool is_first = i == 0 || g[-1].target != g->target;
        if (is_first || misfit < least) {
            s->misfit += misfit - (is_first ? 0 : least);
            least = misfit;
            memcpy(s->mixes[g->target], mix, sizeof mix);
            s->reaches[g->target] = g->reach;
        }
    }
}

static void choose_span(const goal_cloud *cloud, anchored_span *best, uint64_t *random)
{
    const cloud_goal *end = cloud->goals + cloud->goal_count;
    bool is_line = cloud->task->mover_count == 1;
    size_t first = random_below(random, cloud->target_count);
    size_t second =
        (first + 1 + random_below(random, cloud->target_count - 1)) % cloud->target_count;
    anchored_span tried = {0};
    best->misfit = INFINITY;
    for (const cloud_goal *a = cloud->goals; a < end; a++) {
        for (const cloud_goal *b = cloud->goals; a->target == first && b < end; b++) {
            if (is_line ? b != a : b->target != second)
                continue;
            tried.anchors[0] = push_for(cloud, a);
            tried.anchors[1] = is_line ? VEC3_ZERO : push_for(cloud, b);
            fit_span(cloud, &tried);
            if (tried.misfit < best->misfit)
                *best = tried;
        }
    }
}

/* `counts[i][k]` is anchor i's count in mover k. INFINITY once over half the targets misfit. */
static double lattice_misfit(const goal_cloud *cloud, const anchored_span *s, double counts[2][2],
                             vec3 pushes[2])
{
    const placing *task = cloud->task;
    double determinant = counts[0][0] * counts[1][1] - counts[0][1] * counts[1][0];
    if (determinant == 0)
        return INFINITY;
    pushes[0] = mix_of(s->anchors, counts[1][1] / determinant, -counts[0][1] / determinant);
    pushes[1] = mix_of(s->anchors, -counts[1][0] / determinant, counts[0][0] / determinant);
    double sum = 0;
    for (size_t i = 0; i < cloud->target_count; i++) {
        double errors[2] = {0};
        for (size_t k = 0; k < task->mover_count; k++) {
            span allowed = task->limits.stacks[task->movers[k]].counts;
            double count = s->mixes[i][0] * counts[0][k] + s->mixes[i][1] * counts[1][k];
            errors[k] = count - clamp(floor(count + 0.5), allowed.lo, allowed.hi);
        }
        sum += misfit_of(cloud, mix_of(pushes, errors[0], errors[1]), s->reaches[i]);
        if (2 * sum > (double)i + 3)
            return INFINITY;
    }
    return sum;
}

/* Moves the stacks only if their limits let them give these pushes. */
static bool take_pushes(const placing *task, const vec3 pushes[2], vec3 *places)
{
    vec3 before[2] = {places[task->movers[0]], places[task->movers[task->mover_count - 1]]};
    bool is_allowed = true;
    for (size_t k = 0; k < task->mover_count; k++) {
        size_t stack = task->movers[k];
        tnt_move_to_push(task, stack, pushes[k], places);
        vec3 error = vec3_sub(open_push(task, stack, places[stack]), pushes[k]);
        is_allowed &= vec3_length(error) < 0.01 * vec3_length(pushes[k]);
    }
    for (size_t k = 0; k < task->mover_count && !is_allowed; k++)
        places[task->movers[k]] = before[k];
    return is_allowed;
}

bool tnt_cloud_anchor(const goal_cloud *cloud, vec3 *places, uint64_t *random)
{
    const placing *task = cloud->task;
    size_t movers = task->mover_count;
    if (movers > 2 || cloud->target_count <= movers)
        return false;
    anchored_span s = {0};
    choose_span(cloud, &s, random);
    if (2 * s.misfit > (double)cloud->target_count)
        return false;
    size_t values[2] = {1, 1};
    for (size_t k = 0; k < movers; k++)
        values[k] = (size_t)lesser(most_charges(task, task->movers[k]) + 1, MOST_COUNTS);
    size_t each = values[0] * values[1];
    double least = INFINITY;
    for (size_t number = 0; number < (movers == 1 ? each : each * each); number++) {
        double counts[2][2] = {{0, 0}, {0, 1}};
        for (size_t i = 0, rest = number; i < movers * movers; i++) {
            counts[i / 2][i % 2] = (double)(rest % values[i % 2]);
            rest /= values[i % 2];
        }
        vec3 pushes[2];
        double misfit = lattice_misfit(cloud, &s, counts, pushes);
        if (misfit < least && take_pushes(task, pushes, places))
            least = misfit;
    }
    return isfinite(least);
}
