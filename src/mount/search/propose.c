/* For each count, T and exposure k/27, the formulas give the one offset that lands on the target.
 * The few offsets near it that blocks can hold are proposed, assembled, and replayed. */
#include "mount/search/pass.h"

#include "model/push.h"

#define ROUNDING 1e-6

/* The push of each charge at about the nearest that two seats can be. */
#define BEST_EFFICIENCY 0.8
#define LIFT_STEP 0.04
#define WIDENINGS 14

enum {
    MOST_TRIPLES = 3000,
    FEW_COUNTS = 1000,
    /* Once a rank is taken, this much more goes into finding a simpler mount for it. */
    REFINING_WORK = 60000,
    RANGE_REFINING_WORK = 4 * REFINING_WORK, /* It goes into a nearer site too. */
    PROGRESS_INTERVAL = 1 << 20,
    /* Most targets are hit with the first few counts. One that is not may need any of the rest. */
    WORK_BEFORE_SWEEP = 2000000,
    FIRST_HALVINGS = 6,
    NEAREST_SHARE = 16,
    FIGURE_SHARE = 32, /* Of the work limit, for a better hit than the first. */
    WIDENING_SHARE = 128,
    WIRED_WIDENINGS = 3,
};

static bool is_decided_by_loop(const mount_search *s)
{
    return !s->takes_misses && (s->minimize == MINIMIZE_CHARGES || s->minimize == MINIMIZE_TICKS);
}

