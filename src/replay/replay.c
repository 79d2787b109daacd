/* tnt_replay: a design, as the game plays it, beside the formulas. */
#include "replay/facings.h"
#include "replay/record.h"
#include "replay/warnings.h"

#include <stdlib.h>

/* The design's T, or the later tick in which its shot ends on impact. */
static int last_tick(firing *f, const design *plan)
{
    if (!ends_on_impact(f->gun->spec))
        return plan->ticks;
    tnt_firing_load(f, plan);
    return tnt_firing_finish(f) && f->world.tick > plan->ticks ? f->world.tick : plan->ticks;
}

static tnt_status play(firing *f, const design *built, void *context, tnt_message *error)
{
    flight_record *record = context;
    const tnt_spec *spec = f->gun->spec;
    box3 box = target_box(&spec->info.target);
    const box3 *target = spec->info.has_target ? &box : NULL;
    TRY(tnt_report_init(&record->report, spec, error));
    TRY(tnt_report_init(&record->formulas, spec, error));
    double tnt = spec->info.projectile == TNT_PRIMED_TNT;
    for (size_t k = 0; k < spec->stack_count; k++)
        tnt += built->counts[k];
    TRY(tnt_check_replay_size((double)spec->stack_count + 1, tnt, built->ticks, "charges", error));

    const design *plan =
        &(design){built->counts, built->places, last_tick(f, built), built->delays};
    TRY(tnt_record_make_room(record, plan->ticks, error));
    tnt_report_fill(&record->formulas, f->gun, plan, target);

    tnt_firing_load(f, plan);
    tnt_record_play(record, &f->world, plan->ticks);
    const entity *projectile = f->world.watched;
    span heights = {projectile->position.y, projectile->position.y};
    for (size_t i = 0; i < record->flight.state_count; i++)
        heights = span_including(heights, record->states[i].position[AXIS_Y]);
    tnt_report_flight(&record->report, f->gun, plan,
                      (motion){projectile->position, projectile->velocity}, heights, target);
    record->flight.shot = &record->report.shot;
    record->flight.formulas = &record->formulas.shot;

    warning_list *warnings = &record->warnings;
    tnt_name_causes(warnings, f, plan);
    record->flight.cause_count = warnings->count;
    record->report.shot.is_hit &= tnt_firing_has_arrived(f);
    tnt_warn_about_ending(warnings, f);
    tnt_name_shielding(warnings, f, plan);
    tnt_warn_about_held_stacks(warnings, f, plan);
    tnt_warn_about_blocks(warnings, &f->world);
    tnt_warn_about_server(warnings, &f->world, tnt, &record->flight);
    tnt_warn_about_shot(warnings, spec, &record->report, target);
    return record->report.shot.is_hit ? TNT_OK
                                      : tnt_warn_about_facing(warnings, spec, 0, spec_start(spec),
                                                              projectile->position, error);
}

tnt_status tnt_replay(const tnt_spec *spec, tnt_flight **flight, tnt_message *error)
{
    if (spec->info.is_machine)
        return tnt_replay_machine(spec, 0, 1, flight, error);
    flight_record *record = calloc(1, sizeof *record);
    return tnt_record_finish(
        record, record ? tnt_with_firing(spec, play, record, error) : OUT_OF_MEMORY(error), flight);
}
