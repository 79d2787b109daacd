/* tnt_replay_spread: many shots, each TNT with the random kick that priming gives it. */
#include "base/sort.h"
#include "shot/firing.h"
#include "shot/record.h"

#include <stdlib.h>

#define KICK_SIDEWAYS 0.02
#define KICK_UP ((double)0.2F)
#define MAX_SPREAD_SIZE 1e8

typedef struct {
    tnt_spread *spread;
    uint64_t random;
    bool has_loose_tnt;
    firing shot;
    world alone; /* Where one TNT at a time burns down its fuse. */
    vec3 *landings;
    double *radii;
} volley;

/* SplitMix64, from -1 to 1. */
static double next_random(uint64_t *state)
{
    uint64_t z = *state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return (double)((z ^ z >> 31) >> 11) * 0x1p-52 - 1;
}

/* A point in a disc gives an even angle without trigonometry, whose bits differ by platform. */
static vec3 random_kick(uint64_t *state, unsigned loose)
{
    vec3 kick = VEC3_ZERO;
    while (vec3_length(kick) > 1 || vec3_length(kick) == 0) {
        kick.x = next_random(state);
        kick.z = next_random(state);
    }
    kick = vec3_scale(vec3_unit(kick), KICK_SIDEWAYS);
    return vec3_of(loose & LOOSE_X ? kick.x : 0, KICK_UP, loose & LOOSE_Z ? kick.z : 0);
}

/* Where TNT primed at `feet` is after some ticks, on a floor at that height. */
static motion drift(volley *v, vec3 feet, unsigned loose, int ticks)
{
    world *w = &v->alone;
    tnt_world_clear(w);
    w->ground = feet.y;
    const entity *e =
        tnt_world_add(w, TNT_PRIMED_TNT, 1, feet, random_kick(&v->random, loose), ticks + 2);
    for (vec3 before = vec3_of(NAN, 0, 0); w->tick < ticks;) {
        tnt_world_tick(w);
        if (vec3_equal(before, e->position))
            return (motion){vec3_of(e->position.x, feet.y, e->position.z), VEC3_ZERO};
        before = e->position;
    }
    return (motion){e->position, e->velocity};
}

static vec3 fire_once(volley *v, const design *plan)
{
    firing *f = &v->shot;
    const tnt_spec *spec = f->gun->spec;
    tnt_world_clear(&f->world);
    for (size_t k = 0; k < spec->stack_count; k++) {
        vec3 feet = tnt_firing_feet(f, k, plan->places[k]);
        unsigned loose = spec->stacks[k].loose;
        if (!loose && plan->counts[k] > 0)
            tnt_firing_add_charges(f, k, (int64_t)plan->counts[k], feet);
        for (int64_t i = 0; loose && i < (int64_t)plan->counts[k]; i++)
            tnt_firing_add_charges(f, k, 1, drift(v, feet, loose, FUSE_TICKS - 1).position);
    }
    motion start = {spec_start(spec), VEC3_ZERO};
    if (spec->loose && spec->info.projectile == TNT_PRIMED_TNT)
        start = drift(v, start.position, spec->loose, FUSE_TICKS - plan->ticks);
    start.velocity = vec3_add(start.velocity, spec->velocity);
    tnt_firing_add_projectile(f, start, plan->ticks);
    while (f->world.tick < plan->ticks && f->world.watched->count > 0)
        tnt_world_tick(&f->world);
    return f->world.watched->position;
}

static void summarise(volley *v, const tnt_spec *spec)
{
    tnt_spread *spread = v->spread;
    size_t shots = (size_t)spread->shots;
    box3 target = target_box(&spec->info.target);
    vec3 sum = VEC3_ZERO;
    double hits = 0;
    for (size_t i = 0; i < shots; i++) {
        sum = vec3_add(sum, vec3_sub(v->landings[i], v->landings[0]));
        hits += box_distance(&target, v->landings[i]) <= spec->info.tolerance;
    }
    vec3 mean = vec3_add_scaled(v->landings[0], 1 / (double)shots, sum);
    for (size_t i = 0; i < shots; i++)
        v->radii[i] = vec3_length(vec3_sub(v->landings[i], mean));
    tnt_sort_doubles(v->radii, shots);
    vec3_store(mean, spread->mean);
    spread->radius_95 = v->radii[(shots * 95 + 99) / 100 - 1];
    spread->hit_chance = spec->info.has_target ? hits / (double)shots : NAN;
}

static tnt_status fire_volley(const cannon *gun, const design *plan, void *context,
                              tnt_message *error)
{
    volley *v = context;
    const tnt_spec *spec = gun->spec;
    double shots = (double)v->spread->shots;
    double tnt = 0;
    double entities = 1;
    v->has_loose_tnt = spec->loose && spec->info.projectile == TNT_PRIMED_TNT;
    for (size_t k = 0; k < spec->stack_count; k++) {
        tnt += plan->counts[k];
        entities += spec->stacks[k].loose ? plan->counts[k] : 1;
        v->has_loose_tnt |= spec->stacks[k].loose && plan->counts[k] > 0;
    }
    TRY(tnt_check_replay_size(entities, tnt, plan->ticks, "charges", error));
    double most_shots =
        lesser(floor(MAX_SPREAD_SIZE / (entities * (tnt + plan->ticks + FUSE_TICKS))),
               TNT_MAX_SPREAD_SHOTS);
    if (shots < 1 || shots > most_shots)
        return FAIL(error, out_of_range, "shots", BRIEF(shots), "1", BRIEF(most_shots));

    TRY(tnt_firing_init(&v->shot, gun, (size_t)entities, error));
    TRY(tnt_world_init(&v->alone, spec_release(spec), &spec->blocks, 1, error));
    v->landings = calloc((size_t)shots, sizeof *v->landings);
    v->radii = calloc((size_t)shots, sizeof *v->radii);
    if (!v->landings || !v->radii)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < (size_t)shots; i++)
        v->landings[i] = fire_once(v, plan);
    summarise(v, spec);
    return TNT_OK;
}

static void keep_sample(flight_record *record, const volley *v)
{
    tnt_spread *spread = &record->spread;
    spread->sample_count = (size_t)lesser((double)spread->shots, MOST_SAMPLED_SHOTS);
    spread->sample = (const double(*)[AXES])record->sample;
    for (size_t i = 0; i < spread->sample_count; i++)
        vec3_store(v->landings[i], record->sample[i]);
}

tnt_status tnt_replay_spread(const tnt_spec *spec, int64_t shots, uint64_t seed,
                             tnt_flight **flight, tnt_message *error)
{
    TRY(tnt_replay(spec, flight, error));
    flight_record *record = (flight_record *)*flight;
    record->spread = (tnt_spread){.shots = shots};
    record->flight.spread = &record->spread;
    volley v = {.spread = &record->spread, .random = seed};
    tnt_status status = tnt_with_design(spec, fire_volley, &v, error);
    if (status == TNT_OK && !v.has_loose_tnt)
        SAY(tnt_warning_add(&record->warnings), nothing_loose, "charges[0].loose", NULL);
    if (status == TNT_OK)
        keep_sample(record, &v);
    tnt_firing_release(&v.shot);
    tnt_world_release(&v.alone);
    free(v.landings);
    free(v.radii);
    return tnt_record_finish(record, status, flight);
}
