/* The search: aim, propose offsets, assemble blocks, replay, rank, and explain a miss. */
#ifndef TNT_MOUNT_SEARCH_H
#define TNT_MOUNT_SEARCH_H

#include "mount/wiring/wiring.h"
#include "rank/ranking.h"
#include "replay/firing.h"
#include "shot/figure.h"
#include "tune/tune.h"

/* A projectile that cannot rise over its own wall goes nowhere. */
#define LEAST_LIFT 0.11

/* replay.c: a mount set up on its site, to be fired. */

typedef struct {
    tnt_spec spec; /* Borrows from the one being solved. */
    stack_spec stack;
    cannon gun;
    firing firing;
    double count;
    vec3 place, unknown_place;
    design plan;
} mount_replay;

/* `r` must not move. A zeroed one may be released. */
tnt_status tnt_mount_replay_init(mount_replay *r, const cannon *gun, const building_site *site,
                                 tnt_message *error);
void tnt_mount_replay_release(mount_replay *r);

/* Afterwards `plan` is the shot, ready for `firing`. */
void tnt_mount_replay_set_up(mount_replay *r, const proposal *shot, const layout *mount);

/* Whether the last flight ran into the mount. */
bool tnt_mount_was_hit(const mount_replay *r, const layout *mount);

/* problem.c: what is asked. */

/* A mount whose cannon could not be wired, or failed its trial. */
typedef struct {
    proposal shot;
    layout mount;
    bool is_unsteady; /* Only some kicks failed. Its seats are to blame, whatever holds them. */
} failed_cannon;

enum { MOST_FAILED = 32 };

typedef struct {
    wirer *wirer;
    const ranking *answers; /* The cannons of these are kept. */
    wired_cannon **cannons; /* Room for one more than those, each made when it is needed. */
    size_t failed_count;    /* For one target. */
    failed_cannon *failed;  /* Room for the most. */
    bool out_of_memory;
} wired_search;

/* A mount that is tuned within its wiring is ranked by the knobs to turn, and only if it `works`.
 */
typedef struct {
    const wired_knobs *knobs;
    bool (*works)(void *context, const proposal *shot, const layout *mount, vec3 landing);
    void *context;
} standing_judge;

/* What does not depend on the target. */
typedef struct {
    const cannon *gun;
    box3 world;         /* Its least and greatest cells. */
    vec3 home;          /* The site that is liked best. */
    box3 moves;         /* From there to every site allowed. */
    building_site site; /* Where the mount in hand stands. */
    offset_axis axes[AXES];
    span distance;
    bool is_tuning;
    existing_mount found;
    layout existing; /* The blocks of `found`. */
    mount_replay replay;
    struct push_aim *aims; /* Room for MOST_AIMS. */
    struct assembler *assembler;
    struct sweeper *sweeper;
    wired_search wired;      /* Zeroed unless the site is wired. */
    standing_judge standing; /* Zeroed unless it is a wired cannon that is tuned. */
} mount_problem;

/* `p` starts zeroed and must not move. It is to be released even on failure. */
tnt_status tnt_mount_problem_init(mount_problem *p, const cannon *gun, tnt_message *error);
void tnt_mount_problem_release(mount_problem *p);

typedef struct mount_list mount_list;

/* The limits of one search, and its work so far. A copy may be given other limits. */
typedef struct {
    mount_problem *problem;
    const box3 *target; /* The solver's. */
    vec3 home;
    box3 moves;
    quantity counts, ticks;
    span heights;
    objective minimize;
    ranking *best;
    mount_list *list; /* If set, it is offered each proposal that hits, and does the ranking. */

    /* A pass that is only after the nearest miss proposes within a wider window, and for a push
     * that is not out of the question. */
    bool takes_misses;
    double window;
    double longest_push;
    double least_lift;
    double longest_miss;

    bool puts_off_trials; /* A mount that is to be wired is ranked if it has room for that. */
    bool skips_ties;      /* A sweep looks only for counts that the ranking lacks. */

    uint64_t work, work_limit, reported_work;
    const tnt_options *options;
    bool ran_out, cancelled;
} mount_search;

/* With the spec's limits. The caller sets `target` and `best`. */
tnt_status tnt_mount_search_init(mount_search *s, mount_problem *problem,
                                 const tnt_options *options, tnt_message *error);

/* The next that the limits and the switches allow, or infinity. */
double tnt_mount_next_count(const mount_search *s, double after);

/* Asks the caller now, as befits a trial from the button, which is slow for its steps. */
bool tnt_mount_is_cancelled(mount_search *s);

bool tnt_mount_allows_heights(const mount_search *s, span flown);

static inline bool limit_allows(const quantity *limit, double value)
{
    return tnt_quantity_at_least(limit, value) == value;
}

/* sites.c: a range of sites. */

static inline bool has_range(const mount_search *s)
{
    return !vec3_equal(s->moves.lo, s->moves.hi);
}

static inline bool is_one_column(const mount_search *s)
{
    return s->moves.lo.x == s->moves.hi.x && s->moves.lo.z == s->moves.hi.z;
}

/* Searches the whole range, and sets `ran_out`. */
void tnt_search_sites(mount_search *s);

