#include "solve/terrain/terrain.h"
#include "solve/terrain/stages.h"

#include <stdlib.h>

#define FEW_ENOUGH_TO_TRY 1e6
/* What a design of the count tree costs on average, with those that its bounds drop. */
#define STEPS_PER_TREE_DESIGN 4
/* Otherwise the formulas are likely to be quicker, and their hit to cut the tree short. */
#define STEPS_PER_OTHER_DESIGN 4000

struct terrain {
    replayer replayer;
    proposer proposer;
    population population;
};

static tnt_status check_replays(const problem *p, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    for (size_t k = 0; k < p->stack_count; k++)
        if (stack_is_continuous(&spec->stacks[k]) && !(spec->held & VARY_OFFSET) &&
            has_blocks(&spec->blocks) && isnan(spec->stacks[k].exposure))
            return FAIL(error, exposure_needed, place_path(spec, k).text, NULL);
    return tnt_check_replay_size((double)p->stack_count + 1, 0, p->arcs.ticks[p->arcs.count - 1],
                                 "ticks", error);
}

static bool suits_count_tree(const problem *p)
{
    return p->stack_count <= MOST_TREE_STACKS;
}

static tnt_status prepare_nudges(replayer *r, const cannon *gun, tnt_message *error)
{
    size_t arcs = r->search->problem->arcs.count;
    TRY(tnt_firing_init(&r->nudged, gun, 0, error));
    r->nudged.holds_all = true;
    r->landings = calloc(arcs, sizeof *r->landings);
    r->squares = calloc(arcs, sizeof *r->squares);
    return r->landings && r->squares ? TNT_OK : OUT_OF_MEMORY(error);
}

tnt_status tnt_terrain_create(search *judged, const cannon *gun, const tnt_options *options,
                              terrain **made, tnt_message *error)
{
    terrain *t = *made = calloc(1, sizeof **made);
    if (!t)
        return OUT_OF_MEMORY(error);
    t->replayer.search = judged;
    TRY(check_replays(judged->problem, error));
    TRY(tnt_firing_init(&t->replayer.firing, gun, 0, error));
    if (suits_count_tree(judged->problem))
        TRY(tnt_firing_init(&t->replayer.blasts, gun, 0, error));
    TRY(tnt_design_init(&t->replayer.plan, gun->spec->stack_count, error));
    if (judged->problem->minimize == MINIMIZE_SENSITIVITY)
        TRY(prepare_nudges(&t->replayer, gun, error));
    TRY(tnt_population_init(&t->population, gun->spec->stack_count, error));
    return tnt_proposer_init(&t->proposer, &t->replayer, options, error);
}

void tnt_terrain_free(terrain *t)
{
    if (!t)
        return;
    tnt_firing_release(&t->replayer.firing);
    tnt_firing_release(&t->replayer.blasts);
    tnt_firing_release(&t->replayer.nudged);
    free(t->replayer.landings);
    free(t->replayer.squares);
    tnt_design_release(&t->replayer.plan);
    tnt_proposer_release(&t->proposer);
    tnt_population_release(&t->population);
    free(t);
}

firing *tnt_terrain_firing(terrain *t)
{
    return &t->replayer.firing;
}

