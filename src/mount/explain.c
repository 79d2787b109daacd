#include "mount/explain.h"

/* Whether the search hits with these limits; `found` is then the design. */
static bool hits_with(hunt trial, ranked_mount *found)
{
    podium one = {.top = 1, .entries = found};
    trial.podium = &one;
    trial.minimize = MINIMIZE_CHARGES;
    trial.work_limit /= 8;
    tnt_hunt(&trial);
    return one.count > 0;
}

static bool needs_to_sink(const hunt *h)
{
    double latest = tnt_quantity_at_most(&h->ticks, SEATING_TIME);
    flight_terms terms = tnt_flight_terms(&h->problem->gun->law, (int)latest);
    return h->target.hi.y < h->problem->plot.site.y + terms.drop + 0.15 * terms.reach;
}

void tnt_explain_hunt(const hunt *asked, bool ran_out, tnt_message *reason)
{
    const tnt_spec *spec = asked->problem->gun->spec;
    const podium *best = asked->podium;
    ranked_mount found;
    hunt more_charges = *asked;
    hunt any_height = *asked;
    more_charges.counts = tnt_default_count();
    any_height.heights = (span){-INFINITY, INFINITY};
    bool has_limit = asked->counts.min > 1 || asked->counts.max < more_charges.counts.max;
    bool has_ceiling = isfinite(spec->ceiling);
    if (needs_to_sink(asked))
        SAY(reason, too_low_for_mount, "target", NULL);
    else if ((has_ceiling || isfinite(spec->floor)) && hits_with(any_height, &found))
        SAY(reason, heights_in_mounts_way, has_ceiling ? "ceiling" : "floor",
            BRIEF(found.shot.count));
    else if (has_limit && hits_with(more_charges, &found))
        SAY(reason, mount_needs_charges,
            spec->max_charges <= asked->counts.max ? "max_charges" : "charges[0].count",
            BRIEF(found.shot.count));
    else if (best->count > 0 && ran_out)
        SAY(reason, mount_work_ran_out, NULL, BRIEF(best->entries[0].key.miss));
    else if (best->count > 0 && asked->problem->is_tuning)
        SAY(reason, pistons_in_the_way, "target", BRIEF(best->entries[0].key.miss));
    else if (best->count > 0 && !spec->mount.all_blocks)
        SAY(reason, no_common_mount_hits, "tolerance", BRIEF(spec->info.tolerance),
            BRIEF(best->entries[0].key.miss));
    else if (best->count > 0)
        SAY(reason, no_mount_hits, "tolerance", BRIEF(spec->info.tolerance),
            BRIEF(best->entries[0].key.miss));
    else
        SAY(reason, no_mount_fits, "target", NULL);
}
