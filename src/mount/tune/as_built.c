#include "mount/tune/tune.h"

#include "model/push.h"

tnt_status tnt_as_built_init(as_built_mount *b, mount_problem *problem, const ranking *like,
                             tnt_message *error)
{
    b->place = problem->found.charges;
    b->plan = (design){&b->count, &b->place, 0, NULL};
    tnt_as_built_measure(b, problem);
    TRY(tnt_ranking_init(&b->shortlist, like->top, 1, like->counts_are_fixed, sizeof(ranked_mount),
                         error));
    return tnt_firing_init(&b->firing, problem->gun, 0, error);
}

void tnt_as_built_release(as_built_mount *b)
{
    tnt_firing_release(&b->firing);
    tnt_ranking_release(&b->shortlist);
}

void tnt_as_built_set_up(as_built_mount *b, double count, int ticks)
{
    b->shot.count = b->count = count;
    b->shot.ticks = b->plan.ticks = ticks;
    b->shot.launch = vec3_scale(b->push, count);
}

/* Ranks the shot that is set up. */
static void admit(const as_built_mount *b, const mount_search *s, double miss, ranking *best)
{
    const layout *existing = &s->problem->existing;
    rank_key hope = tnt_mount_key(s, &b->shot, NULL, miss);
    if (tnt_mount_would_rank(best, hope, &b->shot))
        tnt_mount_rank(best, tnt_mount_key(s, &b->shot, existing, miss), &b->plan,
                       &(ranked_mount){b->shot, *existing, .is_as_built = true});
}

/* Infinite if the shot passes the floor or the ceiling. */
static double replayed_miss(as_built_mount *b, const mount_search *s, double count, int ticks)
{
    span heights = {INFINITY, -INFINITY};
    tnt_as_built_set_up(b, count, ticks);
    vec3 end = tnt_firing_fly(&b->firing, &b->plan, &heights).position;
    return tnt_mount_allows_heights(s, heights) ? box_distance(s->target, end) : INFINITY;
}

/* A miss beyond this would not be kept. */
static double furthest_miss(const ranking *best)
{
    if (ranking_has_hit(best))
        return 0;
    return best->count == best->top ? best->entries[best->top - 1].miss : INFINITY;
}

/* Seated charges all push alike, and one flight of the projectile passes through every T. */
static void shortlist_count(as_built_mount *b, const mount_search *s, double count)
{
    firing *f = &b->firing;
    int latest = (int)tnt_quantity_at_most(&s->ticks, FUSE_TICKS);
    span heights = {INFINITY, -INFINITY};
    tnt_world_clear(&f->world);
    tnt_firing_add_projectile(f, (motion){spec_start(f->gun->spec), vec3_scale(b->push, count)},
                              latest);
    for (int ticks = 1; ticks <= latest; ticks++) {
        tnt_firing_tick(f, &heights);
        if (!tnt_mount_allows_heights(s, heights))
            return;
        double miss = box_distance(s->target, f->world.watched->position);
        if ((miss > s->window && miss > furthest_miss(&b->shortlist)) ||
            !limit_allows(&s->ticks, ticks))
            continue;
        tnt_as_built_set_up(b, count, ticks);
        admit(b, s, miss, &b->shortlist);
    }
}

void tnt_as_built_find_push(as_built_mount *b)
{
    const tnt_spec *spec = b->firing.gun->spec;
    span heights = {INFINITY, -INFINITY};
    tnt_as_built_set_up(b, 1, 1);
    tnt_firing_fly(&b->firing, &b->plan, &heights);
    b->push = vec3_scale(tnt_push(tnt_place_to_offset(spec, spec->stacks, b->place), 0),
                         b->firing.world.entities[0].seen_exposure);
    b->shot.clear_rays = (int)floor(b->firing.world.entities[0].seen_exposure * RAYS + 0.5);
}

void tnt_as_built_search(as_built_mount *b, mount_search *s)
{
    world *w = &b->firing.world;
    tnt_as_built_find_push(b);
    b->shortlist.count = 0;
    w->steps = 0;
    double count = tnt_mount_next_count(s, -1);
    while (isfinite(count) && w->steps < s->work_limit) {
        shortlist_count(b, s, count);
        count = tnt_mount_next_count(s, count);
    }
    s->work += w->steps;
    s->work_limit += w->steps;
}

/* Returns its miss, or infinity if the limits rule it out or nobody is counting changes. */
static double admit_as_built(as_built_mount *b, const mount_search *s, ranking *merged)
{
    const design *now = &s->problem->gun->now;
    if (s->minimize != MINIMIZE_CHANGES || !limit_allows(&s->counts, now->counts[0]) ||
        !limit_allows(&s->ticks, now->ticks))
        return INFINITY;
    double miss = replayed_miss(b, s, now->counts[0], now->ticks);
    if (isfinite(miss))
        admit(b, s, miss, merged);
    return miss;
}

void tnt_as_built_merge(as_built_mount *b, const mount_search *s, ranking *merged)
{
    merged->count = 0;
    double as_built = admit_as_built(b, s, merged);
    for (size_t i = 0; i < b->shortlist.count; i++) {
        const design *plan = &b->shortlist.entries[i].plan;
        double miss = replayed_miss(b, s, plan->counts[0], plan->ticks);
        rank_key key = tnt_mount_key(s, &b->shot, &s->problem->existing, miss);
        tnt_mount_replay_figure(s, &b->firing, &b->plan, &key);
        if (!key.missed || miss < as_built - LEAST_GAIN)
            tnt_mount_rank(merged, key, &b->plan,
                           &(ranked_mount){b->shot, s->problem->existing, .is_as_built = true});
    }
    double nearest = merged->count > 0 ? merged->entries[0].miss : INFINITY;
    for (const ranked_design *e = s->best->entries; e < s->best->entries + s->best->count; e++)
        if (!e->key.missed || e->miss < nearest - LEAST_GAIN)
            tnt_mount_rank(merged, e->key, &e->plan, e->detail);
}

bool tnt_as_built_loads(const as_built_mount *b, layout *mount)
{
    mount->latest_shove = tnt_latest_shove(&b->shot, &b->rays);
    mount->seats_move_together = tnt_seats_move_together(&b->shot);
    return b->walls_clear_drift && b->ready <= mount->latest_shove &&
           tnt_layout_pistons_extend(mount);
}
