#include "optimize/mounts.h"

#include "mount/mount.h"

#include <stdlib.h>

struct built_mount {
    tnt_options options;
    cannon gun;
    source *mounts;
    box3 *targets;
    shot_report report;
};

static bool goes_on(const tnt_progress *progress, void *context)
{
    progress_watch *watch = context;
    watch->progress.share = lesser(2 * (double)progress->work / (double)progress->work_limit, 1);
    if (progress->best_miss <= (double)watch->progress.target_count)
        watch->progress.hit_count = watch->progress.target_count - (size_t)progress->best_miss;
    return watch_goes_on(watch);
}

static tnt_status prepare(built_mount *b, const cannon_request *request, tnt_message *error)
{
    b->options = (tnt_options)TNT_OPTIONS_DEFAULT;
    b->options.top = 1;
    b->options.work_limit = request->options->work_limit;
    b->options.progress = goes_on;
    b->options.progress_context = request->watch;
    if (!(b->targets = calloc(request->target_count, sizeof *b->targets)))
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < request->target_count; i++)
        b->targets[i] = target_box(&request->targets[i]);
    TRY(tnt_cannon_init(&b->gun, request->spec, error));
    TRY(tnt_report_init(&b->report, request->spec, error));
    return tnt_mount_source(&b->gun, &b->options, &b->mounts, error);
}

/* It is set for whichever target is nearest. */
static void measure_miss(tnt_shot *shot, const box3 *targets, const cannon_request *request)
{
    for (size_t i = 0; i < request->target_count; i++)
        shot->miss = lesser(shot->miss, box_distance(&targets[i], vec3_load(shot->landing)));
    shot->is_hit = shot->miss <= request->spec->info.tolerance;
}

tnt_status tnt_choose_mount(const cannon_request *request, cannon_choice *choice,
                            tnt_message *error)
{
    built_mount *b = choice->built = calloc(1, sizeof *b);
    if (!b)
        return OUT_OF_MEMORY(error);
    search_outcome found;
    TRY(prepare(b, request, error));
    TRY(tnt_mount_for_list(b->mounts, b->targets, request->target_count, &found, error));
    /* If none hits anything, the one that comes nearest to the first target is shown. */
    if (found.best->count == 0)
        TRY(b->mounts->methods->search(b->mounts, b->targets, &found, error));
    if (found.best->count == 0)
        return FAIL(error, no_mount_fits, "site", NULL);
    TRY(b->mounts->methods->report(b->mounts, 0, &b->report, NULL, error));
    measure_miss(&b->report.shot, b->targets, request);
    return tnt_spec_of_shot(request->spec, &b->report.shot, &choice->cannon, error);
}

const tnt_shot *tnt_built_shot(const built_mount *built)
{
    return &built->report.shot;
}

void tnt_built_mount_free(built_mount *built)
{
    if (!built)
        return;
    source_free(built->mounts);
    tnt_report_release(&built->report);
    tnt_cannon_release(&built->gun);
    free(built->targets);
    free(built);
}
