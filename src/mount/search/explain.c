#include "mount/search/search.h"
#include "shot/offers.h"

#include <string.h>

/* No charge carries TNT further than this. */
#define LONGEST_PER_CHARGE 38

/* Whether the search hits with these limits; `found` then has the design. */
static bool hits_with(mount_search trial, ranking *found)
{
    trial.best = found;
    trial.minimize = MINIMIZE_CHARGES;
    trial.work_limit /= 8;
    tnt_search_then_try(&trial, tnt_search_sites);
    return found->count > 0;
}

/* How far the target is below the flattest of the longest flights from the lowest site. */
static double depth_out_of_reach(const mount_search *s)
{
    double latest = tnt_quantity_at_most(&s->ticks, SEATING_TIME);
    flight_terms terms = tnt_flight_terms(&s->problem->gun->law, (int)latest);
    return s->home.y + s->moves.lo.y + terms.drop + 0.15 * terms.reach - s->target->hi.y;
}

/* As the setting takes it. */
static cell_name with_commas(vec3 cell)
{
    cell_name name = tnt_cell_name(cell);
    for (char *gap = strchr(name.text, ' '); gap; gap = strchr(gap, ' '))
        *gap = ',';
    return name;
}

static bool blame_heights(const mount_search *asked, ranking *found, tnt_message *reason)
{
    mount_search any_height = *asked;
    any_height.heights = (span){-INFINITY, INFINITY};
    bool has_ceiling = isfinite(asked->heights.hi);
    if (!(has_ceiling || isfinite(asked->heights.lo)) || !hits_with(any_height, found))
        return false;
    SAY(reason, heights_in_mounts_way, has_ceiling ? "ceiling" : "floor",
        BRIEF(found->entries[0].plan.counts[0]));
    tnt_offer_any_height(reason, asked->problem->gun->spec);
    return true;
}

/* The charges that hit once any count is allowed, or 0. */
static double charges_needed(const mount_search *asked, ranking *found)
{
    mount_search more_charges = *asked;
    more_charges.counts = tnt_default_count();
    bool has_limit = asked->counts.min > 1 || asked->counts.max < more_charges.counts.max;
    return has_limit && hits_with(more_charges, found) ? found->entries[0].plan.counts[0] : 0;
}

static void offer_charges(const tnt_spec *spec, double needed, tnt_message *reason)
{
    bool is_allowed =
        !(spec->held & VARY_COUNT) && tnt_quantity_at_least(&spec->stacks->count, needed) == needed;
    tnt_offer_charges(reason, spec, needed, is_allowed ? 0 : needed);
}

/* `needed` are the charges that would do instead, or 0. */
static void say_advice(const tnt_spec *spec, const site_advice *advice, double needed,
                       tnt_message *reason)
{
    cell_name by = with_commas(advice->by);
    cell_name site = with_commas(advice->site);
    double rise = advice->by.x == 0 && advice->by.z == 0 ? advice->by.y : 0;
    double charges = advice->charges;
    if (needed > 0 && rise < 0)
        SAY(reason, charges_or_lower_site, "site", EXACT(-rise), site.text, BRIEF(charges),
            BRIEF(needed));
    else if (needed > 0 && rise > 0)
        SAY(reason, charges_or_higher_site, "site", EXACT(rise), site.text, BRIEF(charges),
            BRIEF(needed));
    else if (needed > 0)
        SAY(reason, charges_or_site, "site", by.text, site.text, BRIEF(charges), BRIEF(needed));
    else if (rise < 0)
        SAY(reason, site_must_sink, "site", EXACT(-rise), site.text, BRIEF(charges));
    else if (rise > 0)
        SAY(reason, site_must_rise, "site", EXACT(rise), site.text, BRIEF(charges));
    else
        SAY(reason, site_must_move, "site", by.text, site.text, BRIEF(charges));
    if (needed > 0)
        offer_charges(spec, needed, reason);
    tnt_offer_another(reason);
    tnt_offer(reason, "site", site.text);
}

static void blame_charges(const mount_search *asked, double needed, tnt_message *reason)
{
    const tnt_spec *spec = asked->problem->gun->spec;
    SAY(reason, mount_needs_charges,
        spec->max_charges <= asked->counts.max ? "max_charges" : "charges[0].count", BRIEF(needed));
    offer_charges(spec, needed, reason);
}

static void name_limit(const mount_search *asked, bool ran_out, ranking *found, tnt_message *reason)
{
    const tnt_spec *spec = asked->problem->gun->spec;
    const ranking *best = asked->best;
    double depth = depth_out_of_reach(asked);
    double distance = box_distance(asked->target, asked->home);
    bool is_wired = asked->problem->site.is_wired;
    if (is_too_near_to_wire(asked)) {
        SAY(reason, too_near_to_wire, "target", BRIEF(NEAREST_WIRED_LANDING));
        return;
    }
    if (depth <= 0 && blame_heights(asked, found, reason))
        return;
    double needed = depth > 0 ? 0 : charges_needed(asked, found);
    site_advice advice;
    bool is_too_many =
        is_wired && greater(needed, distance / LONGEST_PER_CHARGE) > MOST_WIRED_CHARGES;
    if (tnt_advise_site(asked, found, &advice))
        say_advice(spec, &advice, is_too_many ? 0 : needed, reason);
    else if (is_too_many)
        SAY(reason, too_far_to_wire, "target", BRIEF(MOST_WIRED_CHARGES));
    else if (depth > 0)
        SAY(reason, too_low_for_mount, "target", BRIEF(ceil(depth)));
    else if (needed > 0)
        blame_charges(asked, needed, reason);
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
