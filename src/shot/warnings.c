#include "shot/warnings.h"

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
    double drop = spec_start(spec).y - report->shot.landing[AXIS_Y];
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
        if (charge->count > 0 && distance >= BLAST_REACH)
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
