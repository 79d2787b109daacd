#include "answer/loose.h"

#include "replay/volley.h"

#include <stdlib.h>

enum { SEED = 1, ROUNDS = 5 };
#define SHOTS 400

struct loose_trial {
    engine *engine;
    ranker tried; /* By their volleys. */
    bool hits_without_kicks;
    double work; /* Spent on volleys for this target. */
    vec3 landings[SHOTS];
    double scratch[SHOTS];
};

tnt_status tnt_loose_trial_create(engine *e, loose_trial **made, tnt_message *error)
{
    *made = NULL;
    if (!tnt_design_has_loose_tnt(e->problem.gun->spec, NULL))
        return TNT_OK;
    *made = calloc(1, sizeof **made);
    if (!*made)
        return OUT_OF_MEMORY(error);
    (*made)->engine = e;
    return tnt_ranker_init(&(*made)->tried, &e->problem, e->search.ranker.top, error);
}

void tnt_loose_trial_free(loose_trial *t)
{
    if (t)
        tnt_ranker_release(&t->tried);
    free(t);
}

/* `found->miss_95` is NAN if the volley would take too long. */
static tnt_status fire(loose_trial *t, const design *plan, volley_summary *found,
                       tnt_message *error)
{
    const cannon *gun = t->engine->problem.gun;
    *found = (volley_summary){.miss_95 = NAN, .hit_chance = NAN};
    if (tnt_volley_check_size(gun->spec, plan, SHOTS, NULL) != TNT_OK)
        return TNT_OK;
    TRY(tnt_volley_fire(gun, plan, SEED, t->landings, SHOTS, error));
    t->work += SHOTS * tnt_volley_cost(gun->spec, plan);
    *found =
        tnt_volley_summarise(t->landings, SHOTS, &t->tried.target, t->tried.tolerance, t->scratch);
    return TNT_OK;
}

/* Gives the summary of the first proposal. */
static tnt_status try_proposals(loose_trial *t, volley_summary *first, tnt_message *error)
{
    const search *s = &t->engine->search;
    double most_work = t->work + (double)s->budget.limit / (16 * ROUNDS);
    for (size_t i = 0; i < s->ranker.count && t->work <= most_work; i++) {
        const ranked_design *entry = &s->ranker.entries[i];
        volley_summary found;
        TRY(fire(t, &entry->plan, &found, error));
        tnt_ranker_admit_miss(&t->tried, &entry->plan, found.miss_95);
        *first = i == 0 ? found : *first;
    }
    return TNT_OK;
}

/* Aims off by what the kicks add on average, and leaves more room for their spread each round. */
static tnt_status propose_again(loose_trial *t, const volley_summary *last, int round,
                                shot_report *scratch, tnt_message *error)
{
    engine *e = t->engine;
    double tolerance = t->tried.tolerance;
    tnt_engine_report(e, 0, scratch);
    box3 aimed =
        box_moved(&t->tried.target, vec3_sub(vec3_load(scratch->shot.landing), last->mean));
    e->search.ranker.tolerance =
        greater(tolerance - last->radius_95 * round / 2, tolerance / (4 * round));
    tnt_status status = tnt_engine_run(e, &aimed, error);
    e->search.ranker.tolerance = tolerance;
    return status;
}

tnt_status tnt_loose_trial_rerank(loose_trial *t, shot_report *scratch, tnt_message *error)
{
    search *s = &t->engine->search;
    tnt_ranker_reset(&t->tried, &s->ranker.target);
    t->work = 0;
    t->hits_without_kicks = ranker_has_hit(&s->ranker);
    volley_summary first = {.miss_95 = NAN};
    if (t->hits_without_kicks)
        TRY(try_proposals(t, &first, error));
    for (int round = 1; round < ROUNDS && first.miss_95 > t->tried.tolerance; round++) {
        if (s->budget.cancelled || s->ranker.count == 0)
            break;
        TRY(propose_again(t, &first, round, scratch, error));
        TRY(try_proposals(t, &first, error));
    }
    if (t->tried.count > 0) {
        tnt_ranker_reset(&s->ranker, &t->tried.target);
        for (const ranked_design *e = t->tried.entries; e < t->tried.entries + t->tried.count; e++)
            tnt_ranker_admit_miss(&s->ranker, &e->plan, e->miss);
    }
    tnt_ranker_doubt(&s->ranker, &(prospect){0}, 0);
    return TNT_OK;
}

tnt_status tnt_loose_trial_judge(loose_trial *t, const design *plan, tnt_shot *shot,
                                 tnt_message *error)
{
    volley_summary found;
    double uncertainty = isnan(shot->miss_95) ? 0 : shot->miss_95 - shot->miss;
    TRY(fire(t, plan, &found, error));
    shot->miss_95 = found.miss_95 + uncertainty;
    shot->hit_chance = found.hit_chance;
    shot->is_hit = t->hits_without_kicks && shot->miss_95 <= t->tried.tolerance;
    return TNT_OK;
}

bool tnt_loose_trial_explain(const loose_trial *t, const tnt_shot *best, tnt_message *reason)
{
    if (t->hits_without_kicks && isnan(best->hit_chance))
        SAY(reason, too_loose_to_try, "charges", NULL);
    else if (t->hits_without_kicks)
        SAY(reason, kicks_scatter, "tolerance", BRIEF(floor(100 * best->hit_chance)),
            BRIEF(t->tried.tolerance), BRIEF(best->miss_95));
    return t->hits_without_kicks;
}
