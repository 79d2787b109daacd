#include "replay/record.h"

#include <stdlib.h>

tnt_status tnt_record_make_room(flight_record *record, int ticks, tnt_message *error)
{
    record->flight.states = record->states = calloc((size_t)ticks, sizeof *record->states);
    return record->states ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_record_add_state(flight_record *record, motion now)
{
    tnt_state *state = &record->states[record->flight.state_count++];
    state->tick = (int64_t)record->flight.state_count;
    vec3_store(now.position, state->position);
    vec3_store(now.velocity, state->velocity);
}

void tnt_record_play(flight_record *record, world *w, int ticks)
{
    const entity *e = w->watched;
    while (w->tick < ticks && e->count > 0) {
        tnt_world_tick(w);
        /* Sand and pearls do not finish their last tick. */
        if (e->count > 0 || e->ending == TNT_EXPLODED)
            tnt_record_add_state(record, (motion){e->position, e->velocity});
    }
    tnt_flight *flight = &record->flight;
    flight->is_replay = true;
    flight->ending = e->ending;
    flight->last_tick = w->tick;
    vec3_store(e->position, flight->last_position);
    vec3_store(vec3_of(e->position.x, e->position.y + w->blast_height, e->position.z),
               flight->blast_centre);
}

void tnt_record_spread(flight_record *record, const volley_summary *found, bool has_target,
                       const vec3 *landings, size_t count)
{
    tnt_spread *spread = &record->spread;
    record->flight.spread = spread;
    vec3_store(found->mean, spread->mean);
    spread->radius_95 = found->radius_95;
    spread->hit_chance = has_target ? found->hit_chance : NAN;
    spread->hit_chance_error =
        record->machine ? tnt_chance_error(spread->hit_chance, (double)spread->shots) : NAN;
    spread->sample_count = count < MOST_SAMPLED_SHOTS ? count : MOST_SAMPLED_SHOTS;
    spread->sample = (const double(*)[AXES])record->sample;
    for (size_t i = 0; i < spread->sample_count; i++)
        vec3_store(landings[i], record->sample[i]);
}

tnt_status tnt_record_finish(flight_record *record, tnt_status status, tnt_flight **flight)
{
    *flight = status == TNT_OK ? &record->flight : NULL;
    if (status != TNT_OK) {
        tnt_flight_free((tnt_flight *)record);
        return status;
    }
    record->flight.warning_count = record->warnings.count;
    record->flight.warnings = record->warnings.items;
    return TNT_OK;
}

void tnt_flight_free(tnt_flight *flight)
{
    flight_record *record = (flight_record *)flight;
    if (!record)
        return;
    tnt_report_release(&record->report);
    tnt_report_release(&record->formulas);
    tnt_machine_free(record->machine);
    free(record->events);
    free(record->states);
    free(record);
}

tnt_status tnt_with_design(const tnt_spec *spec, design_job job, void *context, tnt_message *error)
{
    cannon gun;
    design plan = {0};
    tnt_status status = tnt_cannon_init(&gun, spec, error);
    if (status == TNT_OK)
        status = tnt_design_init(&plan, spec->stack_count, error);
    if (status == TNT_OK)
        status = tnt_design_as_built(&gun, &plan, error);
    if (status == TNT_OK && job)
        status = job(&gun, &plan, context, error);
    tnt_design_release(&plan);
    tnt_cannon_release(&gun);
    return status;
}

typedef struct {
    firing_job job;
    void *context;
} firing_order;

static tnt_status fire(const cannon *gun, const design *plan, void *context, tnt_message *error)
{
    const firing_order *order = context;
    firing f;
    tnt_status status = tnt_firing_init(&f, gun, 0, error);
    if (status == TNT_OK)
        status = order->job(&f, plan, order->context, error);
    tnt_firing_release(&f);
    return status;
}

tnt_status tnt_with_firing(const tnt_spec *spec, firing_job job, void *context, tnt_message *error)
{
    return tnt_with_design(spec, fire, &(firing_order){job, context}, error);
}

tnt_status tnt_spec_check_design(const tnt_spec *spec, tnt_message *error)
{
    return tnt_with_design(spec, NULL, NULL, error);
}
