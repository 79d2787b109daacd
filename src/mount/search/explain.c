#include "mount/search/search.h"

/* Whether the search hits with these limits; `found` then has the design. */
static bool hits_with(mount_search trial, ranking *found)
{
    trial.best = found;
    trial.minimize = MINIMIZE_CHARGES;
    trial.work_limit /= 8;
    tnt_search_mounts(&trial);
    return found->count > 0;
}

static bool needs_to_sink(const mount_search *s)
{
    double latest = tnt_quantity_at_most(&s->ticks, SEATING_TIME);
    flight_terms terms = tnt_flight_terms(&s->problem->gun->law, (int)latest);
    return s->target->hi.y < s->problem->site.cell.y + terms.drop + 0.15 * terms.reach;
}

static void name_limit(const mount_search *asked, bool ran_out, ranking *found, tnt_message *reason)
{
    const tnt_spec *spec = asked->problem->gun->spec;
    const ranking *best = asked->best;
    mount_search more_charges = *asked;
    mount_search any_height = *asked;
    more_charges.counts = tnt_default_count();
    any_height.heights = (span){-INFINITY, INFINITY};
    bool has_limit = asked->counts.min > 1 || asked->counts.max < more_charges.counts.max;
    bool has_ceiling = isfinite(spec->ceiling);
    if (needs_to_sink(asked))
        SAY(reason, too_low_for_mount, "target", NULL);
    else if ((has_ceiling || isfinite(spec->floor)) && hits_with(any_height, found))
        SAY(reason, heights_in_mounts_way, has_ceiling ? "ceiling" : "floor",
            BRIEF(found->entries[0].plan.counts[0]));
    else if (has_limit && hits_with(more_charges, found))
        SAY(reason, mount_needs_charges,
            spec->max_charges <= asked->counts.max ? "max_charges" : "charges[0].count",
            BRIEF(found->entries[0].plan.counts[0]));
    else if (best->count > 0 && ran_out)
        SAY(reason, mount_work_ran_out, NULL, BRIEF(best->entries[0].miss));
    else if (best->count > 0 && asked->problem->is_tuning)
        SAY(reason, pistons_in_the_way, "target", BRIEF(best->entries[0].miss));
    else if (best->count > 0 && !spec->mount.all_blocks)
        SAY(reason, no_common_mount_hits, "tolerance", BRIEF(spec->info.tolerance),
            BRIEF(best->entries[0].miss));
    else if (best->count > 0)
        SAY(reason, no_mount_hits, "tolerance", BRIEF(spec->info.tolerance),
            BRIEF(best->entries[0].miss));
    else
        SAY(reason, no_mount_fits, "target", NULL);
}

tnt_status tnt_mount_explain(const mount_search *asked, bool ran_out, tnt_message *reason,
                             tnt_message *error)
{
    ranking found;
    tnt_status status = tnt_ranking_init(&found, 1, 1, false, sizeof(ranked_mount), error);
    if (status == TNT_OK)
        name_limit(asked, ran_out, &found, reason);
    tnt_ranking_release(&found);
    return status;
}
