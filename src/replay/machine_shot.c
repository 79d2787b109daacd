#include "replay/machine_shot.h"

#include "model/push.h"
#include "replay/scene.h"

/* A charge that the others knock about within its own tick goes no further than this. */
#define LEAST_THROW 3.0

static double throw_of(const machine_entity *e)
{
    return vec3_length(vec3_sub(e->last_position, e->pushed_at));
}

static bool is_thrown_out(const machine_entity *e)
{
    return e->push_count > 0 && (e->last_tick > e->first_push_tick || throw_of(e) > LEAST_THROW ||
                                 e->type != TNT_PRIMED_TNT);
}

static bool is_likelier_projectile(const machine_entity *e, const machine_entity *other)
{
    bool is_charge = e->exploded_in_water && throw_of(e) < BLAST_REACH;
    bool other_is_charge = other->exploded_in_water && throw_of(other) < BLAST_REACH;
    if (is_charge != other_is_charge)
        return other_is_charge;
    /* The last to end, if both go as far as a shot does, is the one that the others threw. */
    if (e->last_tick != other->last_tick && e->type == other->type &&
        (throw_of(e) > BLAST_REACH) == (throw_of(other) > BLAST_REACH))
        return e->last_tick > other->last_tick;
    return throw_of(e) > throw_of(other);
}

/* An entity that is older than the charge has had its move in that tick already. */
static int moves_since_push(const machine_run *run, const machine_entity *e)
{
    const machine_blast *first = run->blasts;
    while (first->tick < e->first_push_tick)
        first++;
    return e->last_tick - e->first_push_tick + (run->entities + first->entity < e);
}

/* What the projectile breaks where it lands is the target's. */
static bool harms_cannon(const machine_run *run, const machine_blast *blast)
{
    for (size_t i = 0; blast->endangered && i < run->entity_count; i++)
        if (vec3_length(vec3_sub(blast->endangered_cell, run->entities[i].source)) <=
            2 * BLAST_REACH)
            return true;
    return false;
}

machine_shot tnt_machine_shot(const machine_run *run)
{
    machine_shot shot = {0};
    if (run->entity_count == 0)
        return shot;
    for (const machine_entity *e = run->entities; e < run->entities + run->entity_count; e++)
        if (is_thrown_out(e) && (!shot.projectile || is_likelier_projectile(e, shot.projectile)))
            shot.projectile = e;
    if (shot.projectile)
        shot.ticks = moves_since_push(run, shot.projectile);
    for (size_t i = 0; !shot.damage && i < run->blast_count; i++)
        shot.damage = harms_cannon(run, &run->blasts[i]) ? &run->blasts[i] : NULL;
    return shot;
}

tnt_status tnt_machine_of_spec(const tnt_spec *spec, machine **made, tnt_message *error)
{
    return tnt_machine_create(spec_release(spec), &spec->blocks, spec->ground, &spec->machine, made,
                              error);
}

/* A wired design's file cannot say, so it has time for every press. */
static int ticks_to_play(const tnt_spec *spec)
{
    if (spec->most_played > 0)
        return spec->most_played;
    int last_press = 1;
    for (size_t i = 0; spec->info.is_wired && i < spec->machine.press_count; i++)
        last_press = (int)greater(last_press, spec->machine.presses[i].tick);
    return (int)lesser(last_press - 1 + DEFAULT_SCENE_TICKS, MAX_TICKS);
}

run_options tnt_machine_options(const tnt_spec *spec, uint64_t seed)
{
    return (run_options){.ticks = ticks_to_play(spec), .seed = seed, .watched = SIZE_MAX};
}

/* Mixed, so that neither neighbouring seeds nor neighbouring shots share kicks. */
static uint64_t seed_of_shot(uint64_t seed, size_t shot)
{
    uint64_t z = (seed * 0xD1342543DE82EF95U + shot + 1) * 0xBF58476D1CE4E5B9U;
    return (z ^ z >> 31) * 0x94D049BB133111EBU;
}

tnt_status tnt_machine_fire(machine *m, const tnt_spec *spec, uint64_t seed, size_t more,
                            machine_volley *volley, tnt_message *error)
{
    for (size_t last = volley->shots + more; volley->shots < last; volley->shots++) {
        run_options options = tnt_machine_options(spec, seed_of_shot(seed, volley->shots));
        const machine_run *run = NULL;
        TRY(tnt_machine_run(m, &options, &run, error));
        machine_shot shot = tnt_machine_shot(run);
        if (shot.projectile)
            volley->landings[volley->landing_count++] = shot.projectile->last_position;
        volley->damaging += shot.damage != NULL;
        volley->steps += run->steps;
        volley->last = shot;
    }
    return TNT_OK;
}

volley_summary tnt_machine_summarise(const machine_volley *volley, const box3 *target,
                                     double tolerance, double *scratch)
{
    if (volley->landing_count == 0)
        return (volley_summary){vec3_of(NAN, NAN, NAN), NAN, NAN, 0};
    volley_summary found =
        tnt_volley_summarise(volley->landings, volley->landing_count, target, tolerance, scratch);
    found.hit_chance *= (double)volley->landing_count / (double)volley->shots;
    return found;
}
