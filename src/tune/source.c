/* A machine's settings as a source: explore, race, and confirm on fresh kicks. */
#include "tune/stages.h"
#include "tune/tune.h"

#include <stdlib.h>

/* The shares of the work limit that are gone after each stage. */
static const double EXPLORED[] = {0.13, 0.21, 0.27};
#define RACED 0.62
#define CONFIRMED 0.80

#define SURE_CHANCE 0.95
enum { FINALISTS = 5, FEW_SHOTS = 100, BATCH = 25, PARTING_SHOTS = 10 };
#define LEAST_FRESH_SHOTS 20

typedef struct {
    source base;
    const tnt_spec *spec;
    const tnt_options *options;
    tuner tuner;
    ranking best; /* Each `detail` is a contender. */
    contender *field;
    tnt_change *changes; /* For each of the best, room for every part. */
    const tnt_change **change_list;
    double scratch[MOST_SHOTS];
    tnt_shot first;
} machine_source;

static void forget_search(machine_source *m)
{
    tnt_tuner_release(&m->tuner);
    free(m->field);
    free(m->changes);
    free(m->change_list);
    m->field = NULL;
    m->changes = NULL;
    m->change_list = NULL;
    m->best.count = 0;
}

static void free_source(source *s)
{
    machine_source *m = (machine_source *)s;
    forget_search(m);
    tnt_ranking_release(&m->best);
    free(m);
}

static double range_of(const trial *test)
{
    return level_distance(test->mean.launch.start, test->mean.launch.landing);
}

/* The most promising setting that has not been a centre. If none is sound, every dispenser loaded,
 * as most cannons are meant to be; and after that the longest shot, as the likeliest to clear it.
 */
static tnt_status choose_centre(tuner *t, trial **centre, tnt_message *error)
{
    contender *field = NULL;
    size_t count = 0;
    size_t first = 0;
    tnt_status status = tnt_list_contenders(t, &field, &count, error);
    while (first < count && field[first].trial->was_centre)
        first++;
    *centre = first < count ? field[first].trial : NULL;
    free(field);
    if (status != TNT_OK || *centre)
        return status;
    for (size_t k = 0; k < t->knobs.count; k++)
        t->setting[k] = t->knobs.knobs[k].kind == KNOB_LOAD ? 1 : t->knobs.knobs[k].built;
    TRY(tnt_trial_of(t, t->setting, centre, error));
    bool is_spent = (*centre)->was_centre;
    for (size_t i = 0; is_spent && i < t->trial_count; i++)
        if (!t->trials[i]->was_centre &&
            ((*centre)->was_centre || range_of(t->trials[i]) > range_of(*centre)))
            *centre = t->trials[i];
    return TNT_OK;
}

/* Fires the first few again, and the next in place of any that proves unsound. Those that are
 * confirmed end up first, and `*count` is how many. */
static tnt_status confirm(tuner *t, contender *field, size_t *count, size_t wanted,
                          tnt_message *error)
{
    size_t confirmed = 0;
    wanted = wanted < *count ? wanted : *count;
    double shots =
        clamp((double)tnt_shots_left(t, CONFIRMED) / greater((double)wanted, 1), 1, MOST_SHOTS);
    for (size_t i = 0; i < *count && confirmed < wanted; i++) {
        if (i > 0 && (double)tnt_shots_left(t, 1) < greater(confirmed > 0 ? shots / 2 : 0, 1))
            break;
        if (!trial_is_sound(field[i].trial))
            continue;
        tnt_trial_start_afresh(field[i].trial);
        TRY(tnt_trial_fire(t, field[i].trial, (size_t)shots, error));
        if (trial_is_sound(field[i].trial))
            field[confirmed++] = field[i];
    }
    *count = confirmed;
    return TNT_OK;
}

/* The leader, unless the likeliest of the others may yet be better and has had fewer shots. */
static trial *next_to_fire(const contender *field, size_t count)
{
    const contender *rival = field;
    for (const contender *c = field + 1; c < field + count; c++)
        if (c->chance > field->chance && (rival == field || c->chance > rival->chance) &&
            c->trial->volley.shots < field->trial->volley.shots)
            rival = c;
    return rival->trial;
}

/* Spends the rest of the work on close calls, and on looking for a rare fault in the setting that
 * will be built. Leaves them ranked. */
static tnt_status settle(tuner *t, contender *field, size_t *count, tnt_message *error)
{
    for (;;) {
        tnt_rank_contenders(t, field, *count, 1);
        while (*count > 0 && field[*count - 1].key.missed)
            --*count;
        trial *next = *count > 0 ? next_to_fire(field, *count) : NULL;
        if (!next || tnt_shots_left(t, 1) == 0 || next->volley.shots + BATCH > MOST_SHOTS)
            return TNT_OK;
        TRY(tnt_trial_fire(t, next, next->volley.shots + BATCH, error));
    }
}

static tnt_status keep_best(machine_source *m, size_t count, tnt_message *error)
{
    size_t room = count * m->tuner.knobs.part_count + 1;
    m->changes = calloc(room, sizeof *m->changes);
    m->change_list = calloc(room, sizeof(tnt_change *));
    if (!m->changes || !m->change_list)
        return OUT_OF_MEMORY(error);
    for (const contender *c = m->field; c < m->field + count; c++) {
        double which = (double)c->trial->index;
        vec3 nowhere = VEC3_ZERO;
        design plan = {.counts = &which, .places = &nowhere};
        if (tnt_ranking_would_keep(&m->best, &c->key, &plan))
            *(contender *)tnt_ranking_keep(&m->best, &c->key, c->miss, &plan)->detail = *c;
    }
    return TNT_OK;
}

