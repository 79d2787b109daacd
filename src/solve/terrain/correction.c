#include "solve/terrain/stages.h"

enum { MOST_ROUNDS = 24 };
#define LIFTS_PER_BAND 8
#define MARGIN_GROWTH 6

/* In blocks per tick: how far a correction may draw back from the limits on its lift. */
#define FIRST_MARGIN 1e-8
#define LAST_MARGIN 1e-4

typedef struct {
    replayer *replayer;
    const problem *formulas;
    const phase *stage;
    design *plan;
    size_t arc;
    vec3 defect; /* The replay's landing minus the formulas'. */
    double margin;
    double share; /* If above 0, the one lift to aim at: this far up the arc's span of them. */
} correction;

/* A stack is free on its continuous components alone. */
static void movable_places(const problem *p, const design *plan, size_t k, span places[AXES])
{
    for (int axis = 0; axis < AXES; axis++) {
        double at = plan->places[k].axis[axis];
        bool is_kept = p->minimize == MINIMIZE_CHANGES && at == p->gun->now.places[k].axis[axis];
        places[axis] = quantity_is_continuous(&p->stacks[k].place[axis]) && !is_kept
                           ? p->stacks[k].places[axis]
                           : (span){at, at};
    }
}

static push_system movable_stacks(search *s, const design *plan)
{
    const problem *p = s->problem;
    const tnt_spec *spec = p->gun->spec;
    push_system system = {.movers = s->movers, .eye = p->gun->physics.eye_height};
    for (size_t k = 0; k < p->stack_count && system.mover_count < MAX_SEARCHED_STACKS; k++) {
        span places[AXES];
        movable_places(p, plan, k, places);
        if (plan->counts[k] > 0 && !places_are_one(places))
            s->movers[system.mover_count++] =
                (mover){.stack = k,
                        .offsets = tnt_places_cell(p, k, places),
                        .weight = plan->counts[k] * stack_exposure(&spec->stacks[k]),
                        .offset = tnt_place_to_offset(spec, &spec->stacks[k], plan->places[k])};
    }
    return system;
}

static vec3 defect_of(const correction *c, motion launch, vec3 landing)
{
    const box3 *target = c->replayer->search->shortlist.target;
    const box3 *aimed = &c->stage->target;
    vec3 defect = vec3_sub(landing, arc_landing(c->stage->arcs, c->arc, launch));
    for (int axis = 0; axis < AXES; axis++)
        if (aimed->lo.axis[axis] < target->lo.axis[axis] ||
            aimed->hi.axis[axis] > target->hi.axis[axis])
            defect.axis[axis] = 0;
    return defect;
}

/* A flight that grazes a ceiling or the ground by the formulas may touch it in the game. */
static bool draws_back(correction *c, double lift)
{
    span limits = c->stage->arcs->aimed_lift[c->arc];
    if (c->margin >= LAST_MARGIN || lesser(lift - limits.lo, limits.hi - lift) > LAST_MARGIN)
        return false;
    c->margin = greater(c->margin * MARGIN_GROWTH, FIRST_MARGIN);
    return true;
}

static void aim_again(const correction *c, push_system *system, motion launch)
{
    search *s = c->replayer->search;
    box3 target = box_moved(&c->stage->target, vec3_scale(c->defect, -1));
    aim at = tnt_aim_at(c->formulas, &target);
    goal *g = &system->goal;
    *g = goal_of(c->formulas, &at, vec3_sub(launch.velocity, tnt_system_push(system)), c->arc);
    double margin = lesser(c->margin, span_width(g->aimed_lift) / 2);
    g->aimed_lift = (span){g->aimed_lift.lo + margin, g->aimed_lift.hi - margin};
    if (c->share > 0)
        g->aimed_lift.lo = g->aimed_lift.hi =
            g->aimed_lift.lo + c->share * span_width(g->aimed_lift);
    tnt_refine_offsets(s->refiner, system, INFINITY);
    search_spend(s, system->steps);
    for (const mover *m = system->movers; m < system->movers + system->mover_count; m++) {
        span places[AXES];
        movable_places(s->problem, c->plan, m->stack, places);
        c->plan->places[m->stack] = tnt_places_snap(s->problem, m->stack, places, m->offset);
    }
}

double tnt_correct(replayer *r, const problem *formulas, const phase *stage, const design *plan)
{
    correction c = {r, formulas, stage, &r->plan, .arc = tnt_arcs_find(stage->arcs, plan->ticks)};
    double tolerance = r->search->shortlist.tolerance;
    double least = INFINITY;
    tnt_design_copy(c.plan, plan, formulas->stack_count);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        replay_outcome seen = tnt_judge_by_replay(r, c.plan);
        bool gains = seen.miss < 0.9 * least;
        least = lesser(least, seen.miss);
        push_system system = movable_stacks(r->search, c.plan);
        double near_enough = has_figure(formulas->minimize) ? tolerance : MISS_RESOLUTION / 10;
        if (!seen.was_flown || system.mover_count == 0 || seen.miss < near_enough)
            break;

        motion launch = tnt_cannon_launch(formulas->gun, c.plan);
        vec3 defect = defect_of(&c, launch, seen.landing);
        bool strays = isinf(seen.miss) || vec3_length(defect) > stage->error + MISS_RESOLUTION;
        if (!strays || !draws_back(&c, launch.velocity.y)) {
            /* Within the game's rounding, each try is a fresh chance of a hit. */
            bool is_within_rounding = least > tolerance && seen.miss <= tolerance + stage->error;
            if (!gains && !is_within_rounding)
                break;
            c.defect = defect;
        }
        aim_again(&c, &system, launch);
    }
    return least;
}

/* A nudge that moves a landing into another tick makes it jump, for better or worse, and the
 * formulas know nothing of that. */
void tnt_try_other_lifts(replayer *r, const problem *formulas, const phase *stage,
                         const design *plan)
{
    phase same_spot = *stage;
    correction c = {r, formulas, &same_spot, &r->plan,
                    .arc = tnt_arcs_find(stage->arcs, plan->ticks)};
    if (isinf(span_width(stage->arcs->aimed_lift[c.arc])))
        return;
    vec3 landing = arc_landing(stage->arcs, c.arc, tnt_cannon_launch(formulas->gun, plan));
    same_spot.target.lo = vec3_of(landing.x, stage->target.lo.y, landing.z);
    same_spot.target.hi = vec3_of(landing.x, stage->target.hi.y, landing.z);
    for (int i = 0; i < LIFTS_PER_BAND; i++) {
        tnt_design_copy(c.plan, plan, formulas->stack_count);
        push_system system = movable_stacks(r->search, c.plan);
        if (system.mover_count == 0)
            return;
        c.share = (i + 0.5) / LIFTS_PER_BAND;
        aim_again(&c, &system, tnt_cannon_launch(formulas->gun, c.plan));
        tnt_judge_by_replay(r, c.plan);
    }
}
