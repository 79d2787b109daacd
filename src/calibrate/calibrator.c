/* The public face of calibration: checks the shots, runs the fit and reports it. */
#include "calibrate/calibrate.h"
#include "calibrate/stages.h"

#include "shot/uncertainty.h"

#include <gsl/gsl_cdf.h>
#include <stdlib.h>

tnt_status tnt_calibrator_create(const tnt_spec *spec, tnt_calibrator **calibrator,
                                 tnt_message *error)
{
    *calibrator = NULL;
    TRY(tnt_spec_refuse_stages(spec, "calibrate", error));
    *calibrator = calloc(1, sizeof **calibrator);
    if (!*calibrator)
        return OUT_OF_MEMORY(error);
    tnt_status status = spec->mount.is_searched
                            ? FAIL(error, mount_not_searched, NULL, NULL)
                            : tnt_fit_init(&(*calibrator)->problem, spec, error);
    if (status != TNT_OK) {
        tnt_calibrator_free(*calibrator);
        *calibrator = NULL;
    }
    return status;
}

void tnt_calibrator_free(tnt_calibrator *calibrator)
{
    if (calibrator)
        tnt_fit_release(&calibrator->problem);
    free(calibrator);
}

void tnt_calibrator_set_progress(tnt_calibrator *calibrator, tnt_progress_callback progress,
                                 void *context)
{
    calibrator->problem.progress = progress;
    calibrator->problem.progress_context = context;
}

void tnt_calibrator_keep_shots(tnt_calibrator *calibrator, size_t count)
{
    fit *f = &calibrator->problem;
    while (f->shot_count > count)
        free(f->shots[--f->shot_count].counts);
}

static tnt_status check_within(double value, double least, double most, const char *path,
                               tnt_message *error)
{
    if (value >= least && value <= most)
        return TNT_OK;
    return FAIL(error, out_of_range, path, isfinite(value) ? EXACT(value) : WORDS("this"),
                EXACT(least), EXACT(most));
}

tnt_status tnt_calibrator_add_shot(tnt_calibrator *calibrator, const int64_t *counts,
                                   size_t stack_count, int64_t ticks, const double feet[3],
                                   tnt_message *error)
{
    static const char *const AXIS_NAMES[] = {"x", "y", "z"};
    fit *f = &calibrator->problem;
    if (f->shot_count == MAX_SHOTS)
        return FAIL(error, too_many_shots, NULL, BRIEF(MAX_SHOTS));
    if (stack_count != f->given->stack_count)
        return FAIL(error, wrong_stack_count, NULL, EXACT(stack_count),
                    EXACT(f->given->stack_count));
    for (size_t k = 0; k < stack_count; k++)
        TRY(check_within((double)counts[k], 0, MAX_COUNT, f->given->stacks[k].name, error));
    TRY(check_within((double)ticks, 1, MAX_TICKS, "ticks", error));
    for (int axis = 0; axis < AXES; axis++)
        if (axis != AXIS_Y || !isnan(feet[axis]))
            TRY(check_within(feet[axis], -MAX_COORDINATE, MAX_COORDINATE, AXIS_NAMES[axis], error));

    fired_shot shot = {.shown = {.line = (int64_t)f->shot_count + 1, .ticks = ticks},
                       .counts = calloc(MAX_CALIBRATED_STACKS, sizeof *shot.counts)};
    if (!shot.counts)
        return OUT_OF_MEMORY(error);
    for (size_t k = 0; k < stack_count; k++)
        shot.counts[k] = (double)counts[k];
    vec3_store(vec3_load(feet), shot.shown.observed);
    if (spec_has_terrain(f->given))
        shot.level = tnt_crater_level_at(&f->craters, f->given, vec3_load(feet));
    f->shots[f->shot_count++] = shot;
    return TNT_OK;
}

