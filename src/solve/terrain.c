#include "solve/terrain.h"

#include "base/words.h"
#include "solve/explain.h"
#include "solve/landing.h"

#include <stdlib.h>

enum {
    SPARE_PROPOSALS = 3,
    PROPOSALS_AMONG_BLOCKS = 12,
    MOST_SINGLE_ARCS = 256,
};

/* The game drops a slide's last tiny moves, which the formulas keep: at most this many blocks. */
#define SLIDE_ERROR 2e-3
/* Old releases round the push, and a stack may stand a hair off the ground. */
#define RELATIVE_ERROR 4e-7
#define FEW_ENOUGH_TO_TRY 1e6

struct terrain {
    referee referee;
    problem formulas; /* Each phase lends it its arcs. */
    search proposer;
    arc_table in_air, aloft, landing;
    bool has_ground; /* That the projectile starts at or above. */
    bool is_discrete;
    bool formulas_hold; /* The charges explode where they are put, and only the ground is in the
                           way. */
};

static bool stacks_fire_alone(const problem *p)
{
    for (size_t i = 0; i < p->salvo_count; i++)
        if (p->salvos[i].stack_count > 1)
            return false;
    return true;
}

static tnt_status check_exposures(terrain *t, const problem *p, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    t->is_discrete = true;
    for (size_t k = 0; k < p->stack_count; k++) {
        if (!stack_is_continuous(&spec->stacks[k]) || (spec->held & VARY_OFFSET))
            continue;
        t->is_discrete = false;
        if (spec->blocks.count > 0 && isnan(spec->stacks[k].exposure))
            return FAIL(error, exposure_needed, place_path(spec, k).text, NULL);
    }
    return tnt_check_replay_size((double)p->stack_count + 1, 0, p->arcs.ticks[p->arcs.count - 1],
                                 "ticks", error);
}

static tnt_status prepare(terrain *t, search *judged, const tnt_options *options,
                          tnt_message *error)
{
    const cannon *gun = judged->problem->gun;
    const tnt_spec *spec = gun->spec;
    const arc_table *allowed = &judged->problem->arcs;
    t->referee.search = judged;
    TRY(check_exposures(t, judged->problem, error));
    TRY(tnt_firing_init(&t->referee.firing, gun, 0, error));
    TRY(tnt_design_init(&t->referee.plan, spec->stack_count, error));
    t->has_ground = isfinite(spec->ground) && spec_start(spec).y >= spec->ground - HEIGHT_SLACK;
    t->formulas_hold = t->has_ground && spec->blocks.count == 0 &&
                       (t->referee.firing.holds_all || stacks_fire_alone(judged->problem));

    tnt_options proposing = *options;
    proposing.top += spec->blocks.count > 0 ? PROPOSALS_AMONG_BLOCKS
                     : t->is_discrete       ? SPARE_PROPOSALS
                                            : 0;
    proposing.progress = NULL;
    TRY(tnt_problem_init(&t->formulas, gun, 0, error));
    t->formulas.most_changes = judged->problem->most_changes;
    TRY(tnt_search_init(&t->proposer, &t->formulas, &proposing, error));

    span heights = {t->has_ground ? greater(spec->floor, spec->ground) : spec->floor,
                    spec->ceiling};
    quantity every_tick = quantity_range(1, allowed->ticks[allowed->count - 1], 1);
    quantity allowed_ticks = {.form = QUANTITY_CHOICES,
                              .min = allowed->ticks[0],
                              .max = every_tick.max,
                              .choices = allowed->ticks,
                              .choice_count = allowed->count};
    t->landing = t->formulas.arcs;
    t->formulas.arcs = (arc_table){0};
    t->formulas.flies_by_arcs = true;
    TRY(tnt_arcs_init(&t->aloft, gun, &every_tick, heights, error));
    return tnt_arcs_init(&t->in_air, gun, &allowed_ticks, heights, error);
}

tnt_status tnt_terrain_create(search *judged, const tnt_options *options, terrain **made,
                              tnt_message *error)
{
    *made = calloc(1, sizeof **made);
    return *made ? prepare(*made, judged, options, error) : OUT_OF_MEMORY(error);
}

void tnt_terrain_free(terrain *t)
{
    if (!t)
        return;
    tnt_firing_release(&t->referee.firing);
    tnt_design_release(&t->referee.plan);
    tnt_search_release(&t->proposer);
    if (t->formulas.flies_by_arcs)
        t->formulas.arcs = t->landing;
    tnt_problem_release(&t->formulas);
    tnt_arcs_release(&t->in_air);
    tnt_arcs_release(&t->aloft);
    free(t);
}

firing *tnt_terrain_firing(terrain *t)
{
    return &t->referee.firing;
}

