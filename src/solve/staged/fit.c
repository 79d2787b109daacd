/* Levenberg-Marquardt on the replay, with slopes by finite differences, since no formula follows
 * charges that throw one another about. GSL takes no bounds, so each trial is projected within the
 * limits. */
#include "solve/staged/parts.h"

#include <gsl/gsl_multifit_nlinear.h>
#include <stdlib.h>

enum {
    HEIGHT_ROW = AXES, /* After the miss on each axis comes the breach of the floor or ceiling. */
    RESIDUALS,
    MAX_UNKNOWNS = AXES * MAX_STAGED_STACKS,
    ITERATIONS = 20,
    STEPS_PER_ITERATION = 300,
    STEPS_PER_LEAP = 20,
};

#define EXACT_ENOUGH 1e-8
#define NEAR_ENOUGH 0.1
/* No flight is taken to pass the target in this share of the way there. */
#define APPROACH 0.85
#define NUDGE 1e-7
#define HEIGHT_PENALTY 10.0
/* A fit that only just keeps to the floor and ceiling would as often just break them. */
#define HEIGHT_MARGIN 1e-4

typedef struct {
    size_t stack;
    int axis;
    double spacing; /* Of its values, on average; 0 if it is continuous. */
    bool is_free;   /* In the fit in progress. */
} unknown;

struct staged_fitter {
    gsl_multifit_nlinear_workspace *solver;
    size_t count;
    unknown unknowns[MAX_UNKNOWNS];

    staged_search *search;
    bool takes_any_ticks;        /* T is one more unknown, and need not be whole. */
    double residuals[RESIDUALS]; /* Of the last point. GSL asks for slopes only there. */
    double best_error;
    int best_ticks; /* If so, the tick in which the best comes nearest. */
    vec3 best_places[MAX_STAGED_STACKS];
};

staged_fitter *tnt_staged_fitter_create(const problem *p)
{
    staged_fitter *f = calloc(1, sizeof *f);
    if (!f)
        return NULL;
    for (size_t k = 0; k < p->stack_count; k++)
        for (int axis = 0; axis < AXES; axis++)
            if (place_varies(&p->stacks[k], axis))
                f->unknowns[f->count++] = (unknown){
                    .stack = k, .axis = axis, .spacing = place_spacing(&p->stacks[k], axis)};
    gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
    parameters.scale = gsl_multifit_nlinear_scale_levenberg; /* The unknowns share one unit. */
    /* GSL wants no fewer rows than unknowns. The spare ones are 0. */
    f->solver = gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &parameters,
                                           f->count > RESIDUALS ? f->count : RESIDUALS, f->count);
    if (f->solver)
        return f;
    free(f);
    return NULL;
}

void tnt_staged_fitter_free(staged_fitter *fitter)
{
    if (fitter)
        gsl_multifit_nlinear_free(fitter->solver);
    free(fitter);
}

static double *coordinate(const staged_fitter *f, const unknown *u)
{
    return &f->search->plan.places[u->stack].axis[u->axis];
}

/* The stack's places, with the coordinates that do not move in this fit held. */
static void free_spans(const staged_fitter *f, size_t k, span places[AXES])
{
    for (int axis = 0; axis < AXES; axis++)
        places[axis] = (span){f->best_places[k].axis[axis], f->best_places[k].axis[axis]};
    for (const unknown *u = f->unknowns; u < f->unknowns + f->count; u++)
        if (u->stack == k && u->is_free)
            places[u->axis] = f->search->problem.stacks[k].places[u->axis];
}

static void project(const staged_fitter *f, size_t k)
{
    const problem *p = &f->search->problem;
    const tnt_spec *spec = p->gun->spec;
    vec3 *place = &f->search->plan.places[k];
    span places[AXES];
    free_spans(f, k, places);
    cell offsets = tnt_places_cell(p, k, places);
    if (!tnt_place_keeps_distance(p, k, *place) && !cell_is_empty(&offsets)) {
        vec3 offset =
            tnt_cell_project(&offsets, tnt_place_to_offset(spec, &spec->stacks[k], *place)).offset;
        *place = spec->stacks[k].by_position ? tnt_offset_to_feet(spec, offset) : offset;
    }
    for (int axis = 0; axis < AXES; axis++)
        place->axis[axis] = clamp(place->axis[axis], places[axis].lo, places[axis].hi);
}

