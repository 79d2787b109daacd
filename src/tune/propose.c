/* The formulas propose. Their inputs, the start, the push and T, are taken to add up over the
 * knobs, and so is whatever they leave unexplained of the landing. */
#include "tune/stages.h"

#include <stdlib.h>
#include <string.h>

enum {
    CENTRE_SHOTS = 32,
    PROBE_SHOTS = 5,
    MOST_PROPOSALS = 200,
    LONGEST_FALL = 1000,
    MOST_PREDICTIONS = 300000, /* For each of the two ways of proposing. */
};
#define PROPOSAL_SHOTS 4
#define PREDICTION_STEPS 20
/* Of the tolerance, what a change adds to a predicted miss. */
#define CHANGE_PENALTY 0.04

/* One knob turned from the centre. */
typedef struct {
    size_t knob;
    knob_kind kind;
    int value, by;
    double changes; /* How many more than the centre has. */
    bool is_known, is_taken;
    launch effect; /* Its `landing` is what the formulas do not explain. */
} move;

typedef struct {
    launch launch; /* With `landing` as in a move. */
    vec3 seat_push;
    double changes;
} prediction;

typedef struct {
    tuner *t;
    trial *centre;
    flight_law law;
    double level; /* Where a flight ends or turns into a slide. */
    size_t move_count;
    move *moves;
    size_t predictions;

    /* The best settings predicted that have not been fired. */
    size_t room, count, worst;
    double *scores;
    int *settings;
} proposer;

static vec3 fly(const proposer *p, const launch *shot)
{
    /* TNT keeps 0.98 * 0.7 of its speed in each tick on the ground. */
    const double slide = 0.686 / (1 - 0.686);
    bool has_fuse = p->centre->projectile == TNT_PRIMED_TNT;
    motion start = {shot->start, shot->push};
    int late = has_fuse ? (int)clamp(shot->ticks + 0.5, 1, FUSE_TICKS) : LONGEST_FALL;
    motion end = tnt_flight_after(&p->law, start, late);
    if (end.position.y >= p->level)
        return end.position;
    for (int early = 0; late - early > 1;) {
        int middle = (early + late) / 2;
        motion then = tnt_flight_after(&p->law, start, middle);
        bool is_down = then.position.y < p->level && then.velocity.y < 0;
        *(is_down ? &late : &early) = middle;
        end = is_down ? then : end;
    }
    vec3 landing = vec3_add_scaled(end.position, has_fuse ? slide : 0, end.velocity);
    return vec3_of(landing.x, p->level, landing.z);
}

static launch fitted(const proposer *p, const trial *test)
{
    launch shot = test->mean.launch;
    shot.landing = vec3_sub(shot.landing, fly(p, &shot));
    return shot;
}

static prediction with_move(prediction so_far, const move *m)
{
    vec3 push = so_far.launch.push;
    so_far.launch = launch_add_scaled(so_far.launch, 1, &m->effect);
    so_far.changes += m->changes;
    if (m->kind == KNOB_SEAT) {
        so_far.launch.push = push;
        so_far.seat_push = m->effect.push;
    }
    return so_far;
}

/* Smaller is better. A seat turns each charge's push, so its effect grows with the load. */
static double score_of(proposer *p, prediction guess)
{
    vec3 centre = p->centre->mean.launch.push;
    double load = vec3_dot(guess.launch.push, centre) / greater(vec3_dot(centre, centre), 1e-9);
    guess.launch.push = vec3_add_scaled(guess.launch.push, load, guess.seat_push);
    p->predictions++;
    tnt_tuner_spend(p->t, PREDICTION_STEPS);
    return box_distance(p->t->target, vec3_add(fly(p, &guess.launch), guess.launch.landing)) +
           CHANGE_PENALTY * p->t->spec->info.tolerance * guess.changes;
}

static size_t setting_size(const proposer *p)
{
    return p->t->knobs.count * sizeof *p->settings;
}

