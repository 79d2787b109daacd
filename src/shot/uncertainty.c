#include "shot/uncertainty.h"

#include "model/push.h"

/* TNT that has landed slides on as far as it would fly in this many ticks. */
#define SLIDE_TICKS 2.2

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

/* How the flight's end moves with its launch velocity. */
typedef struct {
    mat3 slope;
    double jump; /* A tick's travel, if it is not sure which tick brings it to the ground. */
} flight_response;

/* `lift_error` is how much faster or slower upward the launch may be. */
static flight_response find_response(const cannon *gun, motion launch, int ticks, double lift_error)
{
    double reach = tnt_flight_terms(&gun->law, ticks).reach;
    flight_response r = {{{vec3_of(reach, 0, 0), vec3_of(0, reach, 0), vec3_of(0, 0, reach)}}, 0};
    if (!isfinite(gun->spec->ground))
        return r;
    int earliest = landing_tick(gun, launch, -lift_error, ticks);
    int latest = landing_tick(gun, launch, lift_error, ticks);
    int expected = landing_tick(gun, launch, 0, ticks);
    vec3 arrival = tnt_flight_after(&gun->law, launch, expected).velocity;
    r.jump = earliest < latest ? level_distance(arrival, VEC3_ZERO) : 0;
    if (latest <= ticks)
        r.slope.row[AXIS_Y] = VEC3_ZERO;
    if (expected > ticks)
        return r;

    flight_terms fall = tnt_flight_terms(&gun->law, expected);
    double slide = gun->spec->info.projectile == TNT_PRIMED_TNT ? SLIDE_TICKS * fall.decay : 0;
    double delay = earliest < latest ? fall.reach / greater(-arrival.y, gun->physics.gravity) : 0;
    r.slope.row[AXIS_X] = vec3_of(fall.reach + slide, delay * arrival.x, 0);
    r.slope.row[AXIS_Z] = vec3_of(0, delay * arrival.z, fall.reach + slide);
    return r;
}

double tnt_landing_uncertainty(const cannon *gun, const design *plan, const box3 *target)
{
    const tnt_spec *spec = gun->spec;
    if (!spec_is_fitted(spec))
        return 0;
    motion launch = tnt_cannon_launch(gun, plan);
    mat3 at_launch = launch_covariance(spec, plan);
    flight_response response =
        find_response(gun, launch, plan->ticks, 2 * sqrt(at_launch.row[AXIS_Y].y));
    vec3 end = tnt_flight_after(&gun->law, launch, plan->ticks).position;
    mat3 at_end;
    bool counted[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        vec3 *row = &at_end.row[axis];
        *row = mat3_apply(&response.slope, mat3_apply(&at_launch, response.slope.row[axis]));
        row->axis[axis] = greater(row->axis[axis], 0) + square(spec->fit_scatter);
        /* An error that stays inside the target is no miss. Terrain moves the end, though. */
        double room =
            lesser(end.axis[axis] - target->lo.axis[axis], target->hi.axis[axis] - end.axis[axis]);
        counted[axis] = spec_has_terrain(spec) ? isfinite(room) : room < 3 * sqrt(row->axis[axis]);
    }
    return radius_95(&at_end, counted) + (counted[AXIS_X] || counted[AXIS_Z] ? response.jump : 0);
}

double tnt_cautious_miss(const cannon *gun, const design *plan, const box3 *target, double miss)
{
    double radius = tnt_landing_uncertainty(gun, plan, target);
    double wide = gun->spec->info.tolerance + 8;
    return miss + (radius <= wide ? radius : wide * (2 - wide / radius));
}

bool tnt_fit_is_vague(const cannon *gun, int ticks, const box3 *target)
{
    const tnt_spec *spec = gun->spec;
    for (size_t k = 0; k < spec->stack_count && spec_is_fitted(spec); k++) {
        const stack_fit *fitted = spec->stacks[k].fit;
        double variance = 0;
        for (size_t i = 0; fitted && i < fitted->error_count; i++)
            for (int axis = 0; axis < AXES; axis++)
                if (isfinite(target->lo.axis[axis]) || isfinite(target->hi.axis[axis]))
                    variance += square(fitted->errors[i].axis[axis]);
        if (tnt_flight_terms(&gun->law, ticks).reach * sqrt(variance) > 1)
            return true;
    }
    return false;
}