/* Sets the plan's places. False if GSL has left the numbers. */
static bool place_stacks(staged_fitter *f, const gsl_vector *x)
{
    staged_search *s = f->search;
    for (size_t j = 0; j < f->count; j++) {
        const unknown *u = &f->unknowns[j];
        span range = s->problem.stacks[u->stack].places[u->axis];
        if (!isfinite(gsl_vector_get(x, j)))
            return false;
        if (u->is_free)
            *coordinate(f, u) = clamp(gsl_vector_get(x, j), range.lo, range.hi);
    }
    for (size_t k = 0; k < s->problem.stack_count; k++)
        project(f, k);
    return true;
}

/* A pearl's last place jumps with the tick in which it strikes, so a fit takes it to fly on. */
static vec3 place_in_tick(const entity *projectile, int tick)
{
    int overrun = projectile->ending == TNT_HIT ? tick - projectile->ending_tick + 1 : 0;
    return vec3_add_scaled(projectile->position, overrun, projectile->velocity);
}

/* Loads the plan, and plays it as far as its last blast or `ticks`. Then the formulas take it on,
 * for less than this share of its way to the target. Returns the ticks that have passed. */
static int launch(staged_search *s, const design *plan, int ticks, double share, span *heights)
{
    world *w = &s->firing.world;
    int last_blast = (int)tnt_design_stages(plan, s->problem.stack_count).hi;
    int tick = 0;
    tnt_firing_load(&s->firing, plan);
    for (; tick < last_blast && tick < ticks; tick++)
        tnt_firing_tick(&s->firing, heights);
    entity *e = w->watched;
    motion from = {e->position, e->velocity};
    motion flight = from;
    double way = share * level_gap(s->search.shortlist.target, e->position);
    int leapt =
        e->count > 0 ? tnt_staged_leap(s, &flight, isinf(share) ? share : way, ticks - tick) : 0;
    w->steps += STEPS_PER_LEAP;
    if (leapt == 0)
        return tick;
    if (isfinite(s->problem.heights.lo) || isfinite(s->problem.heights.hi)) {
        span flown = tnt_flight_heights(&s->problem.gun->law, from, leapt);
        *heights = span_including(span_including(*heights, flown.lo), flown.hi);
    }
    world_leap(w, flight, leapt);
    return tick + leapt;
}

static vec3 fly_to_end(staged_search *s, span *heights)
{
    int ticks = s->plan.ticks;
    for (int tick = launch(s, &s->plan, ticks, INFINITY, heights); tick < ticks; tick++)
        tnt_firing_tick(&s->firing, heights);
    return place_in_tick(s->firing.world.watched, ticks);
}

/* The point of the whole flight that is nearest to the target, and its tick. */
static vec3 fly_past(staged_search *s, span *heights, int *nearest_tick)
{
    const arc_table *arcs = &s->problem.arcs;
    const box3 *target = s->search.shortlist.target;
    design longest = design_at(&s->plan, (int)arcs->ticks[arcs->count - 1]);
    double first = greater(ends_on_impact(s->problem.gun->spec) ? 1 : arcs->ticks[0],
                           tnt_design_stages(&longest, s->problem.stack_count).hi);
    int begun = launch(s, &longest, s->plan.ticks - 1, APPROACH, heights);
    const entity *projectile = s->firing.world.watched;
    span flown = *heights;
    vec3 nearest = projectile->position;
    double least = INFINITY;
    for (int tick = begun + 1; tick <= longest.ticks; tick++) {
        vec3 from = place_in_tick(projectile, tick - 1);
        tnt_firing_tick(&s->firing, &flown);
        if (tick < first)
            continue;
        vec3 move = vec3_sub(place_in_tick(projectile, tick), from);
        double along = vec3_dot(vec3_sub(box_nearest(target, from), from), move);
        double length = vec3_dot(move, move);
        double share = tick > first && along < length ? greater(along, 0) / length : 1;
        vec3 point = length > 0 ? vec3_add_scaled(from, share, move) : from;
        double miss = box_distance(target, point);
        if (miss < least) {
            least = miss;
            nearest = point;
            *nearest_tick = tick;
            *heights = flown;
        } else if (tick > s->plan.ticks) {
            break;
        }
    }
    return nearest;
}

