#include "shot/uncertainty.h"

#include "model/push.h"

/* TNT slides on for less than it would fly in this many ticks. */
enum { SLIDE_TICKS = 3 };

/* The launch velocity is linear in the pushes, so each of the fit's independent errors moves it by
 * the counts times that error. */
static mat3 launch_covariance(const tnt_spec *spec, const design *plan)
{
    vec3 moves[MAX_FIT_ERRORS];
    size_t move_count = 0;
    double from_moved_stacks = 0;
    for (size_t k = 0; k < spec->stack_count; k++) {
        const stack_fit *fitted = spec->stacks[k].fit;
        if (!fitted || plan->counts[k] == 0)
            continue;
        double variance = 0;
        for (; move_count < fitted->error_count; move_count++)
            moves[move_count] = VEC3_ZERO;
        for (size_t i = 0; i < fitted->error_count; i++) {
            moves[i] = vec3_add_scaled(moves[i], plan->counts[k], fitted->errors[i]);
            variance += vec3_dot(fitted->errors[i], fitted->errors[i]);
        }
        /* What a move does to a push depends on where the stack really was. At the usual distances
         * that adds about the push's own error for each block moved, in no known direction. */
        vec3 offset = tnt_place_to_offset(spec, &spec->stacks[k], plan->places[k]);
        vec3 moved = vec3_scale(vec3_sub(offset, fitted->offset), plan->counts[k]);
        from_moved_stacks += variance * vec3_dot(moved, moved);
    }
    mat3 covariance = {0};
    for (int axis = 0; axis < AXES; axis++) {
        vec3 *row = &covariance.row[axis];
        row->axis[axis] = from_moved_stacks;
        for (size_t i = 0; i < move_count; i++)
            *row = vec3_add_scaled(*row, moves[i].axis[axis], moves[i]);
    }
    return covariance;
}

/* A Gaussian's squared length is close to a scaled chi-square with the same mean and variance
 * (Satterthwaite 1946), whose cube root is close to normal (Wilson and Hilferty 1931). */
static double radius_95(const mat3 *covariance, const bool counted[AXES])
{
    double trace = 0;
    double squares = 0;
    for (int i = 0; i < AXES; i++) {
        trace += counted[i] ? covariance->row[i].axis[i] : 0;
        for (int j = 0; j < AXES; j++)
            squares += counted[i] && counted[j] ? square(covariance->row[i].axis[j]) : 0;
    }
    if (squares == 0)
        return 0;
    double variance = 2 * squares / (9 * square(trace));
    double root = 1 - variance + 1.68 * sqrt(variance);
    return sqrt(trace * root * root * root);
}

/* The tick that brings the projectile to the ground if it starts `faster` upward, or T + 1. */
static int landing_tick(const cannon *gun, motion launch, double faster, int ticks)
{
    launch.velocity.y += faster;
    int flying = 0;
    while (flying < ticks) {
        int middle = (flying + ticks + 1) / 2;
        if (tnt_flight_after(&gun->law, launch, middle).position.y >= gun->spec->ground)
            flying = middle;
        else
            ticks = middle - 1;
    }
    return flying + 1;
}

static double reach_in(const cannon *gun, int ticks, int most)
{
    return tnt_flight_terms(&gun->law, ticks < most ? ticks : most).reach;
}

typedef struct {
    double smooth;
    double travel; /* In the ticks by which the projectile may come down sooner or later. */
} landing_error;

static landing_error find_error(const cannon *gun, const design *plan, const box3 *target)
{
    const tnt_spec *spec = gun->spec;
    mat3 covariance = launch_covariance(spec, plan);
    motion launch = tnt_cannon_launch(gun, plan);
    double reach = tnt_flight_terms(&gun->law, plan->ticks).reach;

    /* An error in height becomes whole ticks of travel when the projectile comes down. */
    double travel = 0;
    bool has_landed = false;
    if (isfinite(spec->ground)) {
        double faster = 2 * sqrt(covariance.row[AXIS_Y].y);
        int latest = landing_tick(gun, launch, faster, plan->ticks);
        double early = reach_in(gun, landing_tick(gun, launch, -faster, plan->ticks), plan->ticks);
        double expected = reach_in(gun, landing_tick(gun, launch, 0, plan->ticks), plan->ticks);
        travel = greater(reach_in(gun, latest, plan->ticks) - expected, expected - early) *
                 level_distance(launch.velocity, VEC3_ZERO);
        has_landed = latest <= plan->ticks;
        reach = reach_in(gun, latest + SLIDE_TICKS, plan->ticks);
    }

    vec3 landing = tnt_flight_after(&gun->law, launch, plan->ticks).position;
    bool counted[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        vec3 *row = &covariance.row[axis];
        *row = vec3_scale(*row, square(reach));
        row->axis[axis] += square(spec->fit_scatter);
        double room = lesser(landing.axis[axis] - target->lo.axis[axis],
                             target->hi.axis[axis] - landing.axis[axis]);
        counted[axis] = spec_has_terrain(spec) ? isfinite(room) : room < 3 * sqrt(row->axis[axis]);
    }
    if (!counted[AXIS_X] && !counted[AXIS_Z])
        travel = 0;
    counted[AXIS_Y] &= !has_landed;
    return (landing_error){radius_95(&covariance, counted), travel};
}

double tnt_landing_uncertainty(const cannon *gun, const design *plan, const box3 *target)
{
    if (!gun->is_fitted)
        return 0;
    landing_error found = find_error(gun, plan, target);
    return found.smooth + found.travel;
}

double tnt_smooth_uncertainty(const cannon *gun, const design *plan, const box3 *target)
{
    return find_error(gun, plan, target).smooth;
}

double tnt_cautious_miss(const cannon *gun, const design *plan, const box3 *target, double miss)
{
    double radius = tnt_landing_uncertainty(gun, plan, target);
    double wide = gun->spec->info.tolerance + 8;
    return miss + (radius <= wide ? radius : wide * (2 - wide / radius));
}
