/* tnt_replay_spread: a replay, and a volley beside it. */
#include "replay/record.h"
#include "replay/volley.h"

#include <stdlib.h>

typedef struct {
    flight_record *record;
    uint64_t seed;
    vec3 *landings;
    double *scratch;
} spread_job;

static tnt_status measure(const cannon *gun, const design *plan, void *context, tnt_message *error)
{
    spread_job *job = context;
    const tnt_spec_info *info = &gun->spec->info;
    tnt_spread *spread = &job->record->spread;
    TRY(tnt_volley_check_size(gun->spec, plan, (double)spread->shots, error));
    size_t shots = (size_t)spread->shots;
    job->landings = calloc(shots, sizeof *job->landings);
    job->scratch = calloc(shots, sizeof *job->scratch);
    if (!job->landings || !job->scratch)
        return OUT_OF_MEMORY(error);
    TRY(tnt_volley_fire(gun, plan, job->seed, job->landings, shots, error));

    box3 target = target_box(&info->target);
    volley_summary found =
        tnt_volley_summarise(job->landings, shots, &target, info->tolerance, job->scratch);
    tnt_record_spread(job->record, &found, info->has_target, job->landings, shots);
    if (!tnt_design_has_loose_tnt(gun->spec, plan))
        SAY(tnt_warning_add(&job->record->warnings), nothing_loose, "charges[0].loose", NULL);
    return TNT_OK;
}

tnt_status tnt_replay_spread(const tnt_spec *spec, int64_t shots, uint64_t seed,
                             tnt_flight **flight, tnt_message *error)
{
    if (spec->info.is_machine)
        return tnt_replay_machine(spec, shots, seed, flight, error);
    TRY(tnt_replay(spec, flight, error));
    spread_job job = {.record = (flight_record *)*flight, .seed = seed};
    job.record->spread = (tnt_spread){.shots = shots};
    tnt_status status = tnt_with_design(spec, measure, &job, error);
    free(job.landings);
    free(job.scratch);
    return tnt_record_finish(job.record, status, flight);
}