/* Every layout of the problem then stands at this site. */
void tnt_mount_stand_at(mount_problem *p, vec3 cell);

/* Where a shot from home must land, for some move of the site to put it on the target. */
box3 tnt_mount_landings(const mount_search *s);

enum { MOST_MOVES = 2 };

/* The moves worth trying for a shot from home: the shortest that hits and, where that site may lack
 * room, one of the others that do. Returns how many. */
size_t tnt_choose_moves(const mount_search *s, motion launch, int ticks, vec3 landing,
                        vec3 chosen[MOST_MOVES]);

/* propose.c: the search itself. */

/* Returns whether it has been through every offset that could rank. */
bool tnt_search_mounts(mount_search *s);

/* nearest.c: the best of the misses. */

/* Asks for less and less, until the design to show is as near as was asked. */
void tnt_search_nearest_mounts(mount_search *s);

/* list.c: one mount for many targets. */

/* Ranks by the targets that a mount cannot serve, and then by its misses. `s` gets a target. */
tnt_status tnt_search_for_list(mount_search *s, const box3 *targets, size_t count,
                               tnt_message *error);
void tnt_offer_to_list(mount_list *list, const proposal *shot);

/* rank.c: mounts in the ranking, which goes only by their replays. */

/* The `detail` of a ranked design. */
typedef struct {
    proposal shot;
    layout mount;
    bool is_as_built;
    vec3 landing;         /* Of its replay. */
    wired_cannon *cannon; /* A new one, once it has passed its trial. */
} ranked_mount;

enum { MOST_BLOCK_CHANGES = 2 * MOST_PLACEMENTS };

/* How many cells hold another block than they do in the existing mount. */
int tnt_blocks_changed(const layout *existing, const layout *mount);

/* Lists those cells, and returns how many. */
size_t tnt_mount_changes(const layout *old, const layout *mount, tnt_change *changes);

/* `mount` may be NULL, for the least that a shot could cost. */
rank_key tnt_mount_key(const mount_search *s, const proposal *shot, const layout *mount,
                       double miss);

/* How far under the ground, or the top of a block, the formulas could put a landing that hits. */
double tnt_deepest_landing(const mount_search *s);

/* By the formulas, for the shot's count and rays at this offset. If they put it `depth` into a
 * floor, it lands on that, and a nudge raises it only by what is more. */
double tnt_proposal_sensitivity(const proposal *shot, vec3 offset, double reach, double depth);

/* That key has a hit's apex or sensitivity by the formulas. This puts the replay's in its place. */
void tnt_mount_replay_figure(const mount_search *s, firing *f, design *plan, rank_key *key);

/* The entry that a shot has to beat in order to be kept, or NULL. */
const ranked_design *tnt_mount_rival(const ranking *best, const proposal *shot);

bool tnt_mount_would_rank(const ranking *best, rank_key key, const proposal *shot);

/* Keeps it if it ranks. */
void tnt_mount_rank(ranking *best, rank_key key, const design *plan, const ranked_mount *detail);

/* advice.c: where a mount would hit from. */

typedef struct {
    vec3 site;
    vec3 by; /* From the nearest site allowed. */
    double charges;
} site_advice;

/* Whether it finds a site from which the search, with every other limit as it is, hits. `found` is
 * room for one design. */
bool tnt_advise_site(const mount_search *asked, ranking *found, site_advice *advice);

/* wired.c: a mount that is to be wired counts only if its whole cannon works. */

/* A blast any nearer to the site could break the cannon. */
#define NEAREST_WIRED_LANDING 7.0

static inline bool is_too_near_to_wire(const mount_search *s)
{
    return s->problem->site.is_wired && !has_range(s) &&
           box_distance(s->target, s->home) < NEAREST_WIRED_LANDING;
}

tnt_status tnt_wired_init(wired_search *w, building_site *site, const tnt_spec *spec,
                          tnt_message *error);
void tnt_wired_release(wired_search *w);

/* Narrows the counts to those that a tower holds. Fails if no count or no T is left. */
tnt_status tnt_wired_limit(mount_search *s, tnt_message *error);

bool tnt_mount_allows_ticks(const mount_search *s, int ticks);

/* Keeps the cannons of this ranking's entries, for as long as they are in it. */
tnt_status tnt_wired_keep(wired_search *w, const ranking *answers, tnt_message *error);

/* Whether its cannon works, be that new or standing. True of a bare mount. */
bool tnt_wired_works(mount_search *s, ranked_mount *entry);

/* Makes the trials that were put off, and drops what fails. Returns whether nothing did. */
bool tnt_try_ranked_cannons(mount_search *s);

/* A trial takes as long as most searches, and most that rank are soon beaten. So only those that
 * are left at the end are tried. If one fails, the search is made again without it,
 * and after a few such rounds with a trial for each. */
void tnt_search_then_try(mount_search *s, void (*search)(mount_search *s));

/* explain.c: why no mount hits. */

/* Searches again with one limit lifted at a time. `asked` has its nearest misses ranked. */
tnt_status tnt_mount_explain(const mount_search *asked, bool ran_out, tnt_message *reason,
                             tnt_message *error);

#endif
