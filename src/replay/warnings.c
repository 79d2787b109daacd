#include "replay/warnings.h"

#include "model/push.h"

/* A drop this deep is more than the lie of ordinary land. */
#define FAR_BELOW 10.0

static void warn_about_timing(warning_list *warnings, const tnt_shot *shot)
{
    if (shot->ticks > FUSE_TICKS)
        SAY(tnt_warning_add(warnings), past_fuse, "ticks", EXACT(shot->ticks), EXACT(FUSE_TICKS));
    else if (shot->ticks > LAST_SETTLED_TICK)
        SAY(tnt_warning_add(warnings), still_hopping, "ticks", EXACT(shot->ticks),
            EXACT(LAST_SETTLED_TICK));
}

static void warn_about_heights(warning_list *warnings, const tnt_spec *spec,
                               const shot_report *report, const box3 *target)
{
    const tnt_mount *mount = report->shot.mount;
    double start = mount && mount->site_was_chosen ? mount->site[AXIS_Y] : spec_start(spec).y;
    double drop = start - report->shot.landing[AXIS_Y];
    if (target && isinf(target->lo.y) && isinf(target->hi.y) && drop > FAR_BELOW &&
        isinf(spec->ground))
        SAY(tnt_warning_add(warnings), ends_far_below, "target[1]", BRIEF(round(drop)));
    if (report->heights.hi > spec->ceiling + HEIGHT_SLACK)
        SAY(tnt_warning_add(warnings), breaks_ceiling, "ceiling", BRIEF(report->heights.hi),
            EXACT(spec->ceiling));
    if (report->heights.lo < spec->floor - HEIGHT_SLACK)
        SAY(tnt_warning_add(warnings), breaks_floor, "floor", BRIEF(report->heights.lo),
            EXACT(spec->floor));
}

static void warn_about_idle_charges(warning_list *warnings, const tnt_spec *spec,
                                    const tnt_shot *shot)
{
    for (size_t k = 0; k < shot->charge_count; k++) {
        const tnt_charge *charge = shot->charges[k];
        double distance = vec3_length(vec3_load(charge->offset));
        if (charge->count > 0 && charge->tick == 1 && distance >= BLAST_REACH)
            SAY(tnt_warning_add(warnings), no_push, place_path(spec, k).text, charge->name,
                BRIEF(distance));
    }
}

void tnt_warn_about_shot(warning_list *warnings, const tnt_spec *spec, const shot_report *report,
                         const box3 *target)
{
    if (spec->info.projectile == TNT_PRIMED_TNT)
        warn_about_timing(warnings, &report->shot);
    warn_about_heights(warnings, spec, report, target);
    warn_about_idle_charges(warnings, spec, &report->shot);
}

/* Where the spec fixes a stack's place, the builder has something there to hold it. */
static void warn_about_placed_stacks(warning_list *warnings, const tnt_spec *spec,
                                     const tnt_shot *shot)
{
    for (size_t k = 0; k < shot->charge_count && !(spec->held & VARY_OFFSET); k++) {
        for (int axis = 0; axis < AXES && shot->charges[k]->count > 0; axis++) {
            if (spec->stacks[k].place[axis].min != spec->stacks[k].place[axis].max) {
                SAY(tnt_warning_add(warnings), charges_held, "charges", NULL);
                return;
            }
        }
    }
}

static void warn_about_flying_on(warning_list *warnings, const cannon *gun, const tnt_shot *shot)
{
    tnt_projectile type = gun->spec->info.projectile;
    if (type == TNT_PRIMED_TNT || !shot->is_hit)
        return;
    motion end = {vec3_load(shot->landing), vec3_load(shot->velocity)};
    cell_name cell = tnt_cell_name(tnt_backstop_cell(type, &gun->law, end));
    if (is_thrown(type))
        SAY(tnt_warning_add(warnings), passes_through, "target", EXACT(shot->ticks), cell.text);
    else
        SAY(tnt_warning_add(warnings), sand_passes_through, "target", EXACT(shot->ticks),
            cell.text);
}

void tnt_warn_about_answer(warning_list *warnings, const cannon *gun, const shot_report *report,
                           const box3 *target)
{
    const tnt_spec *spec = gun->spec;
    if (!spec_has_terrain(spec) && !report->shot.mount) {
        warn_about_flying_on(warnings, gun, &report->shot);
        if (!spec->info.is_staged)
            warn_about_placed_stacks(warnings, spec, &report->shot);
    }
    tnt_warn_about_shot(warnings, spec, report, target);
    tnt_foresee_server(warnings, gun, report);
}

void tnt_warn_about_bare_cannon(warning_list *warnings, const tnt_spec *spec)
{
    box3 around = box_grown(&(box3){spec_start(spec), spec_start(spec)}, BLAST_REACH);
    block_scan scan = tnt_blocks_near(&spec->blocks, &around);
    if (!has_blocks(&spec->blocks) || spec->mount.is_searched || tnt_blocks_next(&scan) ||
        spec->ground > around.lo.y)
        return;
    for (const stack_spec *stack = spec->stacks; stack < spec->stacks + spec->stack_count;
         stack++) {
        if (!stack_is_continuous(stack) && stack->count.max > 1) {
            SAY(tnt_warning_add(warnings), bare_cannon, "blocks", stack->name);
            return;
        }
    }
}
