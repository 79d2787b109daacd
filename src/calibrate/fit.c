#include "calibrate/fit.h"

#include "calibrate/quick_replay.h"

#include <gsl/gsl_cdf.h>
#include <stdlib.h>
#include <string.h>

#define STEPS_PER_REPORT 1e6

static tnt_status add_unknowns(fit *f, size_t k, tnt_message *error)
{
    const stack_spec *given = &f->given->stacks[k];
    stack_spec *trial = &f->trial.stacks[k];
    for (int part = 0; part <= EXPOSURE_PART; part++) {
        quantity allowed = part < AXES ? given->place[part] : given->exposure_range;
        if (part < AXES)
            f->places[k].axis[part] = allowed.min;
        if (allowed.min == allowed.max)
            continue;
        if (f->fitted_count == 0 || f->fitted[f->fitted_count - 1] != k) {
            if (f->fitted_count == MAX_FITTED_STACKS)
                return FAIL(error, too_much_to_fit, "charges", EXACT(MAX_CALIBRATED_STACKS),
                            EXACT(MAX_FITTED_STACKS));
            f->fitted[f->fitted_count++] = k;
        }
        f->unknowns[f->unknown_count++] = (unknown){k, part, allowed, {allowed.min, allowed.max}};
        /* A limit that the fit keeps to only within rounding must not rule out the saved spec. */
        trial->distance = (span){NAN, NAN};
        trial->exposure_range = quantity_fixed(0);
    }
    return TNT_OK;
}

tnt_status tnt_fit_init(fit *f, const tnt_spec *spec, tnt_message *error)
{
    if (spec->stack_count > MAX_CALIBRATED_STACKS)
        return FAIL(error, too_much_to_fit, "charges", EXACT(MAX_CALIBRATED_STACKS),
                    EXACT(MAX_FITTED_STACKS));
    f->given = spec;
    f->trial = *spec;
    f->trial.held = 0;
    f->trial.stacks = malloc(spec->stack_count * sizeof *spec->stacks);
    f->random = gsl_rng_alloc(gsl_rng_taus2);
    if (!f->trial.stacks || !f->random)
        return OUT_OF_MEMORY(error);
    memcpy(f->trial.stacks, spec->stacks, spec->stack_count * sizeof *spec->stacks);
    for (size_t k = 0; k < spec->stack_count; k++)
        TRY(add_unknowns(f, k, error));
    if (f->unknown_count == 0)
        return FAIL(error, nothing_to_fit, "charges", NULL);
    TRY(tnt_cannon_init(&f->gun, &f->trial, error));
    if (!spec_has_terrain(spec))
        return TNT_OK;
    TRY(tnt_firing_init(&f->firing, &f->gun, 0, error));
    tnt_crater_law_init(&f->craters, &f->gun, &f->firing.world.rules);
    return TNT_OK;
}

void tnt_fit_release(fit *f)
{
    for (size_t i = 0; i < f->shot_count; i++)
        free(f->shots[i].counts);
    tnt_firing_release(&f->firing);
    tnt_cannon_release(&f->gun);
    gsl_rng_free(f->random);
    free(f->trial.stacks);
}

bool tnt_fit_goes_on(fit *f, double work_limit)
{
    /* A stage with a limit of its own counts from 0 again. */
    if (f->progress && !f->is_stopped && fabs(f->work - f->reported_work) >= STEPS_PER_REPORT) {
        tnt_progress now = {(uint64_t)f->work, (uint64_t)work_limit, f->least_miss};
        f->reported_work = f->work;
        f->is_stopped = !f->progress(&now, f->progress_context);
    }
    return !f->is_stopped && f->work < work_limit;
}

void tnt_fit_apply(fit *f, const double *values)
{
    for (size_t j = 0; j < f->unknown_count; j++) {
        const unknown *u = &f->unknowns[j];
        stack_spec *stack = &f->trial.stacks[u->stack];
        if (u->part == EXPOSURE_PART) {
            stack->exposure = values[j];
        } else {
            stack->place[u->part] = quantity_fixed(values[j]);
            f->places[u->stack].axis[u->part] = values[j];
        }
    }
    for (size_t k = 0; k < f->trial.stack_count; k++)
        f->pushes[k] = tnt_cannon_push(&f->gun, k, f->places[k]);
    if (spec_has_terrain(&f->trial))
        tnt_firing_decide_holding(&f->firing);
}