/* Replays the plan. GSL may end on a worse point than it has seen, so the best is kept here. */
static void evaluate(staged_fitter *f, double residuals[RESIDUALS])
{
    staged_search *s = f->search;
    span allowed = s->problem.heights;
    span heights = {INFINITY, -INFINITY};
    int ticks = s->plan.ticks;
    vec3 landing = f->takes_any_ticks ? fly_past(s, &heights, &ticks) : fly_to_end(s, &heights);
    vec3 miss = vec3_sub(landing, box_nearest(s->search.shortlist.target, landing));
    vec3_store(miss, residuals);
    double breach =
        greater(heights.hi + HEIGHT_MARGIN - allowed.hi, 0) +
        (heights.lo == allowed.lo ? 0 : greater(allowed.lo + HEIGHT_MARGIN - heights.lo, 0));
    residuals[HEIGHT_ROW] = HEIGHT_PENALTY * breach;
    double error = sqrt(vec3_dot(miss, miss) + square(residuals[HEIGHT_ROW]));
    for (size_t k = 0; error < f->best_error && k < s->problem.stack_count; k++)
        f->best_places[k] = s->plan.places[k];
    f->best_ticks = error < f->best_error ? ticks : f->best_ticks;
    f->best_error = lesser(f->best_error, error);
    spend_replay(s, 0);
}

static int fit_values(const gsl_vector *x, void *context, gsl_vector *values)
{
    staged_fitter *f = context;
    if (!place_stacks(f, x))
        return GSL_EBADFUNC;
    evaluate(f, f->residuals);
    for (size_t row = 0; row < values->size; row++)
        gsl_vector_set(values, row, row < RESIDUALS ? f->residuals[row] : 0);
    return GSL_SUCCESS;
}

/* An unknown on a limit has a slope only if the fit would take it inside. */
static void fill_column(staged_fitter *f, size_t j, const double at[RESIDUALS], gsl_matrix *slopes)
{
    const unknown *u = &f->unknowns[j];
    span range = f->search->problem.stacks[u->stack].places[u->axis];
    vec3 place = f->search->plan.places[u->stack];
    double value = place.axis[u->axis];
    double nudge = value < (range.lo + range.hi) / 2 ? NUDGE : -NUDGE;
    double nudged[RESIDUALS];
    *coordinate(f, u) += nudge;
    project(f, u->stack);
    evaluate(f, nudged);
    f->search->plan.places[u->stack] = place;
    double gain = 0;
    for (size_t row = 0; row < RESIDUALS; row++)
        gain += square(at[row]) - square(nudged[row]);
    for (size_t row = 0; row < RESIDUALS && (gain > 0 || (value > range.lo && value < range.hi));
         row++)
        gsl_matrix_set(slopes, row, j, (nudged[row] - at[row]) / nudge);
}

static int fit_slopes(const gsl_vector *x, void *context, gsl_matrix *slopes)
{
    staged_fitter *f = context;
    (void)x;
    gsl_matrix_set_zero(slopes);
    for (size_t j = 0; j < f->count; j++)
        if (f->unknowns[j].is_free)
            fill_column(f, j, f->residuals, slopes);
    search_spend(&f->search->search, STEPS_PER_ITERATION + f->count * f->count * f->count);
    /* GSL would raise an error for a Jacobian of rank 0. */
    return gsl_matrix_norm1(slopes) > 1e-100 ? GSL_SUCCESS : GSL_ENOPROG;
}

/* Leaves the plan at the best places that it saw, and returns their error. */
static double descend(staged_fitter *f)
{
    staged_search *s = f->search;
    double values[MAX_UNKNOWNS];
    for (size_t j = 0; j < f->count; j++)
        values[j] = *coordinate(f, &f->unknowns[j]);
    for (size_t k = 0; k < s->problem.stack_count; k++)
        f->best_places[k] = s->plan.places[k];
    f->best_error = INFINITY;
    gsl_vector_view start = gsl_vector_view_array(values, f->count);
    gsl_multifit_nlinear_fdf function = {
        .f = fit_values, .df = fit_slopes, .n = f->solver->f->size, .p = f->count, .params = f};
    int status = gsl_multifit_nlinear_init(&start.vector, &function, f->solver);
    for (int i = 0, slow = 0; status == GSL_SUCCESS && i < ITERATIONS && slow < 2 &&
                              f->best_error > EXACT_ENOUGH && !s->search.budget.stopped;
         i++) {
        double before = f->best_error;
        status = gsl_multifit_nlinear_iterate(f->solver);
        slow = f->best_error < 0.7 * before ? 0 : slow + (f->best_error < 0.95 * before ? 1 : 2);
    }
    for (size_t k = 0; k < s->problem.stack_count; k++)
        s->plan.places[k] = f->best_places[k];
    return f->best_error;
}

