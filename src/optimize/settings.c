#include "optimize/settings.h"

#include "optimize/mounts.h"

#include <stdlib.h>
#include <string.h>

/* Finding the limit in the way can cost ten searches, so later misses get a brief reason. */
#define EXPLAINING_WORK 1e8
enum { EXPLAINED_MISSES = 100 };

static void describe_stacks(setting_sheet *sheet)
{
    const tnt_spec *spec = sheet->cannon;
    for (size_t k = 0; k < spec->stack_count; k++) {
        const stack_spec *stack = &spec->stacks[k];
        tnt_charge *charge = &sheet->stacks.charges[k];
        vec3 place = VEC3_ZERO;
        tnt_stack_place_now(stack, &place);
        charge->name = stack->name;
        vec3_store(tnt_place_to_offset(spec, stack, place), charge->offset);
        vec3_store(stack->by_position ? place : tnt_offset_to_feet(spec, place), charge->position);
    }
}

tnt_status tnt_sheet_begin(setting_sheet *sheet, tnt_spec *chosen, size_t target_count,
                           tnt_message *error)
{
    sheet->cannon = chosen;
    sheet->kept = calloc(target_count, sizeof *sheet->kept);
    sheet->settings = calloc(target_count, sizeof(tnt_setting *));
    if (!sheet->kept || !sheet->settings)
        return OUT_OF_MEMORY(error);
    TRY(tnt_report_init(&sheet->stacks, chosen, error));
    describe_stacks(sheet);
    sheet->coverage = (tnt_coverage){.cannon = chosen,
                                     .built = sheet->built ? tnt_built_shot(sheet->built) : NULL,
                                     .stack_count = chosen->stack_count,
                                     .stacks = sheet->stacks.charge_list,
                                     .settings = sheet->settings,
                                     .warnings = sheet->warnings.items};
    return TNT_OK;
}

void tnt_sheet_add_target(setting_sheet *sheet, const char *name, const tnt_target *target)
{
    size_t index = sheet->coverage.setting_count++;
    kept_setting *kept = &sheet->kept[index];
    kept->setting = (tnt_setting){name, *target, &kept->result};
    sheet->settings[index] = &kept->setting;
}

static tnt_status keep_shot(shot_report *report, const tnt_spec *spec, const tnt_shot *shot,
                            tnt_message *error)
{
    TRY(tnt_report_init(report, spec, error));
    report->shot = *shot;
    report->shot.charges = report->charge_list;
    report->shot.change_count = 0;
    bool *switches = report->switches;
    for (size_t k = 0; k < shot->charge_count; k++) {
        const tnt_charge *charge = shot->charges[k];
        report->charges[k] = *charge;
        report->charges[k].switches = memcpy(switches, charge->switches, charge->switch_count);
        switches += charge->switch_count;
    }
    return TNT_OK;
}

static tnt_status keep_result(kept_setting *kept, const tnt_spec *spec, const tnt_result *result,
                              tnt_message *error)
{
    kept->solution = &kept->report.shot;
    kept->result = (tnt_result){.hit = result->hit,
                                .proven = result->proven,
                                .cancelled = result->cancelled,
                                .work = result->work,
                                .solution_count = result->solution_count,
                                .solutions = &kept->solution};
    if (result->solution_count > 0)
        TRY(keep_shot(&kept->report, spec, result->solutions[0], error));
    if (result->hit)
        return TNT_OK;
    kept->result.reason = kept->reason = malloc(sizeof *kept->reason);
    if (!kept->reason)
        return OUT_OF_MEMORY(error);
    if (result->reason)
        *kept->reason = *result->reason;
    else if (result->solution_count > 0)
        SAY(kept->reason, row_missed, "target", BRIEF(kept->solution->miss));
    else
        SAY(kept->reason, row_without_shot, "target", NULL);
    return TNT_OK;
}

/* A wired cannon's row of repeaters has a fixed length. */
static void set_row(tnt_shot *shot, size_t length)
{
    size_t steps = shot->ticks > 0 ? (size_t)(shot->ticks - 1) / 2 : 0;
    shot->repeater_count = steps >= length && steps <= 4 * length ? length : 0;
    for (size_t i = 0; i < shot->repeater_count; i++)
        shot->repeaters[i] = (uint8_t)(steps / length + (i < steps % length));
}

static void keep_new_warnings(warning_list *kept, const tnt_result *result)
{
    for (size_t i = 0; i < result->warning_count; i++) {
        size_t same = 0;
        while (same < kept->count && kept->items[same].code != result->warnings[i].code)
            same++;
        tnt_message *added = same == kept->count ? tnt_warning_add(kept) : NULL;
        if (added)
            *added = result->warnings[i];
    }
}

static bool goes_on(const tnt_progress *progress, void *watch)
{
    (void)progress;
    return watch_goes_on(watch);
}

static tnt_status aim_at_each(setting_sheet *sheet, tnt_solver *solver, progress_watch *watch,
                              tnt_message *error)
{
    tnt_coverage *coverage = &sheet->coverage;
    double miss = 0;
    double shots = 0;
    double work = 0;
    for (size_t i = 0; i < coverage->setting_count; i++) {
        const tnt_result *result = NULL;
        TRY(tnt_solver_solve(solver, &sheet->kept[i].setting.target, &result, error));
        work += (double)result->work;
        if (watch_goes_on(watch) && !coverage->area && work < EXPLAINING_WORK &&
            i - coverage->hit_count < EXPLAINED_MISSES)
            TRY(tnt_solver_explain(solver, error));
        TRY(keep_result(&sheet->kept[i], sheet->cannon, result, error));
        if (coverage->built && coverage->built->mount->wiring)
            set_row(&sheet->kept[i].report.shot, coverage->built->repeater_count);
        keep_new_warnings(&sheet->warnings, result);
        coverage->hit_count += result->hit;
        coverage->proven &= result->proven;
        shots += (double)result->solution_count;
        miss += result->solution_count > 0 ? result->solutions[0]->miss : 0;
    }
    coverage->mean_miss = shots > 0 ? miss / shots : NAN;
    coverage->warning_count = sheet->warnings.count;
    coverage->cancelled = watch->is_cancelled;
    return TNT_OK;
}

/* The targets share a part of the limit, but each is worth a brief search however many they are. */
static uint64_t work_per_target(uint64_t limit, size_t targets)
{
    uint64_t share = (uint64_t)(SETTINGS_SHARE * (double)limit / (double)targets);
    uint64_t least = limit < BRIEF_WORK ? limit : BRIEF_WORK;
    return share > least ? share : least;
}

tnt_status tnt_sheet_fill(setting_sheet *sheet, progress_watch *watch, tnt_message *error)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 1;
    options.explain = false;
    options.work_limit = work_per_target(watch->options->work_limit, sheet->coverage.setting_count);
    options.progress = goes_on;
    options.progress_context = watch;
    tnt_solver *solver = NULL;
    TRY(tnt_solver_create(sheet->cannon, &options, &solver, error));
    tnt_status status = aim_at_each(sheet, solver, watch, error);
    tnt_solver_free(solver);
    return status;
}

void tnt_sheet_release(setting_sheet *sheet)
{
    for (size_t i = 0; i < sheet->coverage.setting_count; i++) {
        tnt_report_release(&sheet->kept[i].report);
        free(sheet->kept[i].reason);
    }
    free(sheet->kept);
    free(sheet->settings);
    tnt_report_release(&sheet->stacks);
    tnt_spec_free(sheet->cannon);
    tnt_built_mount_free(sheet->built);
    memset(sheet, 0, sizeof *sheet);
}
