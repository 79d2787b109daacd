/* tnt_simulate: the formulas, forward. */
#include "replay/record.h"
#include "replay/warnings.h"

#include <stdlib.h>

static tnt_status fly(const cannon *gun, const design *plan, void *context, tnt_message *error)
{
    flight_record *record = context;
    const tnt_spec *spec = gun->spec;
    TRY(tnt_report_init(&record->report, spec, error));
    TRY(tnt_record_make_room(record, plan->ticks, error));
    motion launch = tnt_cannon_launch(gun, plan);
    motion now = {spec_start(spec), spec->velocity};
    for (int tick = 1; tick <= plan->ticks; tick++) {
        now = spec->info.is_staged ? tnt_cannon_stage(gun, plan, now, tick)
                                   : tnt_flight_after(&gun->law, launch, tick);
        tnt_record_add_state(record, now);
    }

    box3 box = target_box(&spec->info.target);
    const box3 *target = spec->info.has_target ? &box : NULL;
    tnt_report_fill(&record->report, gun, plan, target);
    tnt_warn_about_answer(&record->warnings, gun, &record->report, target);
    if (spec->info.is_staged)
        SAY(tnt_warning_add(&record->warnings), formulas_hold_stages, "charges", NULL);
    if (spec_has_terrain(spec))
        SAY(tnt_warning_add(&record->warnings), formulas_ignore_terrain,
            has_blocks(&spec->blocks) ? "blocks" : "ground", NULL);
    record->flight.shot = &record->report.shot;
    record->flight.last_tick = plan->ticks;
    vec3_store(vec3_load(record->report.shot.landing), record->flight.last_position);
    return TNT_OK;
}

tnt_status tnt_simulate(const tnt_spec *spec, tnt_flight **flight, tnt_message *error)
{
    flight_record *record = calloc(1, sizeof *record);
    return tnt_record_finish(
        record, record ? tnt_with_design(spec, fly, record, error) : OUT_OF_MEMORY(error), flight);
}