static double count_designs(const terrain *t)
{
    const search *s = t->replayer.search;
    const problem *p = s->problem;
    double most = shortlist_has_hit(&s->shortlist) && p->minimize == MINIMIZE_CHARGES
                      ? s->shortlist.best.entries[0].key.total
                      : p->max_total;
    double designs = 0;
    for (const stack_group *next = p->groups; next < p->groups + p->group_count; next++) {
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

/* The tree is at its best with one choice of places, and totals that cut it short. */
static bool has_plain_tree(const terrain *t)
{
    return !t->proposer.has_choice_of_places &&
           t->replayer.search->problem->minimize != MINIMIZE_CHANGES;
}

/* Continuous places that the formulas can follow are better found by those. */
static bool suits_samples(const terrain *t)
{
    const problem *p = t->replayer.search->problem;
    return t->proposer.has_choice_of_places && suits_count_tree(p) &&
           p->minimize != MINIMIZE_CHANGES && (t->proposer.is_discrete || t->proposer.trust < 0);
}

/* Without bounds, only trying every design proves anything. */
static void search_by_trial(terrain *t, bool hits_only)
{
    search *s = t->replayer.search;
    budget *b = &s->budget;
    tnt_search_begin_pass(s, b->used + b->limit / 8);
    tnt_replayer_climb(&t->replayer);
    bool can_try_all = t->proposer.is_discrete && count_designs(t) <= FEW_ENOUGH_TO_TRY;
    if (!can_try_all && !t->proposer.formulas_hold && isinf(s->problem->most_changes)) {
        if (suits_samples(t)) {
            tnt_search_begin_pass(s, b->used + b->limit / 48);
            tnt_count_tree_sample(&t->replayer);
        }
        tnt_search_begin_pass(s, b->used + b->limit / 8);
        tnt_evolve(&t->population, &t->replayer);
    }
    if (t->proposer.is_discrete) {
        tnt_search_begin_pass(s, can_try_all ? b->limit
                                             : b->used + b->limit / (has_plain_tree(t) ? 16 : 128));
        if (suits_count_tree(s->problem))
            tnt_count_tree_search(&t->replayer, hits_only);
        else
            tnt_replayer_try_all(&t->replayer);
    }
    if (!t->proposer.is_discrete || t->replayer.skipped_some)
        tnt_leave_unsettled(&s->shortlist, &(prospect){0}, 0);
}

/* Where the formulas prove nothing and the whole tree is in reach, they have nothing to add. */
static bool settle_by_count_tree(terrain *t, bool hits_only)
{
    search *s = t->replayer.search;
    budget *b = &s->budget;
    if (t->proposer.formulas_hold || !t->proposer.is_discrete || !suits_count_tree(s->problem) ||
        count_designs(t) * (has_plain_tree(t) ? STEPS_PER_TREE_DESIGN : STEPS_PER_OTHER_DESIGN) >
            (double)b->limit)
        return false;
    tnt_search_begin_pass(s, b->limit - b->limit / 4);
    tnt_count_tree_search(&t->replayer, hits_only);
    if (t->replayer.skipped_some)
        tnt_leave_unsettled(&s->shortlist, &(prospect){0}, 0);
    return !b->stopped || b->cancelled;
}

static bool may_hold_hit(const shortlist *list)
{
    return shortlist_has_hit(list) || (list->has_unsettled && !list->unsettled.key.missed);
}

tnt_status tnt_terrain_search(terrain *t, const box3 *target, bool hits_only, tnt_message *error)
{
    search *s = t->replayer.search;
    budget *b = &s->budget;
    proposer *o = &t->proposer;
    t->replayer.skipped_some = false;
    tnt_search_begin(s, target);
    if (settle_by_count_tree(t, hits_only))
        return TNT_OK;
    tnt_search_begin_pass(s, b->used + b->limit / (b->used ? 8 : 2));
    if (!o->formulas_hold && s->problem->minimize == MINIMIZE_CHANGES)
        tnt_replayer_try_as_built(&t->replayer);
    /* The nearest miss of one phase is slow to find, and is wasted if another phase hits. */
    TRY(tnt_proposer_run(o, true, error));
    bool none_can_hit =
        o->formulas_hold && !t->replayer.skipped_some && !may_hold_hit(&s->shortlist);
    if (!hits_only && !shortlist_has_hit(&s->shortlist)) {
        tnt_search_begin_pass(s, b->used + b->limit / (o->formulas_hold ? 2 : 8));
        TRY(tnt_proposer_run(o, false, error));
    }
    /* The formulas do not know a sensitivity on the ground, nor the very edge of the tolerance. */
    bool figure_is_open = shortlist_has_hit(&s->shortlist) && has_figure(s->problem->minimize) &&
                          (s->problem->minimize == MINIMIZE_SENSITIVITY || !o->is_discrete);
    bool is_bounded = o->formulas_hold && !t->replayer.skipped_some && !figure_is_open;
    bool is_settled = tnt_shortlist_is_proven(&s->shortlist) || (hits_only && none_can_hit);
    if (!is_bounded || (o->is_discrete && !is_settled))
        search_by_trial(t, hits_only);
    if (none_can_hit && !shortlist_has_hit(&s->shortlist) && may_hold_hit(&s->shortlist)) {
        s->shortlist.has_unsettled = false;
        tnt_leave_unsettled(&s->shortlist, &(prospect){0},
                            s->shortlist.tolerance + MISS_RESOLUTION);
    }
    return TNT_OK;
}