/* One search by the formulas. */
typedef struct {
    const arc_table *arcs;
    box3 target;        /* Widened by the formulas' error, so that their misses are lower bounds. */
    double height_miss; /* Of a shot that ends on the ground, whatever its push. */
} phase;

static void doubt(terrain *t, const phase *stage, const ranked_design *entry, double miss)
{
    tnt_ranker_doubt_design(&t->referee.search->ranker, entry,
                            sqrt(square(miss) + square(stage->height_miss)));
}

/* Whatever the proposer did not list ranks behind its last; and with continuous offsets, the replay
 * of a proposal need not be the best that its counts and T can do. */
static void record_doubts(terrain *t, const phase *stage)
{
    const ranker *proposed = &t->proposer.ranker;
    if (proposed->count > 0 && (!t->is_discrete || proposed->count == proposed->top)) {
        const ranked_design *entry = &proposed->entries[t->is_discrete ? proposed->count - 1 : 0];
        doubt(t, stage, entry, entry->miss);
    }
    if (proposed->has_doubt)
        doubt(t, stage, &proposed->doubt, proposed->doubt.miss);
    /* Misses are not listed beside a hit, and the hit may be one only by the formulas. */
    if (ranker_has_hit(proposed) && !ranker_has_hit(&t->referee.search->ranker))
        doubt(t, stage, &(ranked_design){.plan = proposed->entries[0].plan},
              nextafter(greater(proposed->tolerance, 0), INFINITY) + MISS_RESOLUTION);
}

/* Records a doubt if the phase has promise, but the work has run out. */
static bool is_worth_searching(terrain *t, const phase *stage)
{
    search *judged = t->referee.search;
    if (stage->arcs->count == 0)
        return false;
    prospect hope = {.ticks = stage->arcs->ticks[0]};
    if (stage->height_miss > tnt_ranker_opening(&judged->ranker, &hope).miss)
        return false;
    if (judged->budget.stopped)
        tnt_ranker_doubt(&judged->ranker, &hope, stage->height_miss);
    return !judged->budget.stopped;
}

static tnt_status propose(terrain *t, const phase *stage, tnt_message *error)
{
    search *judged = t->referee.search;
    search *proposer = &t->proposer;
    if (!is_worth_searching(t, stage))
        return TNT_OK;
    prospect hope = {.ticks = stage->arcs->ticks[0]};
    opening open = tnt_ranker_opening(&judged->ranker, &hope);
    double room = square(judged->ranker.tolerance) - square(stage->height_miss);
    bool has_hit = ranker_has_hit(&judged->ranker);
    t->formulas.arcs = *stage->arcs;
    t->formulas.max_total = open.total;
    proposer->ranker.tolerance = room >= 0 ? sqrt(room) : -1;
    proposer->budget.limit = judged->budget.limit / 16;
    TRY(tnt_search_run(proposer, &stage->target, has_hit, error));
    search_spend(judged, proposer->budget.used + stage->arcs->count);

    for (size_t i = 0; i < proposer->ranker.count; i++) {
        const ranked_design *entry = &proposer->ranker.entries[i];
        hope = prospect_of(entry);
        double miss = sqrt(square(entry->miss) + square(stage->height_miss));
        if (!t->formulas_hold || miss <= tnt_ranker_opening(&judged->ranker, &hope).miss)
            tnt_referee_correct(&t->referee, &entry->plan);
    }
    record_doubts(t, stage);
    return TNT_OK;
}

static double formulas_error(const terrain *t, const box3 *target)
{
    const cannon *gun = t->formulas.gun;
    bool keeps_tiny_moves =
        gun->rules.allows_tiny_free_moves || gun->spec->info.projectile == TNT_ENDER_PEARL;
    bool is_exact = t->referee.firing.holds_all && !gun->rules.float_distances && keeps_tiny_moves;
    return is_exact ? 0
                    : SLIDE_ERROR + RELATIVE_ERROR * box_distance(target, spec_start(gun->spec));
}

static tnt_status propose_landings(terrain *t, const box3 *target, tnt_message *error)
{
    const cannon *gun = t->formulas.gun;
    const tnt_spec *spec = gun->spec;
    const arc_table *allowed = &t->referee.search->problem->arcs;
    phase stage = {&t->landing, box_grown(target, formulas_error(t, target)), 0};
    if (spec->info.projectile == TNT_ENDER_PEARL) {
        /* One that strikes at once has no arc: its thrower arrives where it started. */
        prospect hope = {.ticks = allowed->ticks[0]};
        tnt_ranker_doubt(&t->referee.search->ranker, &hope, box_distance(target, spec_start(spec)));
    } else {
        stage.target = box_grown(&stage.target, SLIDE_ERROR);
        stage.target.lo.y = -INFINITY;
        stage.target.hi.y = INFINITY;
        stage.height_miss = outside(spec->ground, target->lo.y, target->hi.y);
    }
    /* Long flights need the fewest charges, which then bound the rest. */
    for (int tick = (int)allowed->ticks[allowed->count - 1]; tick >= 1; tick--) {
        /* The first arc tells whether to list them all, which may be 100,000. */
        arc_table first = *allowed;
        first.count = tnt_arcs_find(allowed, tick) + 1;
        tnt_arcs_landing_in(&t->landing, tick, gun, &t->aloft, &first);
        if (!is_worth_searching(t, &stage))
            continue;
        tnt_arcs_landing_in(&t->landing, tick, gun, &t->aloft, allowed);
        TRY(propose(t, &stage, error));
    }
    return TNT_OK;
}

