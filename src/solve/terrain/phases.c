/* Which phases the proposer searches, in what order, and how hard. */
#include "solve/terrain/stages.h"

#include "shot/changes.h"

#include <stdlib.h>

enum { MOST_SINGLE_ARCS = 256, ROW_SHARE = 80, LEAST_ROW_STEPS = 2000000 };

/* The game drops a slide's last tiny moves, which the formulas keep: at most this many blocks. */
#define SLIDE_ERROR 2e-3
/* Old releases round the push, and a stack may stand a hair off the ground. */
#define RELATIVE_ERROR 4e-7
/* A pearl is aimed this far short of a face, so that it strikes in the next tick. */
#define CLEARANCE 1e-4

/* A row of phases that each differ little from the next. Taken in order, each would beat the last
 * by a hair. Taken coarse to fine, a few set the bound that drops the rest. */
typedef struct {
    int count;
    int first_stride; /* 1 for plain order. */
    int stride;
    int turn;
    int best_turn; /* The last to give a new first place, or -1. */
    rank_key best;
    uint64_t began;
} phase_row;

static rank_key first_place(const proposer *o)
{
    const ranking *best = &o->replayer->search->shortlist.best;
    return best->count > 0 ? best->entries[0].key : (rank_key){.missed = true, .miss = INFINITY};
}

static phase_row begin_row(const proposer *o, int count, bool is_in_order)
{
    int stride = 1;
    while (!is_in_order && stride < count)
        stride *= 2;
    return (phase_row){
        count, stride, stride, -stride, -1, first_place(o), o->replayer->search->budget.used};
}

/* Once a row has had its share of the work, it hurries, and then keeps to the best phase's
 * neighbours. But while the formulas may yet find the first hit, no phase is left out. */
static haste haste_at(const proposer *o, const phase_row *row)
{
    const search *judged = o->replayer->search;
    uint64_t share = LEAST_ROW_STEPS + judged->budget.limit / ROW_SHARE;
    uint64_t spent = judged->budget.used - row->began;
    bool seeks_first_hit = o->hits_only && !shortlist_has_hit(&judged->shortlist) &&
                           (o->trust >= 0 || !o->is_discrete);
    if (spent < share || (o->formulas_hold && (seeks_first_hit || !o->has_choice_of_places)))
        return UNHURRIED;
    bool is_near_best = row->best_turn >= 0 && abs(row->turn - row->best_turn) <= 2 * row->stride;
    return is_near_best || seeks_first_hit || spent < 2 * share ? HURRIED : PASSING_OVER;
}

static bool next_turn(proposer *o, phase_row *row)
{
    rank_key best = first_place(o);
    if (tnt_rank_order(&best, &row->best) < 0)
        row->best_turn = row->turn;
    row->best = best;
    row->turn += row->stride == row->first_stride ? row->stride : 2 * row->stride;
    if (row->turn >= row->count) {
        row->stride /= 2;
        row->turn = row->stride;
    }
    o->haste = row->stride > 0 ? haste_at(o, row) : UNHURRIED;
    return row->stride > 0;
}

/* The best flights may all meet one wall, which a longer or a shorter one would clear. */
static tnt_status propose_each_arc(proposer *o, phase stage, tnt_message *error)
{
    const arc_table *all = &o->in_air;
    size_t gap = 1 + all->count / MOST_SINGLE_ARCS;
    phase_row row = begin_row(o, (int)((all->count + gap - 1) / gap), false);
    while (all->count > 0 && next_turn(o, &row)) {
        size_t i = gap * (size_t)row.turn;
        stage.arcs = &(arc_table){1,
                                  all->ticks + i,
                                  all->reach + i,
                                  all->inverse + i,
                                  all->rise + i,
                                  all->allowed_lift + i,
                                  all->aimed_lift + i};
        TRY(tnt_propose(o, &stage, error));
    }
    return TNT_OK;
}

/* From the top of its band of lifts, a nudge sends a shot on for another tick, or off the ground
 * that it skims. Lowers the top by about a nudge's worth of the push. False if that leaves no band.
 */
static bool keep_off_band_top(arc_table *arcs, double distance)
{
    double top = arcs->aimed_lift[0].hi -
                 TNT_OFFSET_NUDGE / 2 * (1 + distance * arcs->inverse[arcs->count - 1]);
    if (!(top > arcs->aimed_lift[0].lo && top < arcs->aimed_lift[0].hi))
        return false;
    for (size_t arc = 0; arc < arcs->count; arc++) {
        arcs->aimed_lift[arc].hi = top;
        arcs->allowed_lift[arc].hi = top + MISS_RESOLUTION;
    }
    return true;
}