/* Returns whether there are any. A coordinate that is as built stays so, since to move it would be
 * one change more. */
static bool free_unknowns(staged_fitter *f)
{
    const staged_search *s = f->search;
    const vec3 *now = s->problem.gun->now.places;
    bool any = false;
    for (unknown *u = f->unknowns; u < f->unknowns + f->count; u++) {
        u->is_free = s->plan.counts[u->stack] > 0 &&
                     !(now && now[u->stack].axis[u->axis] == *coordinate(f, u));
        any |= u->is_free;
    }
    return any;
}

/* The free unknown whose values are furthest apart, or NULL if all are continuous. */
static const unknown *coarsest_unknown(const staged_fitter *f)
{
    const unknown *coarsest = NULL;
    for (const unknown *u = f->unknowns; u < f->unknowns + f->count; u++)
        if (u->is_free && u->spacing > (coarsest ? coarsest->spacing : 0))
            coarsest = u;
    return coarsest;
}

/* Listed and stepped coordinates are fitted as if they were continuous. They then take their
 * nearest values, a stack at a time and the coarsest first, and the others make up for it. */
static void round_places(staged_fitter *f)
{
    const stack_limits *stacks = f->search->problem.stacks;
    for (const unknown *next = coarsest_unknown(f); next; next = coarsest_unknown(f)) {
        bool was_rounded = false;
        bool any_is_free = false;
        for (unknown *u = f->unknowns; u < f->unknowns + f->count; u++) {
            if (u->is_free && u->stack == next->stack && u->spacing > 0) {
                double value = *coordinate(f, u);
                *coordinate(f, u) = tnt_quantity_nearest(&stacks[u->stack].place[u->axis], value);
                was_rounded |= *coordinate(f, u) != value;
                u->is_free = false;
            }
            any_is_free |= u->is_free;
        }
        if (was_rounded && any_is_free)
            descend(f);
    }
}

static double fit_at(staged_fitter *f, double ticks)
{
    staged_search *s = f->search;
    s->plan.ticks = (int)ticks;
    if (!free_unknowns(f))
        return INFINITY;
    descend(f);
    round_places(f);
    double miss = tnt_staged_judge(s);
    s->plan.ticks = (int)ticks;
    return miss;
}

static double descend_at_any_ticks(staged_fitter *f)
{
    f->takes_any_ticks = true;
    double error = descend(f);
    f->takes_any_ticks = false;
    return error;
}

/* Sand that falls past the blocks has no landing to move, so it is first brought onto them. */
static double fit_sand(staged_fitter *f)
{
    const staged_search *s = f->search;
    const arc_table *arcs = &s->problem.arcs;
    if (s->aims_at_blocks && free_unknowns(f))
        descend_at_any_ticks(f);
    return fit_at(f, s->problem.minimize == MINIMIZE_TICKS ? s->plan.ticks
                                                           : arcs->ticks[arcs->count - 1]);
}

/* The flight is first made to pass through the target at any time. Most starts cannot, and cost no
 * more. Those that can are fitted at the allowed T on either side. */
double tnt_staged_fit(staged_search *s)
{
    const problem *p = &s->problem;
    const tnt_spec *spec = p->gun->spec;
    const arc_table *arcs = &p->arcs;
    staged_fitter *f = s->fitter;
    bool strikes = ends_on_impact(spec);
    f->search = s;
    if (strikes && !is_thrown(spec->info.projectile))
        return fit_sand(f);
    if (p->minimize == MINIMIZE_TICKS || p->minimize == MINIMIZE_CHANGES)
        fit_at(f, s->plan.ticks);
    if (!free_unknowns(f))
        return INFINITY;
    double error = descend_at_any_ticks(f);
    if (error > tnt_shortlist_cutoff(&s->search.shortlist, &(prospect){0}).miss + NEAR_ENOUGH)
        return error;
    /* A pearl is fitted in the tick before it strikes, which need not be an allowed T. */
    size_t arc = tnt_arcs_find(arcs, f->best_ticks);
    double later = strikes ? f->best_ticks : arcs->ticks[arc];
    double earlier = strikes ? later - 1 : arc > 0 ? arcs->ticks[arc - 1] : 0;
    double miss = fit_at(f, later);
    if ((miss > EXACT_ENOUGH || strikes) &&
        earlier >= tnt_design_stages(&s->plan, p->stack_count).hi)
        miss = fit_at(f, earlier);
    return miss;
}