static void limit_blocks(pass *p)
{
    const ranked_design *rival = tnt_mount_rival(p->search->best, &p->shot);
    rank_key hope = tnt_mount_key(p->search, &p->shot, NULL, 0);
    bool ties = is_decided_by_loop(p->search) && rival && !rival->key.missed &&
                rival->key.cost == hope.cost;
    p->assembly.most_blocks =
        ties && rival->key.moved == hope.moved ? (size_t)rival->key.blocks : MOST_PLACEMENTS;
    uint64_t refining = has_range(p->search) ? RANGE_REFINING_WORK : REFINING_WORK;
    uint64_t enough = p->search->work + (p->search->problem->site.is_wired ? 0 : refining);
    if (ties && p->is_in_order && enough < p->stop_at &&
        (p->search->minimize == MINIMIZE_CHARGES || rival->plan.counts[0] != p->shot.count ||
         p->search->best->top == 1))
        p->stop_at = enough;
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
    motion end = tnt_firing_fly(&replay->firing, &replay->plan, &heights);
    s->work += replay->firing.world.steps;
    replay->firing.world.steps = 0;
    key = tnt_mount_key(s, &p->shot, mount, box_distance(s->target, end.position));
    if (tnt_mount_was_hit(replay, mount) || !tnt_mount_allows_heights(s, heights) ||
        (key.missed && !s->takes_misses))
        return;
    tnt_mount_replay_figure(s, &replay->firing, &replay->plan, &key);
    if (mount->site->is_wired && !(tnt_mount_would_rank(s->best, key, &p->shot) &&
                                   tnt_wired_works(s, &p->shot, mount, end.position)))
        return;
    const standing_judge *standing = &s->problem->standing;
    if (standing->works && !(tnt_mount_would_rank(s->best, key, &p->shot) &&
                             standing->works(standing->context, &p->shot, mount, end.position)))
        return;
    tnt_mount_rank(s->best, key, &replay->plan, &(ranked_mount){p->shot, *mount, false});
    limit_blocks(p);
    /* These have no last candidate short of the work limit. A range takes several passes. */
    bool is_endless =
        has_figure(s->minimize) || (s->minimize == MINIMIZE_MISS && !tnt_suits_sweep(s));
    uint64_t enough = s->work + s->options->work_limit / FIGURE_SHARE / (has_range(s) ? 8 : 1);
    if (is_endless && !key.missed && enough < p->stop_at)
        p->stop_at = enough;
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

/* Most offsets fail this, which takes no root. An unbounded target passes all. */
static bool points_wide(const pass *p, vec3 start, vec3 offset)
{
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
    limit_blocks(p);
    tnt_assemble(&p->assembly, &p->shot);
    s->work += p->assembly.steps;
    p->assembly.steps = 0;
}

void tnt_pass_propose(pass *p, const push_aim *a, const offset_component *const components[AXES])
{
    mount_search *s = p->search;
    mount_problem *problem = s->problem;
    vec3 offset = vec3_of(components[0]->offset, components[1]->offset, components[2]->offset);
    vec3 start =
        vec3_of(components[0]->start, components[1]->start + a->terms.drop, components[2]->start);
    if (!s->takes_misses && points_wide(p, start, offset))
        return;
    p->shot.launch = vec3_scale(tnt_push(offset, 0), p->shot.count * p->shot.clear_rays / RAYS);
    vec3 landing = vec3_add_scaled(vec3_add(s->home, start), a->terms.reach, p->shot.launch);
    if ((box_distance(&p->landings, landing) > s->window && !s->takes_misses) ||
        outside(vec3_length(offset), problem->distance.lo, problem->distance.hi) > 0)
        return;
    for (int i = 0; i < SEATS * AXES; i++)
        p->shot.coordinates[i / AXES][i % AXES] = components[i % AXES]->coordinates[i / AXES];
    motion launch = {proposal_feet(&p->shot, PROJECTILE_SEAT, s->home), p->shot.launch};
    vec3 moves[MOST_MOVES];
    size_t count = tnt_choose_moves(s, launch, a->ticks, landing, moves);
    for (size_t i = 0; i < count; i++)
        assemble_moved(p, landing, moves[i]);
}

/* A near target has far more offsets than it needs, so they are sampled at an odd stride. */
static void propose_all(pass *p, const push_aim *a, const offset_component *const firsts[AXES],
                        const size_t counts[AXES])
{
    if (counts[0] == 0 || counts[2] == 0)
        return;
    size_t triples = counts[0] * counts[1] * counts[2];
    size_t stride = triples / MOST_TRIPLES | 1;
    while (stride > 1 && (counts[0] % stride == 0 || stride % counts[0] == 0) && counts[0] > 1)
        stride += 2;
    for (size_t i = 0; i < triples && tnt_pass_goes_on(p); i += stride) {
        const offset_component *components[AXES] = {firsts[0] + i % counts[0],
                                                    firsts[1] + i / counts[0] / counts[2],
                                                    firsts[2] + i / counts[0] % counts[2]};
        p->search->work += 2;
        tnt_pass_propose(p, a, components);
    }
}

/* The cost that a shot's figure must not exceed; INFINITY unless this one is minimized. */
static double cost_to_beat(const pass *p, objective figure)
{
    const ranked_design *rival =
        p->search->minimize == figure ? tnt_mount_rival(p->search->best, &p->shot) : NULL;
    return rival && !rival->key.missed ? rival->key.cost : INFINITY;
}

static bool may_be_flat_enough(const pass *p, const push_aim *a, double ball)
{
    mount_search *s = p->search;
    double most = cost_to_beat(p, MINIMIZE_APEX);
    if (isinf(most))
        return true;
    s->work += 10;
    motion lowest = {vec3_add(s->home, s->moves.lo),
                     vec3_of(0, a->length * a->direction.y - a->leeway.y - ball, 0)};
    return figure_cost(tnt_flight_heights(&s->problem->gun->law, lowest, a->ticks).hi + 0.5 -
                       SEAT_LEEWAY) <= most;
}

/* Of charges at most `distance` away. */
static bool may_be_steady_enough(const pass *p, const push_aim *a, double distance)
{
    double most = cost_to_beat(p, MINIMIZE_SENSITIVITY);
    if (isinf(most))
        return true;
    p->search->work += 3;
    vec3 offset = vec3_scale(a->direction, lesser(distance, BLAST_REACH - TNT_OFFSET_NUDGE));
    return figure_cost(tnt_proposal_sensitivity(&p->shot, offset, a->terms.reach)) <= most;
}

static void try_exposures(pass *p, const push_aim *a)
{
    static const int SPARSEST_FIRST[AXES] = {AXIS_Y, AXIS_X, AXIS_Z};
    mount_search *s = p->search;
    const mount_problem *problem = s->problem;
    double ball = (s->window + SEAT_LEEWAY) / a->terms.reach;
    double along = ball + vec3_dot(vec3_abs(a->direction), a->leeway);
    vec3 across;
    for (int axis = 0; axis < AXES; axis++)
        across.axis[axis] =
            (ball * sqrt(1 - lesser(square(a->direction.axis[axis]), 1)) + a->leeway.axis[axis]) /
            a->length;
    p->shot.ticks = a->ticks;
    if (!may_be_flat_enough(p, a, ball))
        return;
    for (int rays = RAYS; rays > 0 && tnt_pass_goes_on(p); rays--) {
        double per_push = BLAST_REACH * RAYS / (p->shot.count * rays);
        double distance = BLAST_REACH - a->length * per_push;
        double depth = along * per_push;
        s->work += 2;
        if (distance + depth < problem->distance.lo)
            break;
        const offset_component *firsts[AXES];
        size_t counts[AXES];
        bool has_offsets = distance - depth <= problem->distance.hi;
        for (int turn = 0; turn < AXES && has_offsets; turn++) {
            int axis = SPARSEST_FIRST[turn];
            double middle = distance * a->direction.axis[axis];
            double half =
                depth * fabs(a->direction.axis[axis]) + (distance + depth) * across.axis[axis];
            counts[axis] = tnt_offsets_within(&problem->axes[axis],
                                              (span){middle - half, middle + half}, &firsts[axis]);
            has_offsets = counts[axis] > 0;
        }
        p->shot.clear_rays = rays;
        if (has_offsets && may_be_steady_enough(p, a, distance + depth))
            propose_all(p, a, firsts, counts);
    }
}

static bool is_full_below(const mount_search *s, double cost)
{
    const ranking *best = s->best;
    return is_decided_by_loop(s) && best->count == best->top &&
           best->entries[best->top - 1].key.cost < cost;
}

/* Long flights come first, since they need the least push. */
static void try_counts(pass *p, const push_aim *aims, size_t aim_count)
{
    mount_search *s = p->search;
    bool by_charges = s->minimize == MINIMIZE_CHARGES;
    uint64_t enough = s->work + WORK_BEFORE_SWEEP;
    double least_push = INFINITY;
    for (size_t i = 0; i < aim_count; i++)
        least_push = lesser(least_push, aims[i].shortest);
    if (aim_count == 0 || least_push > s->counts.max)
        return;
    p->shot.count = tnt_mount_next_count(s, greater(floor(least_push) - 1, 0));
    while (isfinite(p->shot.count) && tnt_pass_goes_on(p) &&
           !(by_charges && is_full_below(s, p->shot.count))) {
        for (size_t i = aim_count; i-- > 0;)
            try_exposures(p, &aims[i]);
        p->stop_at = by_charges ? s->work_limit : p->stop_at;
        p->shot.count = tnt_mount_next_count(s, p->shot.count);
        if (by_charges && !s->takes_misses && s->work > enough && tnt_suits_sweep(s) &&
            !is_full_below(s, p->shot.count)) {
            p->is_in_order = false;
            tnt_sweep_all(p, p->shot.count);
            return;
        }
    }
}

/* Near misses are few, so the window starts small. */
static void sweep_for_least_miss(pass *p)
{
    mount_search *s = p->search;
    const double tolerance = s->window;
    for (int halvings = FIRST_HALVINGS; halvings >= 0; halvings--) {
        s->window = ldexp(tolerance, -halvings);
        tnt_sweep_all(p, s->counts.min);
        if (s->best->count == s->best->top && s->best->entries[s->best->top - 1].miss <= s->window)
            break;
    }
    s->window = tolerance;
}

/* `p` must not move. */
static void begin(pass *p, mount_search *s)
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
               .is_in_order = true,
               .stop_at = s->work_limit};
}