static tnt_status propose_landings(proposer *o, phase stage, double level, tnt_message *error)
{
    const problem *p = o->replayer->search->problem;
    const tnt_spec *spec = p->gun->spec;
    bool strikes = is_thrown(spec->info.projectile);
    stage.arcs = &o->landing;
    if (!strikes) {
        if (!problem_allows_heights(p, (span){level, level}))
            return TNT_OK;
        stage.error += SLIDE_ERROR;
        stage.fixed_miss = outside(level, stage.target.lo.y, stage.target.hi.y);
        stage.target.lo.y = -INFINITY;
        stage.target.hi.y = INFINITY;
    }
    /* Long flights need the fewest charges, and short ones are the quickest and the flattest. */
    const phase usual = stage;
    int last = (int)p->arcs.ticks[p->arcs.count - 1];
    bool short_is_best =
        o->hits_only && (p->minimize == MINIMIZE_APEX || p->minimize == MINIMIZE_TICKS);
    for (phase_row row = begin_row(o, last, short_is_best); next_turn(o, &row);) {
        impact at = {short_is_best ? 1 + row.turn : last - row.turn, level};
        stage = usual;
        if (strikes && at.tick == 1) {
            vec3 start = spec_start(spec);
            if (!problem_allows_heights(p, (span){start.y, start.y}))
                continue;
            stage.fixed_miss = box_distance(o->replayer->search->shortlist.target, start);
            stage.target = box_grown(&stage.target, INFINITY);
        }
        /* The first arc tells whether to list them all. */
        tnt_arcs_landing_in(&o->landing, at, p, &o->aloft, 1);
        if (!tnt_is_worth_proposing(o, &stage))
            continue;
        tnt_arcs_landing_in(&o->landing, at, p, &o->aloft, p->arcs.count);
        TRY(tnt_propose(o, &stage, error));
        if (p->minimize == MINIMIZE_SENSITIVITY && !o->is_discrete && o->hits_only &&
            keep_off_band_top(&o->landing, box_distance(&stage.target, spec_start(spec))))
            TRY(tnt_propose(o, &stage, error));
    }
    return TNT_OK;
}

static double formulas_error(const proposer *o, const box3 *target)
{
    const cannon *gun = o->formulas.gun;
    const arc_table *arcs = &o->replayer->search->problem->arcs;
    vec3 start = spec_start(gun->spec);
    double distance = box_distance(target, start);
    bool keeps_tiny_moves =
        gun->rules.allows_tiny_free_moves || is_thrown(gun->spec->info.projectile);
    if (!o->replayer->firing.holds_all || gun->rules.float_distances || !keeps_tiny_moves)
        return SLIDE_ERROR + RELATIVE_ERROR * distance;
    /* The game rounds each charge's place and each move to the world's coordinates. */
    return 2e-16 * vec3_length(start) * (distance + arcs->ticks[arcs->count - 1]);
}

/* `top` is the height of a block's top at the target, or NAN. */
static tnt_status propose_flights(proposer *o, box3 target, double top, tnt_message *error)
{
    const tnt_spec *spec = o->formulas.gun->spec;
    phase stage = {&o->in_air, target, formulas_error(o, &target), 0};
    if (!ends_on_impact(spec) || !o->formulas_hold)
        TRY(tnt_propose(o, &stage, error));
    if (isfinite(top) && top != spec->ground)
        TRY(propose_landings(o, stage, top, error));
    if (isfinite(spec->ground))
        TRY(propose_landings(o, stage, spec->ground, error));
    if (is_thrown(spec->info.projectile) && has_blocks(&spec->blocks))
        return propose_landings(o, stage, NAN, error);
    return ends_on_impact(spec) || o->formulas_hold ? TNT_OK : propose_each_arc(o, stage, error);
}

/* A wall takes away only the speed across it, so TNT or sand may be aimed anywhere behind it. A
 * pearl has to come just short of it. */
static box3 target_at_face(const tnt_spec *spec, box3 target, int axis, double face)
{
    double outwards = axis == AXIS_Y || spec->info.position[axis] > face ? 1 : -1;
    double near = face + outwards * CLEARANCE;
    double far = is_thrown(spec->info.projectile) ? near : -outwards * INFINITY;
    target.lo.axis[axis] = lesser(near, far);
    target.hi.axis[axis] = greater(near, far);
    return target;
}

static tnt_status propose_every_phase(proposer *o, tnt_message *error)
{
    const tnt_spec *spec = o->formulas.gun->spec;
    const shortlist *judged = &o->replayer->search->shortlist;
    vec3 faces = tnt_surfaces_near(spec, judged->target, judged->tolerance);
    TRY(propose_flights(o, *judged->target, faces.y, error));
    for (int axis = 0; axis < AXES && o->hits_only; axis++)
        if (isfinite(faces.axis[axis]) && (axis != AXIS_Y || is_thrown(spec->info.projectile)))
            TRY(propose_flights(o, target_at_face(spec, *judged->target, axis, faces.axis[axis]),
                                faces.y, error));
    return TNT_OK;
}

/* With free offsets, nearly any tick of landing can be made to hit by enough changes. So all phases
 * try their small sets before any tries a larger. */
static tnt_status propose_fewest_changes(proposer *o, tnt_message *error)
{
    const search *judged = o->replayer->search;
    double most = lesser((double)most_changes(o->formulas.gun->spec), o->formulas.most_changes);
    for (int changes = 0; changes <= most; changes++) {
        prospect hope = {.change_cost = changes * CHANGE_COST};
        bool is_last = judged->budget.stopped;
        if (tnt_shortlist_cutoff(&judged->shortlist, &hope).miss < 0)
            break;
        o->change_costs = (span){hope.change_cost, hope.change_cost + CHANGE_COST - 1};
        TRY(propose_every_phase(o, error));
        /* That round has left unsettled all that the later ones could hold. */
        if (is_last)
            break;
    }
    return TNT_OK;
}

tnt_status tnt_proposer_run(proposer *o, bool hits_only, tnt_message *error)
{
    o->hits_only = hits_only;
    o->trust = hits_only ? 0 : o->trust;
    o->change_costs = (span){0, INFINITY};
    return hits_only && !o->is_discrete && o->formulas.minimize == MINIMIZE_CHANGES
               ? propose_fewest_changes(o, error)
               : propose_every_phase(o, error);
}
