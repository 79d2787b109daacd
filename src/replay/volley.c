#include "replay/volley.h"

#include "base/sort.h"
#include "world/kick.h"

#define MAX_SPREAD_SIZE 1e8

typedef struct {
    uint64_t random;
    firing shot;
    world alone; /* Where one TNT at a time burns down its fuse. */
} volley;

static vec3 random_kick(uint64_t *state, unsigned loose)
{
    vec3 kick = tnt_random_kick(state);
    return vec3_of(loose & LOOSE_X ? kick.x : 0, kick.y, loose & LOOSE_Z ? kick.z : 0);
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

static bool projectile_is_loose(const tnt_spec *spec)
{
    return spec->loose && spec->info.projectile == TNT_PRIMED_TNT;
}

static void add_stack(volley *v, const design *plan, size_t k)
{
    firing *f = &v->shot;
    vec3 feet = tnt_firing_feet(f, k, plan->places[k]);
    unsigned loose = f->gun->spec->stacks[k].loose;
    int tick = design_tick(plan, k);
    if (!loose && plan->counts[k] > 0)
        tnt_firing_add_charges(f, k, (int64_t)plan->counts[k], feet, tick);
    for (int64_t i = 0; loose && i < (int64_t)plan->counts[k]; i++)
        tnt_firing_add_charges(f, k, 1, drift(v, feet, loose, FUSE_TICKS - tick).position, tick);
}

static vec3 fire_once(volley *v, const design *plan)
{
    firing *f = &v->shot;
    const tnt_spec *spec = f->gun->spec;
    tnt_world_clear(&f->world);
    int last = (int)tnt_design_stages(plan, spec->stack_count).hi;
    for (int tick = 1; tick <= last; tick++)
        for (size_t k = 0; k < spec->stack_count; k++)
            if (design_tick(plan, k) == tick)
                add_stack(v, plan, k);
    motion start = {spec_start(spec), VEC3_ZERO};
    if (projectile_is_loose(spec))
        start = drift(v, start.position, spec->loose, FUSE_TICKS - plan->ticks);
    start.velocity = vec3_add(start.velocity, spec->velocity);
    tnt_firing_add_projectile(f, start, plan->ticks);
    while (f->world.tick < plan->ticks && f->world.watched->count > 0)
        tnt_world_tick(&f->world);
    vec3 at_last_tick = f->world.watched->position;
    return tnt_firing_finish(f) ? f->world.watched->position : at_last_tick;
}

bool tnt_design_has_loose_tnt(const tnt_spec *spec, const design *plan)
{
    for (size_t k = 0; k < spec->stack_count; k++)
        if (spec->stacks[k].loose && (!plan || plan->counts[k] > 0))
            return true;
    return projectile_is_loose(spec);
}

typedef struct {
    double entities; /* Loose charges are one each, and a held stack is one in all. */
    double charges;
} volley_size;

static volley_size size_of(const tnt_spec *spec, const design *plan)
{
    volley_size size = {.entities = 1};
    for (size_t k = 0; k < spec->stack_count; k++) {
        size.charges += plan->counts[k];
        size.entities += spec->stacks[k].loose ? plan->counts[k] : 1;
    }
    return size;
}

double tnt_volley_cost(const tnt_spec *spec, const design *plan)
{
    volley_size size = size_of(spec, plan);
    return size.entities * (size.charges + plan->ticks + FUSE_TICKS);
}

tnt_status tnt_volley_check_size(const tnt_spec *spec, const design *plan, double shots,
                                 tnt_message *error)
{
    volley_size size = size_of(spec, plan);
    TRY(tnt_check_replay_size(size.entities, size.charges, plan->ticks, "charges", error));
    double most_shots =
        lesser(floor(MAX_SPREAD_SIZE / tnt_volley_cost(spec, plan)), TNT_MAX_SPREAD_SHOTS);
    if (shots < 1 || shots > most_shots)
        return FAIL(error, out_of_range, "shots", BRIEF(shots), "1", BRIEF(most_shots));
    return TNT_OK;
}

tnt_status tnt_volley_fire(const cannon *gun, const design *plan, uint64_t seed, vec3 *landings,
                           size_t shots, tnt_message *error)
{
    const tnt_spec *spec = gun->spec;
    volley v = {.random = seed};
    tnt_status status = tnt_firing_init(&v.shot, gun, (size_t)size_of(spec, plan).entities, error);
    if (status == TNT_OK)
        status = tnt_world_init(&v.alone, spec_release(spec), &spec->blocks, 1, error);
    for (size_t i = 0; status == TNT_OK && i < shots; i++)
        landings[i] = fire_once(&v, plan);
    tnt_firing_release(&v.shot);
    tnt_world_release(&v.alone);
    return status;
}

static double distance_95(const vec3 *landings, size_t shots, const box3 *from, double *distances)
{
    for (size_t i = 0; i < shots; i++)
        distances[i] = box_distance(from, landings[i]);
    tnt_sort_doubles(distances, shots);
    return distances[(shots * 95 + 99) / 100 - 1];
}

volley_summary tnt_volley_summarise(const vec3 *landings, size_t shots, const box3 *target,
                                    double tolerance, double *scratch)
{
    vec3 sum = VEC3_ZERO;
    double hits = 0;
    for (size_t i = 0; i < shots; i++) {
        sum = vec3_add(sum, vec3_sub(landings[i], landings[0]));
        hits += box_distance(target, landings[i]) <= tolerance;
    }
    vec3 mean = vec3_add_scaled(landings[0], 1 / (double)shots, sum);
    double radius_95 = distance_95(landings, shots, &(box3){mean, mean}, scratch);
    return (volley_summary){mean, radius_95, distance_95(landings, shots, target, scratch),
                            hits / (double)shots};
}

/* Agresti and Coull's: as if two more had hit, and two more missed. */
double tnt_chance_error(double chance, double shots)
{
    double share = (chance * shots + 2) / (shots + 4);
    return sqrt(share * (1 - share) / (shots + 4));
}