/* Offers the centre with the moves that are taken. */
static void offer(proposer *p, double score)
{
    size_t knobs = p->t->knobs.count;
    int *setting = p->t->setting;
    if (p->count == p->room && !(score < p->scores[p->worst]))
        return;
    memcpy(setting, p->centre->setting, setting_size(p));
    for (const move *m = p->moves; m < p->moves + p->move_count; m++)
        setting[m->knob] = m->is_taken ? m->value : setting[m->knob];
    if (tnt_trial_find(p->t, setting))
        return;
    size_t slot = p->count < p->room ? p->count++ : p->worst;
    memcpy(p->settings + slot * knobs, setting, setting_size(p));
    p->scores[slot] = score;
    for (size_t i = 0; i < p->count; i++)
        p->worst = p->scores[i] > p->scores[p->worst] ? i : p->worst;
}

static void offer_pair(proposer *p, prediction guess, const move *a, const move *b)
{
    if (a != b)
        offer(p, score_of(p, guess));
}

/* Fills or empties dispensers one at a time, for as long as that helps. */
static void offer_best_load(proposer *p, prediction guess, const move *a, const move *b)
{
    if (a->kind == KNOB_LOAD || b->kind == KNOB_LOAD)
        return;
    double score = score_of(p, guess);
    for (move *best = p->moves; best;) {
        best = NULL;
        for (move *m = p->moves; m < p->moves + p->move_count; m++) {
            bool is_open = m->kind == KNOB_LOAD && m->is_known && !m->is_taken;
            double next = is_open ? score_of(p, with_move(guess, m)) : INFINITY;
            best = next < score ? m : best;
            score = lesser(score, next);
        }
        if (best) {
            best->is_taken = true;
            guess = with_move(guess, best);
        }
    }
    offer(p, score);
    for (move *m = p->moves; m < p->moves + p->move_count; m++)
        m->is_taken &= m->kind != KNOB_LOAD;
}

typedef void way_to_propose(proposer *p, prediction guess, const move *a, const move *b);

/* Proposes from every move and every pair of moves, and fires the best few. */
static tnt_status propose(proposer *p, way_to_propose *way, size_t shots, tnt_message *error)
{
    const move *end = p->moves + p->move_count;
    prediction centre = {.launch = fitted(p, p->centre)};
    size_t most =
        (size_t)lesser(MOST_PREDICTIONS, (double)p->t->options->work_limit / 50 / PREDICTION_STEPS);
    p->room = (size_t)clamp((double)shots / PROPOSAL_SHOTS, 1, MOST_PROPOSALS);
    p->count = p->worst = p->predictions = 0;
    for (move *a = p->moves; a < end && !p->t->cancelled; a++)
        for (move *b = p->moves; b <= a && a->is_known && p->predictions < most; b++) {
            if (!b->is_known || (a != b && a->knob == b->knob))
                continue;
            a->is_taken = b->is_taken = true;
            way(p, a == b ? with_move(centre, a) : with_move(with_move(centre, a), b), a, b);
            a->is_taken = b->is_taken = false;
        }
    for (size_t i = 0; i < p->count && shots > 0; i++) {
        trial *test = NULL;
        TRY(tnt_trial_of(p->t, p->settings + i * p->t->knobs.count, &test, error));
        TRY(tnt_trial_fire(p->t, test, shots < PROPOSAL_SHOTS ? shots : PROPOSAL_SHOTS, error));
    }
    return TNT_OK;
}

/* Those that say most come first, in case there is no time for all. */
static int probing_order(const void *first, const void *second)
{
    const move *a = first;
    const move *b = second;
    int a_turn = a->kind == KNOB_DELAY ? (abs(a->by) > 1 ? 1 + abs(a->by) : 0) : 1;
    int b_turn = b->kind == KNOB_DELAY ? (abs(b->by) > 1 ? 1 + abs(b->by) : 0) : 1;
    if (a_turn != b_turn)
        return a_turn - b_turn;
    return a->knob != b->knob ? (a->knob > b->knob ? -1 : 1) : a->value - b->value;
}

