/* The machine judges: shots go to the settings that may still win. */
#include "tune/stages.h"

#include <stdlib.h>
#include <string.h>

/* With fewer hits than this, chances say less than mean landings do. */
#define TELLING_HITS 5
enum { MOST_HALVINGS = 4, LARGE_FIELD = 20 };
/* In standard errors, how far behind a setting may be and yet stay in for its few changes. */
#define BENEFIT_OF_DOUBT 2.5

static void measure(const tuner *t, contender *c)
{
    const machine_volley *volley = &c->trial->volley;
    vec3 mean = c->trial->mean.launch.landing;
    double shots = (double)volley->shots;
    double hits = 0;
    double squares = 0;
    for (const vec3 *at = volley->landings; at < volley->landings + volley->landing_count; at++) {
        hits += box_distance(t->target, *at) <= t->spec->info.tolerance;
        squares += square(box_distance(t->target, *at) - box_distance(t->target, mean));
    }
    /* By Laplace's rule, so that a run of hits or of misses is not taken as certain. */
    double likely = (hits + 1) / (shots + 2);
    c->chance = hits / shots;
    c->chance_error = sqrt(likely * (1 - likely) / shots);
    c->miss = box_distance(t->target, mean);
    c->miss_error = sqrt(squares) / shots;
}

static int by_key(const void *a, const void *b)
{
    return tnt_rank_order(&((const contender *)a)->key, &((const contender *)b)->key);
}

/* A few shots tell more by how near they come than by whether they hit. A shot counts a half at
 * `radius`, which is the tolerance unless nothing comes that near. */
static void sort_by_promise(const tuner *t, contender *field, size_t count)
{
    const double share_of_best = 0.7;
    double best = INFINITY;
    for (const contender *c = field; c < field + count; c++) {
        const machine_volley *volley = &c->trial->volley;
        double sum = 0;
        for (size_t i = 0; i < volley->landing_count; i++)
            sum += box_distance(t->target, volley->landings[i]);
        best = trial_is_sound(c->trial) ? lesser(best, sum / (double)volley->landing_count) : best;
    }
    double radius = greater(t->spec->info.tolerance, share_of_best * best);
    for (contender *c = field; c < field + count; c++) {
        const machine_volley *volley = &c->trial->volley;
        double sum = 0;
        for (size_t i = 0; i < volley->landing_count; i++)
            sum += 1 / (1 + square(square(box_distance(t->target, volley->landings[i]) / radius)));
        c->key = (rank_key){.missed = !trial_is_sound(c->trial),
                            .cost = -sum / ((double)volley->shots + 1),
                            .total = (double)c->trial->index};
    }
    qsort(field, count, sizeof *field, by_key);
}

tnt_status tnt_list_contenders(const tuner *t, contender **field, size_t *count, tnt_message *error)
{
    *count = 0;
    *field = calloc(t->trial_count, sizeof **field);
    if (!*field)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < t->trial_count; i++)
        if (trial_is_sound(t->trials[i]))
            (*field)[(*count)++].trial = t->trials[i];
    sort_by_promise(t, *field, *count);
    return TNT_OK;
}

static double noise(double a, double b)
{
    return sqrt((square(a) + square(b)) / 2);
}

static bool is_unplaced(const contender *c)
{
    return !c->key.missed && c->key.cost == 0;
}

/* Gives this place to the best of the unplaced, and to all that are within its noise. */
static bool fill_place(contender *field, size_t count, double place, double errors)
{
    const contender *likeliest = NULL;
    const contender *nearest = NULL;
    for (const contender *c = field; c < field + count; c++)
        if (is_unplaced(c)) {
            likeliest = !likeliest || c->chance > likeliest->chance ? c : likeliest;
            nearest = !nearest || c->miss < nearest->miss ? c : nearest;
        }
    if (!likeliest || !nearest)
        return false;
    double shots = (double)likeliest->trial->volley.shots;
    bool by_chance = likeliest->chance * shots >= lesser(TELLING_HITS, shots / 4);
    for (contender *c = field; c < field + count; c++) {
        bool is_tied = by_chance ? likeliest->chance - c->chance <=
                                       errors * noise(likeliest->chance_error, c->chance_error)
                                 : c->miss - nearest->miss <=
                                       errors * noise(nearest->miss_error, c->miss_error);
        if (is_unplaced(c) && is_tied)
            c->key.cost = place;
    }
    return true;
}

void tnt_rank_contenders(const tuner *t, contender *field, size_t count, double errors)
{
    for (size_t i = 0; i < count; i++) {
        field[i].key = (rank_key){.missed = !trial_is_sound(field[i].trial),
                                  .blocks = (double)field[i].trial->change_count,
                                  .total = (double)i};
        if (!field[i].key.missed)
            measure(t, &field[i]);
    }
    for (size_t place = 1; fill_place(field, count, (double)place, errors);)
        place++;
    qsort(field, count, sizeof *field, by_key);
}

static bool differ_only_in_delays(const tuner *t, const trial *a, const trial *b)
{
    for (size_t k = 0; k < t->knobs.count; k++)
        if (t->knobs.knobs[k].kind != KNOB_DELAY && a->setting[k] != b->setting[k])
            return false;
    return true;
}

/* Fills the places from `first` to before `last` in order, passing over any setting that has `most`
 * ahead of it with the same load and seat. Those share their luck, and would crowd out the rest. */
static void admit(const tuner *t, contender *field, size_t count, size_t first, size_t last,
                  size_t most)
{
    for (size_t i = first; i < count && first < last && !field[i].key.missed; i++) {
        contender next = field[i];
        size_t alike = 0;
        for (size_t ahead = 0; ahead < first; ahead++)
            alike += differ_only_in_delays(t, field[ahead].trial, next.trial);
        if (alike >= most)
            continue;
        memmove(field + first + 1, field + first, (i - first) * sizeof *field);
        field[first++] = next;
    }
}

/* A third of the places go by the ranking itself, which spares the settings with few changes. */
static void choose_survivors(const tuner *t, contender *field, size_t count, size_t survivors)
{
    size_t ranked = (size_t)lesser((double)(survivors + 2) / 3, (double)count);
    size_t most_alike = survivors > LARGE_FIELD ? 2 : 1;
    sort_by_promise(t, field, count);
    tnt_rank_contenders(t, field, count, survivors > 1 ? BENEFIT_OF_DOUBT : 1);
    admit(t, field, count, 0, ranked, most_alike);
    sort_by_promise(t, field + ranked, count - ranked);
    admit(t, field, count, ranked, survivors, 2 * most_alike + 1);
}

tnt_status tnt_race(tuner *t, contender *field, size_t count, size_t finalists, double share,
                    tnt_message *error)
{
    for (size_t halvings = MOST_HALVINGS; halvings > 0; halvings--) {
        size_t allowed = tnt_shots_left(t, share) / halvings;
        size_t survivors = finalists << (halvings - 1);
        survivors += survivors / 2;
        if (allowed < survivors)
            continue;
        choose_survivors(t, field, count, survivors);
        count = survivors < count ? survivors : count;
        size_t had = MOST_SHOTS;
        for (size_t i = 0; i < count; i++)
            had = field[i].trial->volley.shots < had ? field[i].trial->volley.shots : had;
        size_t shots =
            (size_t)lesser((double)had + (double)allowed / (double)survivors, MOST_SHOTS);
        for (size_t i = 0; i < count; i++)
            TRY(tnt_trial_fire(t, field[i].trial, shots, error));
    }
    choose_survivors(t, field, count, finalists);
    return TNT_OK;
}
