#include "mount/search/search.h"

#include <stdlib.h>

#define FIRST_WIRED RELEASE(1, 16, 0)

/* A floor that is a dispenser leaves the projectile no time to fall. */
enum { LEAST_WIRED_TICKS = 3, MOST_WIRED_TICKS = WIRED_SHOVE_TICK + 1 };
enum { MOST_TRIED_OF_A_SHOT = 4, ROUNDS_WITHOUT_TRIALS = 6 };

tnt_status tnt_wired_init(wired_search *w, building_site *site, const tnt_spec *spec,
                          tnt_message *error)
{
    if (spec_release(spec) < FIRST_WIRED)
        return FAIL(error, wiring_too_old, "game", tnt_game_name(spec_release(spec)).text);
    site->is_wired = true;
    site->ground = spec->ground;
    w->wirer = tnt_wirer_create();
    w->failed = malloc(MOST_FAILED * sizeof *w->failed);
    return w->wirer && w->failed ? TNT_OK : OUT_OF_MEMORY(error);
}

tnt_status tnt_wired_keep(wired_search *w, const ranking *answers, tnt_message *error)
{
    w->answers = answers;
    w->cannons = (wired_cannon **)calloc(answers->capacity + 1, sizeof(wired_cannon *));
    return w->cannons ? TNT_OK : OUT_OF_MEMORY(error);
}

void tnt_wired_release(wired_search *w)
{
    tnt_wirer_free(w->wirer);
    free(w->failed);
    for (size_t i = 0; w->cannons && i <= w->answers->capacity; i++)
        free(w->cannons[i]);
    free((void *)w->cannons);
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

static bool is_kept(const ranking *answers, const wired_cannon *made)
{
    for (size_t i = 0; i < answers->count; i++)
        if (((const ranked_mount *)answers->entries[i].detail)->cannon == made)
            return true;
    return false;
}

/* NULL if memory ran out. */
static wired_cannon *spare_cannon(wired_search *w)
{
    wired_cannon **spare = w->cannons;
    while (*spare && is_kept(w->answers, *spare))
        spare++;
    *spare = *spare ? *spare : malloc(sizeof **spare);
    w->out_of_memory |= !*spare;
    return *spare;
}

/* The same kicks then meet the projectile at the same point of the same fall. */
static bool is_fed_alike(const failed_cannon *f, const ranked_mount *entry)
{
    const proposal *shot = &entry->shot;
    return f->mount.feed == entry->mount.feed && f->shot.count == shot->count &&
           f->shot.ticks == shot->ticks && vec3_equal(f->shot.move, shot->move) &&
           f->shot.coordinates[PROJECTILE_SEAT][AXIS_Y].step ==
               shot->coordinates[PROJECTILE_SEAT][AXIS_Y].step;
}

/* A shot may have hundreds of mounts, so it is given up once a few have failed. */
static bool is_known_to_fail(const wired_search *w, const ranked_mount *entry)
{
    int failures = 0;
    for (const failed_cannon *f = w->failed; f < w->failed + w->failed_count; f++)
        if (is_fed_alike(f, entry) && (f->is_unsteady || ++failures == MOST_TRIED_OF_A_SHOT ||
                                       tnt_blocks_changed(&f->mount, &entry->mount) == 0))
            return true;
    return false;
}

/* More than a tower holds are asked for only to explain a miss. */
static bool is_to_be_wired(const mount_search *s, const ranked_mount *entry)
{
    return s->problem->site.is_wired && entry->shot.count <= MOST_WIRED_CHARGES;
}

static bool wire_and_try(mount_search *s, ranked_mount *entry)
{
    const cannon *gun = s->problem->gun;
    wired_search *w = &s->problem->wired;
    wired_cannon *made = spare_cannon(w);
    size_t sound = 0;
    if (!w->out_of_memory && tnt_wire(w->wirer, gun, &entry->shot, &entry->mount, made, &s->work))
        w->out_of_memory = tnt_wired_trial(made, gun, entry->mount.site, entry->landing, &sound,
                                           &s->work) != TNT_OK;
    if (sound == WIRED_TRIAL_SHOTS)
        entry->cannon = made;
    else if (w->failed_count < MOST_FAILED)
        w->failed[w->failed_count++] = (failed_cannon){entry->shot, entry->mount, sound > 0};
    return entry->cannon != NULL;
}

bool tnt_wired_works(mount_search *s, ranked_mount *entry)
{
    mount_problem *p = s->problem;
    if (p->standing.works)
        return p->standing.works(p->standing.context, &entry->shot, &entry->mount, entry->landing);
    if (!is_to_be_wired(s, entry))
        return true;
    if (vec3_length(vec3_sub(entry->landing, p->site.cell)) < NEAREST_WIRED_LANDING ||
        is_known_to_fail(&p->wired, entry))
        return false;
    return s->puts_off_trials
               ? tnt_has_room_to_wire(p->wired.wirer, p->gun, &entry->shot, &entry->mount, &s->work)
               : !tnt_mount_is_cancelled(s) && wire_and_try(s, entry);
}

/* A search that has to stop still tries its best. */
bool tnt_try_ranked_cannons(mount_search *s)
{
    ranking *best = s->best;
    bool all_pass = true;
    size_t kept = 0;
    s->puts_off_trials = false;
    if (!s->problem->site.is_wired)
        return true;
    for (size_t i = 0; i < best->count; i++) {
        ranked_design tried = best->entries[i];
        ranked_mount *entry = tried.detail;
        bool is_late = s->work > s->options->work_limit;
        s->ran_out |= is_late;
        if (i > 0 && (is_late || tnt_mount_is_cancelled(s)))
            break;
        tnt_mount_stand_at(s->problem, vec3_add(s->home, entry->shot.move));
        if (entry->cannon || !is_to_be_wired(s, entry) || wire_and_try(s, entry)) {
            best->entries[i] = best->entries[kept];
            best->entries[kept++] = tried;
        } else {
            all_pass = false;
        }
    }
    best->count = kept;
    return all_pass;
}

void tnt_search_then_try(mount_search *s, void (*search)(mount_search *s))
{
    uint64_t allowance = s->work_limit - s->work;
    for (int round = 0; round < ROUNDS_WITHOUT_TRIALS; round++) {
        s->puts_off_trials = true;
        search(s);
        if (tnt_try_ranked_cannons(s) || s->cancelled)
            return;
        s->work_limit = s->work + allowance;
    }
    search(s);
}
