/* tnt_simulate: the formulas, forward. */
#include "shot/warnings.h"

#include <stdlib.h>

typedef struct {
    tnt_flight flight; /* First, so that the caller's pointer leads back to the whole. */
    shot_report report;
    tnt_state *states;
    warning_list warnings;
} flight_record;

static tnt_status fly(flight_record *record, const cannon *gun, const design *plan,
                      tnt_message *error)
{
    const tnt_spec *spec = gun->spec;
    TRY(tnt_report_init(&record->report, spec, error));
    record->states = calloc((size_t)plan->ticks, sizeof *record->states);
    if (!record->states)
        return OUT_OF_MEMORY(error);

    motion launch = tnt_cannon_launch(gun, plan);
    for (int tick = 1; tick <= plan->ticks; tick++) {
        motion now = tnt_flight_after(&gun->law, launch, tick);
        tnt_state *state = &record->states[tick - 1];
        state->tick = tick;
        vec3_store(now.position, state->position);
        vec3_store(now.velocity, state->velocity);
    }
    box3 box = target_box(&spec->info.target);
    const box3 *target = spec->info.has_target ? &box : NULL;
    tnt_report_fill(&record->report, gun, plan, target);
    tnt_warn_about_shot(&record->warnings, spec, &record->report, target);
    record->flight = (tnt_flight){.shot = &record->report.shot,
                                  .state_count = (size_t)plan->ticks,
                                  .states = record->states,
                                  .warning_count = record->warnings.count,
                                  .warnings = record->warnings.items};
    return TNT_OK;
}

tnt_status tnt_simulate(const tnt_spec *spec, tnt_flight **flight, tnt_message *error)
{
    *flight = NULL;
    flight_record *record = calloc(1, sizeof *record);
    if (!record)
        return OUT_OF_MEMORY(error);
    cannon gun;
    design plan = {0};
    tnt_status status = tnt_cannon_init(&gun, spec, error);
    if (status == TNT_OK)
        status = tnt_design_init(&plan, spec->stack_count, error);
    if (status == TNT_OK)
        status = tnt_design_as_built(&gun, &plan, error);
    if (status == TNT_OK)
        status = fly(record, &gun, &plan, error);
    tnt_design_release(&plan);
    tnt_cannon_release(&gun);
    if (status == TNT_OK)
        *flight = &record->flight;
    else
        tnt_flight_free(&record->flight);
    return status;
}

void tnt_flight_free(tnt_flight *flight)
{
    flight_record *record = (flight_record *)flight;
    if (!record)
        return;
    tnt_report_release(&record->report);
    free(record->states);
    free(record);
}
