/* What a server with default settings would do to a shot. */
#include "replay/warnings.h"

#define SPIGOT_TNT_PER_TICK 100
#define SIMULATION_DISTANCE 10
#define CHUNK 16

static double chunks_apart(double a, double b)
{
    return fabs(floor(a / CHUNK) - floor(b / CHUNK));
}

static bool is_unloaded(vec3 place, vec3 start)
{
    return greater(chunks_apart(place.x, start.x), chunks_apart(place.z, start.z)) >
           SIMULATION_DISTANCE;
}

/* From 1.21.2 a pearl loads the chunks that it is in. */
static bool loads_chunks(const game_rules *rules, tnt_projectile type)
{
    return type == TNT_ENDER_PEARL && rules->bodies[type].order == GRAVITY_DRAG_MOVE;
}

static void name_unloaded_tick(warning_list *warnings, int64_t tick)
{
    SAY(tnt_warning_add(warnings), leaves_loaded_chunks, "target", EXACT(tick),
        EXACT(SIMULATION_DISTANCE));
}

void tnt_warn_about_tnt_count(warning_list *warnings, double most_tnt)
{
    if (most_tnt > SPIGOT_TNT_PER_TICK)
        SAY(tnt_warning_add(warnings), tnt_per_tick, "charges", BRIEF(most_tnt),
            EXACT(SPIGOT_TNT_PER_TICK));
}

void tnt_warn_about_chunks(warning_list *warnings, vec3 start, const tnt_flight *flight)
{
    /* An entity needs its chunk in order to start a tick, so where the last one ends is no matter.
     */
    for (size_t i = 0; i < flight->state_count && flight->states[i].tick < flight->last_tick; i++) {
        if (is_unloaded(vec3_load(flight->states[i].position), start)) {
            name_unloaded_tick(warnings, flight->states[i].tick);
            return;
        }
    }
}

void tnt_warn_about_server(warning_list *warnings, const world *w, double most_tnt,
                           const tnt_flight *flight)
{
    tnt_warn_about_tnt_count(warnings, most_tnt);
    if (!loads_chunks(&w->rules, w->watched->type))
        tnt_warn_about_chunks(warnings, w->watched->start, flight);
}

void tnt_warn_about_design_chunks(warning_list *warnings, firing *f, const design *plan)
{
    world *w = &f->world;
    tnt_firing_load(f, plan);
    while (w->tick < plan->ticks && w->watched->count > 0 &&
           !loads_chunks(&w->rules, w->watched->type)) {
        if (is_unloaded(w->watched->position, w->watched->start)) {
            name_unloaded_tick(warnings, w->tick);
            return;
        }
        tnt_world_tick(w);
    }
}

/* How many times its launch velocity the projectile can move on this axis, and stay loaded. */
static double loaded_reach(motion launch, int axis)
{
    double velocity = launch.velocity.axis[axis];
    double chunks = velocity > 0 ? SIMULATION_DISTANCE + 1 : -SIMULATION_DISTANCE;
    double start = launch.position.axis[axis];
    return fabs((floor(start / CHUNK) + chunks) * CHUNK - start) / fabs(velocity);
}

void tnt_foresee_server(warning_list *warnings, const cannon *gun, const shot_report *report)
{
    const tnt_shot *shot = &report->shot;
    tnt_projectile type = gun->spec->info.projectile;
    tnt_warn_about_tnt_count(warnings, (double)shot->total_charges + (type == TNT_PRIMED_TNT));
    /* A staged shot has no one launch. */
    if (gun->spec->info.is_staged || loads_chunks(&gun->rules, type) ||
        !is_unloaded(vec3_load(shot->landing), report->launch.position))
        return;
    double reach =
        lesser(loaded_reach(report->launch, AXIS_X), loaded_reach(report->launch, AXIS_Z));
    double tick = greater(ceil(log(1 - reach / gun->law.full_reach) / log(gun->law.drag)), 1);
    /* Only TNT ends with tick T; the others have to start one more. */
    if (reach < gun->law.full_reach && tick <= (double)shot->ticks - (type == TNT_PRIMED_TNT))
        name_unloaded_tick(warnings, (int64_t)tick);
}