void tnt_search_mounts(mount_search *s)
{
    mount_problem *problem = s->problem;
    pass p;
    begin(&p, s);
    bool by_ticks = s->minimize == MINIMIZE_TICKS && !s->takes_misses;
    if (s->minimize == MINIMIZE_MISS && !s->takes_misses && tnt_suits_sweep(s)) {
        sweep_for_least_miss(&p);
        return;
    }
    /* Short flights are the flattest, but among very many counts they are slow to hit. */
    bool shortest_first =
        s->minimize == MINIMIZE_APEX && !s->takes_misses && s->counts.max <= FEW_COUNTS;
    push_aim *aims = problem->aims;
    size_t aim_count = 0;
    for (int ticks = 1; ticks <= SEATING_TIME && !(by_ticks && is_full_below(s, ticks)); ticks++) {
        if (!tnt_mount_allows_ticks(s, ticks))
            continue;
        if (by_ticks && tnt_suits_sweep(s)) {
            p.stop_at = s->work_limit;
            tnt_sweep(&p, ticks, s->counts.min);
            continue;
        }
        aim_count += tnt_list_aims(s, ticks, aims + aim_count);
        if (by_ticks || shortest_first) {
            p.stop_at = by_ticks ? s->work_limit : p.stop_at;
            try_counts(&p, aims, aim_count);
            aim_count = 0;
        }
    }
    try_counts(&p, aims, aim_count);
}

