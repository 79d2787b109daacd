/* Aiming with loose TNT. No bound covers its random kicks, so the stack source proposes and volleys
 * decide: a design is judged by the miss that 19 shots in 20 stay within. */
#include "solve/sources/stacks.h"

#include "replay/volley.h"

#include <stdlib.h>

enum { SEED = 1, ROUNDS = 5 };
#define SHOTS 400

typedef struct {
    source base;
    stack_source stacks;
    box3 aimed_off;  /* What the stack source aims at in the later rounds. */
    shortlist tried; /* By their volleys. */
    bool hits_without_kicks;
    double work;          /* Spent on volleys for this target. */
    volley_summary shown; /* As reported of the first design. */
    shot_report unkicked;
    vec3 landings[SHOTS];
    double scratch[SHOTS];
} loose_source;

/* `found->miss_95` is NAN if the volley would take too long. */
static tnt_status fire(loose_source *l, const design *plan, volley_summary *found,
                       tnt_message *error)
{
    const cannon *gun = l->stacks.problem.gun;
    *found = (volley_summary){.miss_95 = NAN, .hit_chance = NAN};
    if (tnt_volley_check_size(gun->spec, plan, SHOTS, NULL) != TNT_OK)
        return TNT_OK;
    TRY(tnt_volley_fire(gun, plan, SEED, l->landings, SHOTS, error));
    l->work += SHOTS * tnt_volley_cost(gun->spec, plan);
    *found =
        tnt_volley_summarise(l->landings, SHOTS, l->tried.target, l->tried.tolerance, l->scratch);
    return TNT_OK;
}

/* Gives the summary of the first proposal. */
static tnt_status try_proposals(loose_source *l, volley_summary *first, tnt_message *error)
{
    search *s = &l->stacks.search;
    budget *b = &s->budget;
    double most_work = l->work + (double)s->budget.limit / (16 * ROUNDS);
    for (size_t i = 0; i < s->shortlist.best.count && l->work <= most_work; i++) {
        const ranked_design *entry = &s->shortlist.best.entries[i];
        volley_summary found;
        TRY(fire(l, &entry->plan, &found, error));
        tnt_shortlist_admit_miss(&l->tried, &entry->plan, found.miss_95, prospect_of(entry).figure);
        *first = i == 0 ? found : *first;
        tnt_progress progress = {b->used + (uint64_t)l->work, b->limit, entry->miss};
        b->cancelled |= b->progress && !b->progress(&progress, b->context);
        if (b->cancelled)
            break;
    }
    return TNT_OK;
}

/* Aims off by what the kicks add on average, and leaves more room for their spread each round. */
static tnt_status propose_again(loose_source *l, const volley_summary *last, int round,
                                tnt_message *error)
{
    shortlist *proposed = &l->stacks.search.shortlist;
    double tolerance = l->tried.tolerance;
    TRY(tnt_stacks_report(&l->stacks.base, 0, &l->unkicked, NULL, error));
    l->aimed_off =
        box_moved(l->tried.target, vec3_sub(vec3_load(l->unkicked.shot.landing), last->mean));
    proposed->tolerance = greater(tolerance - last->radius_95 * round / 2, tolerance / (4 * round));
    tnt_status status = tnt_stacks_run(&l->stacks, &l->aimed_off, false, error);
    proposed->tolerance = tolerance;
    return status;
}

/* Replaces the stack source's hits with the designs that volleys bear out best. */
static tnt_status search_by_volleys(source *base, const box3 *target, search_outcome *found,
                                    tnt_message *error)
{
    loose_source *l = (loose_source *)base;
    shortlist *proposed = &l->stacks.search.shortlist;
    TRY(tnt_stacks_run(&l->stacks, target, false, error));
    tnt_shortlist_reset(&l->tried, target);
    l->work = 0;
    l->hits_without_kicks = shortlist_has_hit(proposed);
    volley_summary first = {.miss_95 = NAN};
    if (l->hits_without_kicks)
        TRY(try_proposals(l, &first, error));
    for (int round = 1; round < ROUNDS && first.miss_95 > l->tried.tolerance; round++) {
        if (l->stacks.search.budget.cancelled || proposed->best.count == 0)
            break;
        TRY(propose_again(l, &first, round, error));
        TRY(try_proposals(l, &first, error));
    }
    const ranking *tried = &l->tried.best;
    if (tried->count > 0)
        tnt_shortlist_reset(proposed, target);
    for (const ranked_design *e = tried->entries; e < tried->entries + tried->count; e++)
        tnt_shortlist_admit_miss(proposed, &e->plan, e->miss, prospect_of(e).figure);
    tnt_leave_unsettled(proposed, &(prospect){0}, 0);
    /* Each design that is reported costs another volley. */
    if (l->stacks.search.budget.cancelled && proposed->best.count > 1)
        proposed->best.count = 1;
    *found = tnt_stacks_outcome(&l->stacks);
    found->work += (uint64_t)l->work;
    return TNT_OK;
}

/* Gives the shot its chance, and its verdict by that. */
static tnt_status report_with_chance(source *base, size_t rank, shot_report *report,
                                     warning_list *warnings, tnt_message *error)
{
    loose_source *l = (loose_source *)base;
    tnt_shot *shot = &report->shot;
    volley_summary found;
    TRY(tnt_stacks_report(&l->stacks.base, rank, report, warnings, error));
    TRY(fire(l, &l->stacks.search.shortlist.best.entries[rank].plan, &found, error));
    found.miss_95 += isnan(shot->miss_95) ? 0 : shot->miss_95 - shot->miss;
    shot->miss_95 = found.miss_95;
    shot->hit_chance = found.hit_chance;
    shot->is_hit = l->hits_without_kicks && shot->miss_95 <= l->tried.tolerance;
    if (rank == 0)
        l->shown = found;
    return TNT_OK;
}

static tnt_status explain(source *base, tnt_message *reason, tnt_message *error)
{
    loose_source *l = (loose_source *)base;
    if (!l->hits_without_kicks)
        return tnt_stacks_explain(&l->stacks.base, reason, error);
    if (isnan(l->shown.hit_chance))
        SAY(reason, too_loose_to_try, "charges", NULL);
    else
        SAY(reason, kicks_scatter, "tolerance", BRIEF(floor(100 * l->shown.hit_chance)),
            BRIEF(l->tried.tolerance), BRIEF(l->shown.miss_95));
    return TNT_OK;
}

static void free_source(source *base)
{
    loose_source *l = (loose_source *)base;
    tnt_report_release(&l->unkicked);
    tnt_shortlist_release(&l->tried);
    tnt_stacks_release(&l->stacks);
    free(l);
}

tnt_status tnt_loose_source(const cannon *gun, const tnt_options *options, source **made,
                            tnt_message *error)
{
    static const source_methods METHODS = {search_by_volleys, report_with_chance, explain,
                                           free_source};
    TRY(tnt_source_allocate(sizeof(loose_source), &METHODS, made, error));
    loose_source *l = (loose_source *)*made;
    TRY(tnt_stacks_init(&l->stacks, gun, 0, options, INFINITY, error));
    TRY(tnt_shortlist_init(&l->tried, &l->stacks.problem, options->top, error));
    return tnt_report_init(&l->unkicked, gun->spec, error);
}
