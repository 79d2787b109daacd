/* An offset that points at the target is given a site, assembled, replayed and ranked. */
#include "mount/search/pass.h"

#include "model/push.h"

enum {
    /* Once a rank is taken, this much more goes into finding a simpler mount for it. */
    REFINING_WORK = 60000,
    RANGE_REFINING_WORK = 4 * REFINING_WORK, /* It goes into a nearer site too. */
    WORK_FOR_SWEPT_TIES = 1500000,
    PROGRESS_INTERVAL = 1 << 20,
    FIGURE_SHARE = 32, /* Of the work limit, for a better hit than the first. */
    SAMPLED_RANGE_PASSES = 8,
    MOST_SPOILED = 3,
};

static bool is_decided_by_loop(const mount_search *s)
{
    return !s->takes_misses && (s->minimize == MINIMIZE_CHARGES || s->minimize == MINIMIZE_TICKS);
}

bool tnt_is_full_below(const mount_search *s, double cost)
{
    const ranking *best = s->best;
    return is_decided_by_loop(s) && best->count == best->top &&
           best->entries[best->top - 1].key.cost < cost;
}

/* Some objectives may have no last candidate short of the work limit. */
static void limit_work_after_hit(pass *p)
{
    const mount_search *s = p->search;
    bool sweeps = tnt_suits_sweep(s);
    bool is_endless = has_figure(s->minimize) || (s->minimize == MINIMIZE_MISS && !sweeps);
    uint64_t passes = has_range(s) && !(sweeps && is_one_column(s)) ? SAMPLED_RANGE_PASSES : 1;
    uint64_t enough = s->work + s->options->work_limit / FIGURE_SHARE / passes;
    if (!p->is_in_order && !s->skips_ties && tnt_is_full_below(s, INFINITY)) {
        is_endless = true;
        enough = s->work + WORK_FOR_SWEPT_TIES;
    }
    if (is_endless && !s->list && ranking_has_hit(s->best) && enough < p->stop_at)
        p->stop_at = enough;
}

/* Returns whether the shot could only rank for a simpler mount. */
static bool limit_blocks(pass *p)
{
    const mount_search *s = p->search;
    const ranked_design *rival = tnt_mount_rival(s->best, &p->shot);
    rank_key hope = tnt_mount_key(s, &p->shot, NULL, 0);
    bool ties =
        is_decided_by_loop(s) && rival && !rival->key.missed && rival->key.cost == hope.cost;
    bool is_as_near = ties && rival->key.moved == hope.moved;
    p->assembly.most_blocks = is_as_near ? (size_t)rival->key.blocks : MOST_PLACEMENTS;
    uint64_t refining = has_range(s) ? RANGE_REFINING_WORK : REFINING_WORK;
    refining *= s->minimize == MINIMIZE_TICKS ? 4 : 1; /* Every count ties. */
    uint64_t enough = s->work + (s->problem->site.is_wired ? 0 : refining);
    if (ties && p->is_in_order && enough < p->stop_at &&
        (s->minimize == MINIMIZE_CHARGES || rival->plan.counts[0] != p->shot.count ||
         s->best->top == 1))
        p->stop_at = enough;
    return is_as_near;
}

static void judge(const layout *mount, void *context)
{
    pass *p = context;
    mount_search *s = p->search;
    mount_replay *replay = &s->problem->replay;
    rank_key key = tnt_mount_key(s, &p->shot, mount, p->miss);
    if (!tnt_mount_would_rank(s->best, key, &p->shot))
        return;
    span heights = {INFINITY, -INFINITY};
    tnt_mount_replay_set_up(replay, &p->shot, mount);
    vec3 landing = tnt_firing_fly(&replay->firing, &replay->plan, &heights).position;
    s->work += replay->firing.world.steps;
    replay->firing.world.steps = 0;
    key = tnt_mount_key(s, &p->shot, mount, box_distance(s->target, landing));
    if (tnt_mount_was_hit(replay, mount) || !tnt_mount_allows_heights(s, heights) ||
        (key.missed && !s->takes_misses))
        return;
    tnt_mount_replay_figure(s, &replay->firing, &replay->plan, &key);
    ranked_mount entry = {.shot = p->shot, .mount = *mount, .landing = landing};
    if (!tnt_mount_would_rank(s->best, key, &p->shot)) {
        if (has_figure(s->minimize) && ++p->spoiled == MOST_SPOILED)
            p->assembly.most_blocks = 0;
        return;
    }
    if (!tnt_wired_works(s, &entry))
        return;
    tnt_mount_rank(s->best, key, &replay->plan, &entry);
    limit_blocks(p);
    limit_work_after_hit(p);
}