/* The best flights may all meet one wall, which a longer or a shorter one would clear. */
static tnt_status propose_each_arc(terrain *t, const box3 *target, tnt_message *error)
{
    const arc_table *all = &t->in_air;
    for (size_t i = 0; i < all->count; i += 1 + all->count / MOST_SINGLE_ARCS) {
        arc_table one = {1,
                         all->ticks + i,
                         all->reach + i,
                         all->inverse + i,
                         all->rise + i,
                         all->allowed_lift + i,
                         all->aimed_lift + i};
        TRY(propose(t, &(phase){&one, *target, 0}, error));
    }
    return TNT_OK;
}

static double count_designs(const terrain *t)
{
    const search *s = t->referee.search;
    const problem *p = s->problem;
    double most = ranker_has_hit(&s->ranker) && p->minimize == MINIMIZE_CHARGES
                      ? s->ranker.entries[0].key.total
                      : p->max_total;
    double designs = 0;
    for (const salvo *next = p->salvos; next < p->salvos + p->salvo_count; next++) {
        double product = 1;
        for (const size_t *k = next->stacks; k < next->stacks + next->member_count; k++) {
            product *= tnt_quantity_size(&p->stacks[*k].count, most);
            for (int axis = 0; axis < AXES; axis++)
                product *= tnt_quantity_size(&p->stacks[*k].place[axis], INFINITY);
        }
        designs += product;
    }
    return designs;
}

/* Without bounds, only trying every design proves anything. */
static void search_by_trial(terrain *t)
{
    search *s = t->referee.search;
    budget *b = &s->budget;
    tnt_search_begin_pass(s, b->used + b->limit / 8);
    tnt_referee_climb(&t->referee);
    if (t->is_discrete) {
        tnt_search_begin_pass(s, count_designs(t) <= FEW_ENOUGH_TO_TRY ? b->limit
                                                                       : b->used + b->limit / 16);
        tnt_referee_try_all(&t->referee);
    }
    if (!t->is_discrete || t->referee.skipped_some)
        tnt_ranker_doubt(&s->ranker, &(prospect){0}, 0);
}

tnt_status tnt_terrain_search(terrain *t, const box3 *target, tnt_message *error)
{
    search *s = t->referee.search;
    const tnt_spec *spec = s->problem->gun->spec;
    t->referee.skipped_some = false;
    tnt_search_begin(s, target);
    tnt_search_begin_pass(s, s->budget.limit / 2);
    if (!t->formulas_hold && s->problem->minimize == MINIMIZE_CHANGES)
        tnt_referee_try_as_built(&t->referee);
    TRY(propose(t, &(phase){&t->in_air, box_grown(target, formulas_error(t, target)), 0}, error));
    if (t->has_ground && spec->floor <= spec->ground)
        TRY(propose_landings(t, target, error));
    bool is_bounded = t->formulas_hold && !t->referee.skipped_some;
    if (is_bounded && (tnt_ranker_is_certain(&s->ranker) || !t->is_discrete))
        return TNT_OK;
    if (!t->formulas_hold)
        TRY(propose_each_arc(t, target, error));
    search_by_trial(t);
    return TNT_OK;
}

/* A target that is out of range in open air is out of range here, and that reason says more. */
tnt_status tnt_terrain_explain(terrain *t, tnt_message *reason, tnt_message *error)
{
    static const char *const RANGE_CODES[] = {"too_few_charges",
                                              "too_few_charges_at_distance",
                                              "out_of_reach",
                                              "wrong_direction",
                                              "charges_too_far",
                                              "no_exposure",
                                              NULL};
    search *s = t->referee.search;
    const ranker *r = &s->ranker;
    TRY(tnt_explain_miss(s, reason, error));
    if (r->count > 0 && tnt_word_index(reason->code, RANGE_CODES) < 0)
        SAY(reason, terrain_in_the_way, s->problem->gun->spec->blocks.count ? "blocks" : "ground",
            BRIEF(r->tolerance), BRIEF(r->entries[0].miss));
    return TNT_OK;
}
