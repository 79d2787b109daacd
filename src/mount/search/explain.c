#include "mount/search/search.h"

#include <string.h>

/* Whether the search hits with these limits; `found` then has the design. */
static bool hits_with(mount_search trial, ranking *found)
{
    trial.best = found;
    trial.minimize = MINIMIZE_CHARGES;
    trial.work_limit /= 8;
    tnt_search_sites(&trial);
    return found->count > 0;
}

static bool needs_to_sink(const mount_search *s)
{
    double latest = tnt_quantity_at_most(&s->ticks, SEATING_TIME);
    flight_terms terms = tnt_flight_terms(&s->problem->gun->law, (int)latest);
    return s->target->hi.y < s->home.y + s->moves.lo.y + terms.drop + 0.15 * terms.reach;
}

/* As `--site` takes it. */
static cell_name with_commas(vec3 cell)
{
    cell_name name = tnt_cell_name(cell);
    for (char *gap = strchr(name.text, ' '); gap; gap = strchr(gap, ' '))
        *gap = ',';
    return name;
}

static void say_advice(const site_advice *advice, tnt_message *reason)
{
    if (advice->by.x == 0 && advice->by.z == 0 && advice->by.y < 0)
        SAY(reason, site_must_sink, "site", EXACT(-advice->by.y), with_commas(advice->site).text,
            BRIEF(advice->charges));
    else
        SAY(reason, site_must_move, "site", with_commas(advice->by).text,
            with_commas(advice->site).text, BRIEF(advice->charges));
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
    bool is_too_low = needs_to_sink(asked);
    site_advice advice;
    if (!is_too_low && (has_ceiling || isfinite(spec->floor)) && hits_with(any_height, found))
        SAY(reason, heights_in_mounts_way, has_ceiling ? "ceiling" : "floor",
            BRIEF(found->entries[0].plan.counts[0]));
    else if (tnt_advise_site(asked, found, &advice))
        say_advice(&advice, reason);
    else if (is_too_low)
        SAY(reason, too_low_for_mount, "target", NULL);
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