/* Whether it has found the nearest miss, which it does unless that is wide. */
static bool sweep_for_nearest(mount_search *s)
{
    const double widest = 0.1 * box_distance(s->target, s->home);
    pass p;
    s->work_limit = s->work + s->options->work_limit / NEAREST_SHARE;
    while (s->window < widest && tnt_suits_sweep(s) && s->work < s->work_limit && !s->cancelled) {
        s->window *= 1.5;
        begin(&p, s);
        tnt_sweep_all(&p, s->counts.min);
        if (s->best->count > 0 && s->best->entries[0].miss <= s->window)
            return true;
    }
    return false;
}

static void widen(mount_search *s)
{
    const uint64_t least_work = 1000000;
    const uint64_t effort = s->problem->site.is_wired ? 4 : 1; /* It has more seats and feeds. */
    double distance = box_distance(s->target, s->home);
    s->takes_misses = true;
    double first_window = s->window = greater(s->window, 0.25);
    if (sweep_for_nearest(s))
        return;
    s->window = first_window;
    for (int i = 0; i < WIDENINGS && !s->cancelled; i++) {
        if (s->best->count > 0 && s->best->entries[0].miss <= s->window)
            break;
        s->least_lift = LEAST_LIFT + LIFT_STEP * (i + 1);
        double efficiency = BEST_EFFICIENCY * (1 - (double)i / WIDENINGS);
        s->longest_push = efficiency * s->counts.max;
        s->window = lesser(4 * s->window, 2 + 0.02 * lesser(distance, 36 * s->longest_push));
        s->work_limit = s->work + effort * (s->options->work_limit / WIDENING_SHARE + least_work);
        tnt_search_mounts(s);
    }
}

/* Wiring each nearer miss in turn would use the work up, so mounts alone show how near one gets. */
void tnt_search_nearest_mounts(mount_search *s)
{
    const mount_search asked = *s;
    s->most_to_wire = 0;
    widen(s);
    if (!s->problem->site.is_wired || s->best->count == 0)
        return;
    double nearest = s->best->entries[0].miss;
    s->best->count = 0;
    for (int doubling = 0; doubling < WIRED_WIDENINGS && s->best->count == 0 && !s->cancelled;
         doubling++) {
        uint64_t work = s->work;
        *s = asked;
        s->work = work;
        s->longest_miss = nearest + ldexp(1 + nearest / 32, 2 * doubling);
        widen(s);
    }
}