static tnt_status check_shots_suffice(const fit *f, tnt_message *error)
{
    int spare = tnt_fit_spare(f);
    if (spare < 0) {
        double each = f->shot_count > 0 ? tnt_fit_coordinates(f, f->shots) : 2;
        return FAIL(error, too_few_shots, NULL, EXACT(f->shot_count),
                    EXACT((double)f->shot_count + ceil(-spare / each)));
    }
    double tnt = 0;
    double ticks = 0;
    for (size_t k = 0; k < f->given->stack_count; k++) {
        double fired = 0;
        for (size_t i = 0; i < f->shot_count; i++)
            fired += f->shots[i].counts[k];
        for (size_t j = 0; j < f->fitted_count && fired == 0; j++)
            if (f->fitted[j] == k)
                return FAIL(error, stack_never_fired, NULL, f->given->stacks[k].name);
        tnt += fired;
    }
    for (size_t i = 0; i < f->shot_count; i++)
        ticks += (double)f->shots[i].shown.ticks;
    if (!spec_has_terrain(f->given))
        return TNT_OK;
    return tnt_check_replay_size((double)f->given->stack_count, tnt, ticks, NULL, error);
}

/* How far apart two shots of one setting ended, if priming kicks cannot explain it; else 0. */
static double contradiction(const fit *f, const fired_shot *a, const fired_shot *b)
{
    if (!tnt_fit_same_setting(f, a, b))
        return 0;
    vec3 gap = shot_residual(a, vec3_load(b->shown.observed));
    gap.y = isnan(gap.y) ? 0 : gap.y;
    double range = vec3_length(shot_residual(a, spec_start(f->given)));
    return vec3_length(gap) > 3 + range / 20 ? vec3_length(gap) : 0;
}

/* A contradiction that the other shots have settled, or might have, is only a warning. */
static tnt_status check_repeats(const fit *f, warning_list *warnings, tnt_message *error)
{
    for (const fired_shot *b = f->shots; b < f->shots + f->shot_count; b++) {
        for (const fired_shot *a = f->shots; a < b; a++) {
            double gap = contradiction(f, a, b);
            bool is_settled = a->shown.is_outlier || b->shown.is_outlier || f->is_stopped;
            if (gap > 0)
                SAY(is_settled ? tnt_warning_add(warnings) : error, contradictory_shots, NULL,
                    EXACT(a->shown.line), EXACT(b->shown.line), BRIEF(gap));
            if (gap > 0 && !is_settled)
                return TNT_ERR_INPUT;
        }
    }
    return TNT_OK;
}

static tnt_status check_distances(const fit *f, tnt_message *error)
{
    for (size_t k = 0; k < f->fitted_count && !f->is_stopped; k++) {
        span limits = f->given->stacks[f->fitted[k]].distance;
        if (fabs(tnt_fit_excess_distance(f, f->fitted[k])) > 1e-3)
            return FAIL(error, no_allowed_offset, place_path(f->given, f->fitted[k]).text,
                        EXACT(fmax(limits.lo, 0)), EXACT(fmin(limits.hi, BLAST_REACH)));
    }
    return TNT_OK;
}

static void report_shots(tnt_calibrator *c, double cost)
{
    fit *f = &c->problem;
    double kept = 0;
    for (size_t i = 0; i < f->shot_count; i++) {
        tnt_fitted_shot *shown = &f->shots[i].shown;
        vec3 landing = tnt_fit_landing(f, &f->shots[i]);
        vec3_store(landing, shown->predicted);
        vec3_store(vec3_sub(vec3_load(shown->observed), landing), shown->residual);
        shown->miss = vec3_length(shot_residual(&f->shots[i], landing));
        c->shot_list[i] = shown;
        kept += !shown->is_outlier;
        if (shown->is_outlier)
            SAY(tnt_warning_add(&c->warnings), outlier, NULL, EXACT(shown->line),
                BRIEF(shown->miss));
    }
    int spare = tnt_fit_spare(f);
    c->result.rms_miss = sqrt(cost / kept);
    c->result.noise = greater(sqrt(cost / greater(spare, 1)), f->least_noise);
    if (spare == 0)
        SAY(tnt_warning_add(&c->warnings), no_spare_shots, NULL, NULL);
    if (c->result.noise > 1 && !f->is_stopped)
        SAY(tnt_warning_add(&c->warnings), poor_fit, NULL, BRIEF(c->result.rms_miss));
    if (f->work >= FIT_WORK_LIMIT)
        SAY(tnt_warning_add(&c->warnings), fit_cut_short, NULL, NULL);
}