vec3 tnt_fit_launch(const fit *f, const fired_shot *shot)
{
    vec3 velocity = f->trial.velocity;
    for (size_t k = 0; k < f->trial.stack_count; k++)
        velocity = vec3_add_scaled(velocity, shot->counts[k], f->pushes[k]);
    return velocity;
}

static vec3 play(fit *f, int ticks)
{
    world *w = &f->firing.world;
    w->steps = 0;
    if (f->flies == BY_REPLAY)
        while (w->tick < ticks && w->watched->count > 0)
            tnt_world_tick(w);
    else
        tnt_play_quickly(w, &f->craters, &f->gun.law, ticks);
    f->work += (double)w->steps;
    return w->watched->position;
}

bool tnt_fit_has_closed_form(const fit *f)
{
    return (f->flies == BY_FORMULA || f->flies == BY_ROUGH_FORMULA) && spec_has_terrain(&f->trial);
}

static bool land_by_formula(fit *f, const fired_shot *shot, vec3 velocity, vec3 *end)
{
    double reach = 0;
    double height = 0;
    if (!tnt_crater_find(&f->craters, &shot->level, velocity.y, (int)shot->shown.ticks, &reach,
                         &height))
        return false;
    f->work += STEPS_PER_FORMULA;
    *end = vec3_add_scaled(f->craters.start, reach, velocity);
    end->y = height;
    return true;
}

vec3 tnt_fit_coast(fit *f, const fired_shot *shot, vec3 velocity)
{
    int ticks = (int)shot->shown.ticks;
    vec3 end;
    if (tnt_fit_has_closed_form(f) && land_by_formula(f, shot, velocity, &end))
        return vec3_add(end, shot->correction);
    tnt_world_clear(&f->firing.world);
    tnt_firing_add_projectile(&f->firing, (motion){spec_start(&f->trial), velocity}, ticks);
    return play(f, ticks);
}

static vec3 replay(fit *f, const fired_shot *shot)
{
    int ticks = (int)shot->shown.ticks;
    tnt_firing_load(&f->firing, &(design){shot->counts, f->places, ticks, NULL});
    return play(f, ticks);
}

vec3 tnt_fit_landing(fit *f, const fired_shot *shot)
{
    /* Charges that are not held push each other before they explode. Among blocks, where the
     * formula is only a first guess, that is left to the corrections. */
    if (tnt_fit_has_closed_form(f) && (f->firing.holds_all || has_blocks(&f->trial.blocks)))
        return tnt_fit_coast(f, shot, tnt_fit_launch(f, shot));
    if (spec_has_terrain(&f->trial))
        return replay(f, shot);
    f->work += STEPS_PER_FORMULA;
    motion launch = {spec_start(&f->trial), tnt_fit_launch(f, shot)};
    return tnt_flight_after(&f->gun.law, launch, (int)shot->shown.ticks).position;
}

bool tnt_fit_replay_agrees(fit *f)
{
    for (size_t i = 0; i < f->shot_count && tnt_fit_has_closed_form(f); i++) {
        vec3 landing = tnt_fit_landing(f, &f->shots[i]);
        if (vec3_length(vec3_sub(landing, replay(f, &f->shots[i]))) > 0.01)
            return false;
    }
    return true;
}

double tnt_fit_correct(fit *f, fired_shot *shot)
{
    vec3 landing = replay(f, shot);
    vec3 guess = landing;
    land_by_formula(f, shot, tnt_fit_launch(f, shot), &guess);
    shot->correction = vec3_sub(landing, guess);
    return vec3_length(shot_residual(shot, landing));
}