static tnt_status search(source *s, const box3 *target, search_outcome *found, tnt_message *error)
{
    machine_source *m = (machine_source *)s;
    tuner *t = &m->tuner;
    forget_search(m);
    TRY(tnt_tuner_init(t, m->spec, m->options, target, error));
    trial *centre = t->trials[0];
    for (size_t i = 0; i < sizeof EXPLORED / sizeof *EXPLORED; i++) {
        TRY(tnt_explore(t, centre, EXPLORED[i], error));
        TRY(choose_centre(t, &centre, error));
    }

    size_t count = 0;
    double affordable = (double)tnt_shots_left(t, 1) / 2 / LEAST_FRESH_SHOTS;
    size_t finalists = (size_t)clamp(affordable, 1, greater(FINALISTS, (double)m->options->top));
    TRY(tnt_list_contenders(t, &m->field, &count, error));
    TRY(tnt_race(t, m->field, count, finalists, RACED, error));
    /* Even a search that is stopped has to measure the setting that it gives. */
    t->last_shot = t->cancelled ? t->shots + PARTING_SHOTS : 0;
    TRY(confirm(t, m->field, &count, finalists, error));
    TRY(settle(t, m->field, &count, error));
    TRY(keep_best(m, count, error));
    *found = (search_outcome){.best = &m->best,
                              .work = t->work,
                              .ran_out = count > 0 ? m->field->trial->volley.shots < FEW_SHOTS
                                                   : tnt_shots_left(t, 1) == 0,
                              .cancelled = t->cancelled};
    return TNT_OK;
}

/* By two standard errors, so that neither a few lucky shots nor a close call counts as a hit. */
static bool is_sure(const contender *c)
{
    return c->chance - 2 * c->chance_error >= SURE_CHANCE;
}

static tnt_status report_setting(source *s, size_t rank, shot_report *report,
                                 warning_list *warnings, tnt_message *error)
{
    machine_source *m = (machine_source *)s;
    const tuner *t = &m->tuner;
    const contender *c = m->best.entries[rank].detail;
    const mean_shot *mean = &c->trial->mean;
    volley_summary found =
        tnt_machine_summarise(&c->trial->volley, t->target, m->spec->info.tolerance, m->scratch);
    size_t first = rank * t->knobs.part_count;
    tnt_shot *shot = &report->shot;
    (void)error;
    *shot =
        (tnt_shot){.miss = c->miss,
                   .total_charges = (int64_t)(mean->charges + 0.5),
                   .ticks = (int64_t)(mean->launch.ticks + 0.5),
                   .apex = mean->apex,
                   .range = range_of(c->trial),
                   .change_count = tnt_knobs_describe(&t->knobs, c->trial->setting, false,
                                                      m->changes + first, m->change_list + first),
                   .changes = m->change_list + first,
                   .is_hit = is_sure(c),
                   .miss_95 = found.miss_95,
                   .hit_chance = c->chance,
                   .shots = (int64_t)c->trial->volley.shots,
                   .hit_chance_error = c->chance_error,
                   .radius_95 = found.radius_95};
    vec3_store(mean->launch.start, shot->start);
    vec3_store(mean->launch.landing, shot->landing);
    vec3_store(mean->velocity, shot->velocity);
    m->first = *shot;
    if (warnings && t->trials[0]->volley.damaging > 0)
        SAY(tnt_warning_add(warnings), damages_as_it_stands, "blocks", NULL);
    if (warnings && t->knobs.count == 0)
        SAY(tnt_warning_add(warnings), no_knobs, "blocks", NULL);
    return TNT_OK;
}

static tnt_status explain_miss(source *s, tnt_message *reason, tnt_message *error)
{
    const machine_source *m = (machine_source *)s;
    const tuner *t = &m->tuner;
    const tnt_shot *best = &m->first;
    double tolerance = m->spec->info.tolerance;
    bool throws = false;
    bool is_safe = false;
    bool ends = false;
    (void)error;
    for (size_t i = 0; i < t->trial_count; i++) {
        const machine_volley *volley = &t->trials[i]->volley;
        ends |= volley->landing_count > 0 && !t->trials[i]->is_cut_short;
        throws |= volley->landing_count > 0;
        is_safe |= volley->landing_count > 0 && volley->damaging == 0;
    }
    if (m->best.count > 0 && best->miss > greater(tolerance, best->radius_95))
        SAY(reason, no_setting_reaches, "target", BRIEF(best->miss));
    else if (m->best.count > 0 && best->hit_chance >= SURE_CHANCE)
        SAY(reason, too_few_fresh_shots, "tolerance", BRIEF(best->shots));
    else if (m->best.count > 0)
        SAY(reason, scatter_in_the_way, "tolerance", BRIEF(tolerance),
            BRIEF(ceil(10 * best->miss_95) / 10));
    else if (!throws)
        SAY(reason, no_setting_throws, "blocks", NULL);
    else if (!ends)
        SAY(reason, every_shot_cut_short, "ticks", EXACT(tnt_machine_options(m->spec, 0).ticks));
    else if (!is_safe)
        SAY(reason, every_setting_damages, "blocks", NULL);
    else
        SAY(reason, no_setting_allowed, NULL, NULL);
    return TNT_OK;
}

tnt_status tnt_machine_source(const cannon *gun, const tnt_options *options, source **made,
                              tnt_message *error)
{
    static const source_methods METHODS = {search, report_setting, explain_miss, free_source};
    TRY(tnt_source_allocate(sizeof(machine_source), &METHODS, made, error));
    machine_source *m = (machine_source *)*made;
    m->spec = gun->spec;
    m->options = options;
    return tnt_ranking_init(&m->best, options->top, 1, false, sizeof(contender), error);
}