static void report_values(tnt_calibrator *c, const estimate *best)
{
    static const char *const LABELS[][AXES + 1] = {
        {WORDS("offset x"), WORDS("offset y"), WORDS("offset z"), WORDS("exposure")},
        {WORDS("position x"), WORDS("position y"), WORDS("position z"), WORDS("exposure")}};
    const fit *f = &c->problem;
    for (size_t j = 0; j < f->unknown_count; j++) {
        const unknown *u = &f->unknowns[j];
        const stack_spec *stack = &f->given->stacks[u->stack];
        c->paths[j] = u->part == EXPOSURE_PART ? tnt_stack_path(u->stack, "exposure")
                                               : tnt_place_path(f->given, u->stack, u->part);
        c->values[j] = (tnt_fitted_value){stack->name, LABELS[stack->by_position][u->part],
                                          c->paths[j].text, best->values[j], INFINITY};
        c->value_list[j] = &c->values[j];
    }
}

/* A scatter that is judged from few spare numbers may well be larger than it looks. */
static double cautious_noise(const fit *f, double cost)
{
    int spare = tnt_fit_spare(f);
    if (spare <= 0)
        return greater(sqrt(cost), f->least_noise);
    double allowance = gsl_cdf_tdist_Pinv(0.975, spare) / gsl_cdf_ugaussian_Pinv(0.975);
    return greater(allowance * sqrt(cost / spare), f->least_noise);
}

/* The least at which every kept shot is a hit on the place noted for it, however that was rounded,
 * and no less than the shots' last digit. It is rounded up to two digits. */
static double finest_tolerance(fit *f)
{
    double last_digit = f->rounding * sqrt(12);
    double finest = last_digit;
    for (const fired_shot *shot = f->shots; shot < f->shots + f->shot_count; shot++) {
        const tnt_fitted_shot *shown = &shot->shown;
        design plan = {shot->counts, f->places, (int)shown->ticks, NULL};
        box3 place = {vec3_load(shown->observed), vec3_load(shown->observed)};
        if (!shot_has_height(shot)) {
            place.lo.y = -INFINITY;
            place.hi.y = INFINITY;
        }
        double miss = greater(shown->miss, last_digit * sqrt(AXES) / 2);
        if (!shown->is_outlier)
            finest = greater(finest, miss + tnt_landing_uncertainty(&f->gun, &plan, &place));
    }
    double scale = 1;
    while (finest * scale < 10)
        scale *= 10;
    return lesser(ceil(finest * scale) / scale, MAX_COORDINATE);
}

/* Gives the values their errors, and the spec to be saved what aiming needs of them. */
static tnt_status report_errors(tnt_calibrator *c, const estimate *best, tnt_message *error)
{
    fit *f = &c->problem;
    double noise = cautious_noise(f, best->cost);
    TRY(tnt_find_value_errors(f, best, noise, c->values, error));
    /* Scatter that rounding does not explain will be in the next shot too. */
    bool scatters = !tnt_fit_rounding_explains(f, best->cost);
    double scatter = scatters ? sqrt(square(noise) - square(f->least_noise)) : 0;
    TRY(tnt_find_push_errors(f, c->values, scatters ? noise : c->result.noise, c->fits, error));
    for (size_t k = 0; k < f->fitted_count; k++)
        f->trial.stacks[f->fitted[k]].fit = &c->fits[k];
    f->trial.fit_scatter = lesser(scatter, MAX_COORDINATE);
    f->trial.info.is_fitted = true;
    f->trial.info.tolerance = greater(f->given->info.tolerance, finest_tolerance(f));
    return TNT_OK;
}