mat3 tnt_fit_flight_slope(fit *f, const fired_shot *shot, double blur)
{
    const double nudge = 1e-6;
    int ticks = (int)shot->shown.ticks;
    double reach = tnt_flight_terms(&f->gun.law, ticks).reach;
    mat3 slope = {{vec3_of(reach, 0, 0), vec3_of(0, reach, 0), vec3_of(0, 0, reach)}};
    for (int j = 0; j < AXES && spec_has_terrain(&f->trial); j++) {
        double step = j == AXIS_Y ? greater(blur, nudge) : nudge;
        vec3 more = tnt_fit_launch(f, shot);
        vec3 less = more;
        more.axis[j] += step;
        less.axis[j] -= step;
        vec3 ahead = tnt_fit_coast(f, shot, more);
        vec3 moved = vec3_sub(ahead, tnt_fit_coast(f, shot, less));
        for (int i = 0; i < AXES; i++)
            slope.row[i].axis[j] = moved.axis[i] / (2 * step);
    }
    if (!shot_has_height(shot))
        slope.row[AXIS_Y] = VEC3_ZERO;
    return slope;
}

vec3 tnt_fit_push_slope(const fit *f, const unknown *u)
{
    vec3 offset = fit_offset(f, u->stack);
    if (u->part == EXPOSURE_PART)
        return tnt_push(offset, f->gun.physics.eye_height);
    mat3 slope = tnt_push_jacobian(offset, f->gun.physics.eye_height);
    vec3 move = VEC3_ZERO;
    move.axis[u->part] = fit_place_sign(f, u->stack) * stack_exposure(&f->trial.stacks[u->stack]);
    return mat3_apply(&slope, move);
}

void tnt_fit_slopes(fit *f, const fired_shot *shot, double blur, vec3 *slopes)
{
    mat3 flight = tnt_fit_flight_slope(f, shot, blur);
    for (size_t j = 0; j < f->unknown_count; j++) {
        const unknown *u = &f->unknowns[j];
        slopes[j] =
            vec3_scale(mat3_apply(&flight, tnt_fit_push_slope(f, u)), shot->counts[u->stack]);
    }
    /* Factoring the rows that these become is the larger cost. */
    f->work += square((double)f->unknown_count) / 2;
}

void tnt_fit_judge(fit *f, estimate *e)
{
    tnt_fit_apply(f, e->values);
    e->cost = 0;
    for (const fired_shot *shot = f->shots; shot < f->shots + f->shot_count; shot++)
        if (!shot->shown.is_outlier)
            e->cost += square(vec3_length(shot_residual(shot, tnt_fit_landing(f, shot))));
    f->least_miss = lesser(f->least_miss, sqrt(e->cost / (double)f->shot_count));
}

bool tnt_fit_same_setting(const fit *f, const fired_shot *a, const fired_shot *b)
{
    for (size_t k = 0; k < f->given->stack_count; k++)
        if (a->counts[k] != b->counts[k])
            return false;
    return a->shown.ticks == b->shown.ticks;
}

int tnt_fit_coordinates(const fit *f, const fired_shot *shot)
{
    double height = shot->shown.observed[AXIS_Y];
    bool is_on_level =
        height == f->trial.ground || (spec_has_terrain(&f->trial) && height == shot->level.height);
    return shot_has_height(shot) && !is_on_level ? AXES : 2;
}

/* A stack shows itself only by its push, and in open air without heights by two parts of that. */
int tnt_fit_spare(const fit *f)
{
    int spare = 0;
    int seen = spec_has_terrain(&f->trial) ? AXES : 2;
    for (const fired_shot *shot = f->shots; shot < f->shots + f->shot_count; shot++) {
        if (shot->shown.is_outlier)
            continue;
        spare += tnt_fit_coordinates(f, shot);
        seen = shot_has_height(shot) ? AXES : seen;
    }
    int earlier = 0;
    for (size_t j = 0; j < f->unknown_count; j++) {
        earlier = j > 0 && f->unknowns[j].stack == f->unknowns[j - 1].stack ? earlier + 1 : 0;
        spare -= earlier < seen;
    }
    return spare;
}

bool tnt_fit_rounding_explains(const fit *f, double cost)
{
    int spare = tnt_fit_spare(f);
    return spare <= 0 || gsl_cdf_chisq_Q(cost / square(f->least_noise), spare) > 0.02;
}