void tnt_pass_renew(pass *p)
{
    p->stop_at = p->search->work_limit;
    limit_work_after_hit(p);
}

void tnt_pass_begin(pass *p, mount_search *s)
{
    mount_problem *problem = s->problem;
    box3 landings = tnt_mount_landings(s);
    *p =
        (pass){.search = s,
               .assembly = {.site = &problem->site,
                            .rules = &problem->gun->rules,
                            .blast_height = spec_blast_height(problem->gun->spec),
                            .assembler = problem->assembler,
                            .take = judge,
                            .context = p},
               .landings = landings,
               .centre = vec3_sub(box_centre(&landings), s->home),
               .radius = s->window + vec3_length(vec3_sub(landings.hi, landings.lo)) / 2 + ROUNDING,
               .level_radius = s->window + level_distance(landings.hi, landings.lo) / 2 + ROUNDING,
               .is_in_order = true};
    tnt_pass_renew(p);
}

bool tnt_mount_is_cancelled(mount_search *s)
{
    tnt_progress progress = {s->work, s->options->work_limit,
                             s->best->count ? s->best->entries[0].miss : INFINITY};
    if (s->options->progress && !s->cancelled)
        s->cancelled = !s->options->progress(&progress, s->options->progress_context);
    s->reported_work = s->work;
    return s->cancelled;
}

bool tnt_pass_goes_on(pass *p)
{
    mount_search *s = p->search;
    if (s->work >= s->reported_work + PROGRESS_INTERVAL)
        tnt_mount_is_cancelled(s);
    return s->work < p->stop_at && !s->cancelled;
}

/* Most offsets fail this, which takes no root. An unbounded target passes all, and a tall one all
 * that point at it as seen from above. */
static bool points_wide(const pass *p, vec3 start, vec3 offset)
{
    double aside = (p->centre.z - start.z) * offset.x - (p->centre.x - start.x) * offset.z;
    if (square(aside) > square(p->level_radius) * (square(offset.x) + square(offset.z)))
        return true;
    vec3 across = vec3_cross(vec3_sub(p->centre, start), offset);
    return vec3_dot(across, across) > square(p->radius) * vec3_dot(offset, offset);
}

/* `landing` is from home. */
static void assemble_moved(pass *p, vec3 landing, vec3 move)
{
    mount_search *s = p->search;
    p->shot.move = move;
    if (s->list) {
        tnt_offer_to_list(s->list, &p->shot);
        return;
    }
    p->miss = box_distance(s->target, vec3_add(landing, move));
    if (p->miss > s->longest_miss ||
        !tnt_mount_would_rank(s->best, tnt_mount_key(s, &p->shot, NULL, p->miss), &p->shot))
        return;
    tnt_mount_stand_at(s->problem, vec3_add(s->home, move));
    bool only_ties = limit_blocks(p);
    if (only_ties && !p->is_in_order && p->work_on_ties > s->best->top * RANGE_REFINING_WORK)
        return;
    unsigned revision = s->best->revision;
    p->spoiled = 0;
    tnt_assemble(&p->assembly, &p->shot);
    s->work += p->assembly.steps;
    if (only_ties)
        p->work_on_ties += p->assembly.steps;
    else if (s->best->revision != revision)
        p->work_on_ties = 0;
    p->assembly.steps = 0;
}

void tnt_pass_propose(pass *p, flight_terms terms, const offset_component *const components[AXES])
{
    mount_search *s = p->search;
    mount_problem *problem = s->problem;
    vec3 offset = vec3_of(components[0]->offset, components[1]->offset, components[2]->offset);
    vec3 start =
        vec3_of(components[0]->start, components[1]->start + terms.drop, components[2]->start);
    if (!s->takes_misses && points_wide(p, start, offset))
        return;
    p->shot.launch = vec3_scale(tnt_push(offset, 0), p->shot.count * p->shot.clear_rays / RAYS);
    vec3 landing = vec3_add_scaled(vec3_add(s->home, start), terms.reach, p->shot.launch);
    if ((box_distance(&p->landings, landing) > s->window && !s->takes_misses) ||
        outside(vec3_length(offset), problem->distance.lo, problem->distance.hi) > 0)
        return;
    for (int i = 0; i < SEATS * AXES; i++)
        p->shot.coordinates[i / AXES][i % AXES] = components[i % AXES]->coordinates[i / AXES];
    motion launch = {proposal_feet(&p->shot, PROJECTILE_SEAT, s->home), p->shot.launch};
    vec3 moves[MOST_MOVES];
    size_t count = tnt_choose_moves(s, launch, p->shot.ticks, landing, moves);
    for (size_t i = 0; i < count; i++)
        assemble_moved(p, landing, moves[i]);
}