/* The same shots give the same fit, whatever was fitted before. */
static void start_afresh(tnt_calibrator *c)
{
    fit *f = &c->problem;
    for (size_t i = 0; i < f->shot_count; i++) {
        f->shots[i].shown.is_outlier = false;
        f->shots[i].correction = VEC3_ZERO;
    }
    for (unknown *u = f->unknowns; u < f->unknowns + f->unknown_count; u++)
        u->limits = (span){u->allowed.min, u->allowed.max};
    gsl_rng_set(f->random, 1);
    f->work = f->reported_work = 0;
    f->least_miss = INFINITY;
    f->is_stopped = false;
    f->rounding = tnt_rounding_noise(f);
    f->least_noise = spec_has_terrain(f->given) ? 1 / sqrt(12) : f->rounding;
    c->warnings = c->reading;
    c->result = (tnt_calibration){.spec = &f->trial,
                                  .value_count = f->unknown_count,
                                  .values = c->value_list,
                                  .shot_count = f->shot_count,
                                  .shots = c->shot_list,
                                  .warnings = c->warnings.items};
}

static tnt_status find_best(tnt_calibrator *c, flying flies, estimate *best, tnt_message *error)
{
    fit *f = &c->problem;
    f->flies = flies;
    best->cost = INFINITY;
    start_afresh(c);
    TRY(check_shots_suffice(f, error));
    double least_noise = f->least_noise;
    f->least_noise = flies == BY_ROUGH_FORMULA ? LAND_ROUGHNESS : least_noise;
    TRY(tnt_fit_search(f, SEARCH_THOROUGH, best, error));
    TRY(tnt_leave_out_outliers(f, best, &c->warnings, error));
    f->least_noise = least_noise;
    TRY(tnt_fit_choose_steps(f, best, error));
    tnt_fit_leave_edges(f, best);
    tnt_fit_apply(f, best->values);
    return TNT_OK;
}

static tnt_status search(tnt_calibrator *c, estimate *best, tnt_message *error)
{
    fit *f = &c->problem;
    bool is_uneven = tnt_fit_levels_differ(f);
    TRY(find_best(c, is_uneven ? BY_ROUGH_FORMULA : BY_FORMULA, best, error));
    /* Shots that met no step can be held to a finer standard. */
    if (is_uneven && !f->is_stopped && tnt_fit_replay_agrees(f))
        TRY(find_best(c, BY_FORMULA, best, error));
    if (f->is_stopped || tnt_fit_replay_agrees(f) || tnt_fit_among_blocks(f, best))
        return TNT_OK;
    return find_best(c, BY_QUICK_REPLAY, best, error);
}

/* What is reported of the shots is what a replay of the saved spec gives. */
static void report_replays(tnt_calibrator *c, estimate best)
{
    fit *f = &c->problem;
    flying flew = f->flies;
    f->flies = BY_REPLAY;
    tnt_fit_judge(f, &best);
    report_shots(c, best.cost);
    f->flies = flew;
}

tnt_status tnt_calibrator_fit(tnt_calibrator *calibrator, const tnt_calibration **result,
                              tnt_message *error)
{
    fit *f = &calibrator->problem;
    warning_list *warnings = &calibrator->warnings;
    estimate best = {.cost = INFINITY};
    *result = NULL;
    TRY(search(calibrator, &best, error));
    tnt_fit_judge(f, &best);
    TRY(check_distances(f, error));

    report_replays(calibrator, best);
    report_values(calibrator, &best);
    TRY(report_errors(calibrator, &best, error));
    if (f->is_stopped)
        SAY(tnt_warning_add(warnings), fit_stopped, NULL, NULL);
    else
        tnt_warn_about_values(f, calibrator->values, warnings);
    calibrator->result.cancelled = f->is_stopped;
    TRY(check_repeats(f, warnings, error));
    calibrator->result.warning_count = warnings->count;
    *result = &calibrator->result;
    return TNT_OK;
}