static tnt_status list_moves(proposer *p, tnt_message *error)
{
    const knob_set *set = &p->t->knobs;
    p->moves = calloc(set->part_count * LONGEST_DELAY + MOST_SEATS, sizeof *p->moves);
    p->scores = calloc(MOST_PROPOSALS, sizeof *p->scores);
    p->settings = calloc(MOST_PROPOSALS, setting_size(p) + 1);
    if (!p->moves || !p->scores || !p->settings)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < set->count; i++) {
        const knob *k = &set->knobs[i];
        int now = p->centre->setting[i];
        for (int value = k->least; value <= k->most; value++)
            if (value != now)
                p->moves[p->move_count++] =
                    (move){.knob = i,
                           .kind = k->kind,
                           .value = value,
                           .by = value - now,
                           .changes = (double)tnt_knob_change_count(k, value) -
                                      (double)tnt_knob_change_count(k, now)};
    }
    qsort(p->moves, p->move_count, sizeof *p->moves, probing_order);
    return TNT_OK;
}

/* For a move that there was no time to fire: a charge pushes as the others do on average, and a
 * delay goes on as its first step went. */
static void estimate(const proposer *p, move *m)
{
    if (m->kind == KNOB_LOAD) {
        m->effect.push = vec3_scale(p->centre->mean.launch.push, m->by / p->centre->mean.charges);
        m->is_known = true;
    }
    for (const move *step = p->moves; m->kind == KNOB_DELAY && step < m && !m->is_known; step++)
        if (step->knob == m->knob && step->is_known) {
            m->effect.ticks = step->effect.ticks * m->by / step->by;
            m->is_known = true;
        }
}

static tnt_status probe(proposer *p, move *m, size_t shots, tnt_message *error)
{
    trial *test = NULL;
    memcpy(p->t->setting, p->centre->setting, setting_size(p));
    p->t->setting[m->knob] = m->value;
    TRY(tnt_trial_of(p->t, p->t->setting, &test, error));
    TRY(tnt_trial_fire(p->t, test, shots, error));
    m->is_known = test->volley.landing_count > 0 && p->centre->volley.landing_count > 0;
    if (m->is_known) {
        launch centre = fitted(p, p->centre);
        m->effect = launch_add_scaled(fitted(p, test), -1, &centre);
    }
    return TNT_OK;
}

static tnt_status explore(proposer *p, double share, tnt_message *error)
{
    tuner *t = p->t;
    trial *centre = p->centre;
    double shots = (double)tnt_shots_left(t, share);
    centre->was_centre = centre->ignores_damage = true;
    TRY(tnt_trial_fire(t, centre, (size_t)clamp(shots / 12, 1, CENTRE_SHOTS), error));
    centre->ignores_damage = false;
    bool throws = centre->volley.landing_count > 0;
    p->law = tnt_flight_law(tnt_game_physics(spec_release(t->spec), centre->projectile));
    p->level =
        centre->projectile == TNT_PRIMED_TNT ? t->spec->ground : centre->mean.launch.landing.y;

    TRY(list_moves(p, error));
    size_t each = (size_t)clamp(shots / 2 / ((double)p->move_count + 1), 1, PROBE_SHOTS);
    for (size_t i = 0; i < p->move_count; i++)
        if ((double)(i * each) < shots / 2)
            TRY(probe(p, &p->moves[i], each, error));
        else if (throws)
            estimate(p, &p->moves[i]);
    if (!throws)
        return TNT_OK;
    TRY(propose(p, offer_best_load, tnt_shots_left(t, share) / 2, error));
    return propose(p, offer_pair, tnt_shots_left(t, share), error);
}

tnt_status tnt_explore(tuner *t, trial *centre, double share, tnt_message *error)
{
    proposer p = {.t = t, .centre = centre};
    tnt_status status = explore(&p, share, error);
    free(p.moves);
    free(p.scores);
    free(p.settings);
    return status;
}
