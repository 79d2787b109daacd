/* The public optimizer. It has a method choose the cannon on a sample of the targets, and then aims
 * that cannon at all of them. */
#include "base/options.h"
#include "base/random.h"
#include "optimize/area.h"
#include "optimize/mounts.h"
#include "optimize/offsets/offsets.h"
#include "optimize/settings.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TARGETS = 10000, SAMPLE_SIDE = 16, MAX_SAMPLE = SAMPLE_SIDE * SAMPLE_SIDE };

typedef struct {
    char *name;
    tnt_target target;
} named_target;

struct tnt_optimizer {
    tnt_optimize_options options;
    tnt_spec *spec; /* A copy that minimizes the miss. */
    size_t target_count, most_targets;
    named_target *targets;
    tnt_target area;
    tnt_target sample[MAX_SAMPLE];
    setting_sheet sheet;
};

static cannon_method *method_for(const tnt_spec *spec)
{
    return spec->mount.is_searched ? tnt_choose_mount : tnt_choose_offsets;
}

static tnt_status prepare(tnt_optimizer *optimizer, const tnt_spec *spec,
                          const tnt_optimize_options *given, tnt_message *error)
{
    tnt_optimize_options *options = &optimizer->options;
    *options = (tnt_optimize_options)TNT_OPTIMIZE_OPTIONS_DEFAULT;
    TRY(tnt_take_options(options, sizeof *options, given, error));
    if (options->evaluations < 1 || options->evaluations > TNT_MAX_EVALUATIONS)
        return FAIL(error, out_of_range, "evaluations", EXACT(options->evaluations), "1",
                    BRIEF(TNT_MAX_EVALUATIONS));
    if (spec->info.is_machine)
        return FAIL(error, machine_is_no_design, "presses", NULL);
    if (spec->mount.is_wired && !spec->mount.has_site)
        return FAIL(error, wired_needs_site, NULL, NULL);
    if (spec->mount.is_searched && !spec->mount.has_site)
        return FAIL(error, mount_not_searched, NULL, NULL);
    TRY(tnt_spec_copy(spec, &optimizer->spec, error));
    optimizer->spec->minimize = MINIMIZE_MISS;
    optimizer->spec->held = 0;
    size_t listable = MAX_LISTED_STACKS / spec->stack_count;
    optimizer->most_targets = listable < MAX_TARGETS ? listable : MAX_TARGETS;
    optimizer->targets = calloc(optimizer->most_targets, sizeof *optimizer->targets);
    return optimizer->targets ? TNT_OK : OUT_OF_MEMORY(error);
}

tnt_status tnt_optimizer_create(const tnt_spec *spec, const tnt_optimize_options *options,
                                tnt_optimizer **optimizer, tnt_message *error)
{
    *optimizer = calloc(1, sizeof **optimizer);
    if (!*optimizer)
        return OUT_OF_MEMORY(error);
    tnt_status status = prepare(*optimizer, spec, options, error);
    if (status != TNT_OK) {
        tnt_optimizer_free(*optimizer);
        *optimizer = NULL;
    }
    return status;
}

void tnt_optimizer_free(tnt_optimizer *optimizer)
{
    if (!optimizer)
        return;
    tnt_sheet_release(&optimizer->sheet);
    for (size_t i = 0; i < optimizer->target_count; i++)
        free(optimizer->targets[i].name);
    free(optimizer->targets);
    tnt_spec_free(optimizer->spec);
    free(optimizer);
}

tnt_status tnt_optimizer_add_target(tnt_optimizer *optimizer, const char *name,
                                    const tnt_target *target, tnt_message *error)
{
    if (!tnt_target_is_sound(target))
        return FAIL(error, bad_target, "target", BRIEF(MAX_COORDINATE));
    if (optimizer->target_count == optimizer->most_targets)
        return FAIL(error, too_many_targets_to_serve, NULL, BRIEF(optimizer->most_targets));
    char *kept = strdup(name ? name : "");
    if (!kept)
        return OUT_OF_MEMORY(error);
    optimizer->targets[optimizer->target_count++] = (named_target){kept, *target};
    return TNT_OK;
}

/* Of a long list, one at random from each of MAX_SAMPLE stretches, since it may be a grid. */
static size_t take_sample(tnt_optimizer *optimizer, const tnt_target *area)
{
    size_t listed = optimizer->target_count;
    size_t count = area || listed > MAX_SAMPLE ? MAX_SAMPLE : listed;
    uint64_t random = 1;
    for (size_t i = 0; i < count; i++) {
        size_t first = i * listed / count;
        size_t pick = first + random_below(&random, (i + 1) * listed / count - first);
        optimizer->sample[i] =
            area ? tnt_area_point(area, i, SAMPLE_SIDE, &random) : optimizer->targets[pick].target;
    }
    return count;
}

static void list_targets(tnt_optimizer *optimizer, const tnt_target *area)
{
    uint64_t random = 2; /* Not the sample's seed. */
    for (size_t i = 0; area && i < AREA_POINTS; i++) {
        tnt_target point = tnt_area_point(area, i, AREA_SIDE, &random);
        tnt_sheet_add_target(&optimizer->sheet, "", &point);
    }
    for (size_t i = 0; !area && i < optimizer->target_count; i++)
        tnt_sheet_add_target(&optimizer->sheet, optimizer->targets[i].name,
                             &optimizer->targets[i].target);
}

static tnt_status check_question(const tnt_optimizer *optimizer, const tnt_target *area,
                                 tnt_message *error)
{
    if (!area)
        return optimizer->target_count > 0 ? TNT_OK : FAIL(error, no_targets_to_serve, NULL, NULL);
    if (!tnt_target_is_sound(area))
        return FAIL(error, bad_target, "area", BRIEF(MAX_COORDINATE));
    size_t most_stacks = MAX_LISTED_STACKS / AREA_POINTS;
    if (optimizer->spec->stack_count > most_stacks)
        return FAIL(error, too_many_searched_stacks, "charges", BRIEF(optimizer->spec->stack_count),
                    BRIEF(most_stacks));
    return tnt_area_check(area, error);
}

tnt_status tnt_optimizer_run(tnt_optimizer *optimizer, const tnt_target *area,
                             const tnt_coverage **coverage, tnt_message *error)
{
    setting_sheet *sheet = &optimizer->sheet;
    *coverage = NULL;
    TRY(check_question(optimizer, area, error));
    tnt_sheet_release(sheet);
    size_t count = area ? AREA_POINTS : optimizer->target_count;
    size_t sampled = take_sample(optimizer, area);
    progress_watch watch = {.options = &optimizer->options, .progress.target_count = sampled};
    cannon_request request = {optimizer->spec, sampled,       optimizer->sample,
                              sampled < count, watch.options, &watch};

    cannon_choice choice = {0};
    tnt_status status = method_for(optimizer->spec)(&request, &choice, error);
    sheet->cannon = choice.cannon;
    sheet->built = choice.built;
    TRY(status);

    TRY(tnt_sheet_begin(sheet, choice.cannon, count, error));
    list_targets(optimizer, area);
    if (area) {
        optimizer->area = *area;
        sheet->coverage.area = &optimizer->area;
    }
    sheet->coverage.evaluations = choice.evaluations + 1;
    sheet->coverage.proven = choice.is_exhaustive && !request.is_sample;
    if (choice.ran_out)
        SAY(tnt_warning_add(&sheet->warnings), optimize_ran_out, NULL,
            BRIEF(sheet->coverage.evaluations));
    TRY(tnt_sheet_fill(sheet, &watch, error));
    *coverage = &sheet->coverage;
    return TNT_OK;
}
