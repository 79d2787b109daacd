#include "mount/search/search.h"

#define FIRST_WIRED RELEASE(1, 16, 0)

/* A floor that is a dispenser leaves the projectile no time to fall. */
enum { LEAST_WIRED_TICKS = 3, MOST_WIRED_TICKS = WIRED_SHOVE_TICK + 1 };

tnt_status tnt_wired_init(wired_search *w, building_site *site, const tnt_spec *spec,
                          tnt_message *error)
{
    if (spec_release(spec) < FIRST_WIRED)
        return FAIL(error, wiring_too_old, "game", tnt_game_name(spec_release(spec)).text);
    site->is_wired = true;
    site->ground = spec->ground;
    w->wirer = tnt_wirer_create();
    w->cannon = malloc(sizeof *w->cannon);
    return w->wirer && w->cannon ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_wired_release(wired_search *w)
{
    tnt_wirer_free(w->wirer);
    free(w->cannon);
}

bool tnt_mount_allows_ticks(const mount_search *s, int ticks)
{
    bool can_be_wired = ticks % 2 == 1 && ticks >= LEAST_WIRED_TICKS && ticks <= MOST_WIRED_TICKS;
    return limit_allows(&s->ticks, ticks) && (can_be_wired || !s->problem->site.is_wired);
}

tnt_status tnt_wired_limit(mount_search *s, tnt_message *error)
{
    if (s->counts.min > MOST_WIRED_CHARGES)
        return FAIL(error, too_many_to_wire, "charges[0].count", BRIEF(MOST_WIRED_CHARGES));
    s->counts.max = tnt_quantity_at_most(&s->counts, lesser(s->counts.max, MOST_WIRED_CHARGES));
    for (int ticks = 1; ticks <= MOST_WIRED_TICKS; ticks++)
        if (tnt_mount_allows_ticks(s, ticks))
            return TNT_OK;
    return FAIL(error, ticks_cannot_be_wired, "ticks", BRIEF(LEAST_WIRED_TICKS),
                BRIEF(MOST_WIRED_TICKS));
}

bool tnt_wired_works(mount_search *s, const proposal *shot, const layout *mount, vec3 landing)
{
    mount_problem *p = s->problem;
    wired_search *w = &p->wired;
    bool passes = false;
    if (shot->count > s->most_to_wire)
        return true;
    if (vec3_length(vec3_sub(landing, mount->site->cell)) < NEAREST_WIRED_LANDING ||
        tnt_mount_is_cancelled(s))
        return false;
    if (!w->out_of_memory && tnt_wire(w->wirer, p->gun, shot, mount, w->cannon, &s->work))
        w->out_of_memory =
            tnt_wired_trial(w->cannon, p->gun, mount->site, landing, &passes, &s->work) != TNT_OK;
    return passes;
}
