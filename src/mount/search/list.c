/* One mount for a list. One stack pushes along one line, so a mount serves only targets near one
 * upright plane. The most crowded planes are searched, each through its furthest target, and every
 * mount that hits that is scored on the whole list: by the formulas, and then by replays. */
#include "mount/search/assemble.h"
#include "mount/search/search.h"

#include <stdlib.h>

enum { MOST_PLANES = 4, BANDS = 4, MOST_COMPARED = 2000 };

/* The sites of two mounts' seats differ by up to this much. */
#define SEAT_SPREAD 1.0

typedef struct {
    double count;
    int ticks;
    double miss;
} setting;

struct mount_list {
    mount_search *search;
    mount_search asked; /* `search` goes through its counts a band at a time. */
    const box3 *targets;
    size_t count;
    size_t arc_count;
    int arc_ticks[SEATING_TIME];
    flight_terms arcs[SEATING_TIME];
    assembly assembly;
    proposal shot;     /* With the most charges and the longest T that it has to load. */
    vec3 push;         /* Of one charge. */
    setting *settings; /* Each target's best. */
};

/* How far a place is from the upright half-plane that runs from `start` along `way`. */
static double off_plane(vec3 start, vec3 way, vec3 place)
{
    vec3 level = vec3_unit(vec3_of(way.x, 0, way.z));
    vec3 gap = vec3_of(place.x - start.x, 0, place.z - start.z);
    return vec3_length(vec3_add_scaled(gap, -greater(vec3_dot(gap, level), 0), level));
}

static double level_radius(const box3 *target)
{
    return level_distance(target->lo, target->hi) / 2;
}

static setting best_setting(const mount_list *list, vec3 start, const box3 *target)
{
    const mount_search *s = &list->asked;
    vec3 goal = box_nearest(target, start);
    setting best = {.miss = off_plane(start, list->push, goal)};
    if (best.miss > s->window + 2 * level_radius(target))
        return best;
    best.miss = INFINITY;
    for (size_t i = 0; i < list->arc_count; i++) {
        vec3 origin = vec3_add(start, vec3_of(0, list->arcs[i].drop, 0));
        vec3 each = vec3_scale(list->push, list->arcs[i].reach);
        double ideal =
            vec3_dot(vec3_sub(box_nearest(target, origin), origin), each) / vec3_dot(each, each);
        double count = tnt_mount_next_count(s, clamp(floor(ideal - 0.5), 0, s->counts.max - 1));
        double miss =
            isfinite(count) ? box_distance(target, vec3_add_scaled(origin, count, each)) : INFINITY;
        if (miss < best.miss)
            best = (setting){count, list->arc_ticks[i], miss};
    }
    list->search->work += list->arc_count;
    return best;
}

static bool serves(const mount_list *list, const setting *one)
{
    return one->count > 0 && one->miss <= list->search->window;
}

static rank_key key_of(const mount_list *list, const layout *mount)
{
    rank_key key = {.moved = vec3_dot(list->shot.move, list->shot.move),
                    .blocks = mount ? (double)mount->count : 0};
    double missed = 0;
    for (const setting *one = list->settings; one < list->settings + list->count; one++) {
        key.cost += !serves(list, one);
        missed += serves(list, one) ? one->miss : 0;
    }
    key.miss = key.cost;
    key.cost += missed / (missed + 1);
    return key;
}

static proposal shot_with(const mount_list *list, double count, int ticks)
{
    proposal shot = list->shot;
    shot.count = count;
    shot.ticks = ticks;
    shot.launch = vec3_scale(list->push, count);
    return shot;
}

/* Returns where it ends, and sets `is_clear` if it got there within the limits. */
static vec3 fly(mount_list *list, const layout *mount, const setting *one, bool *is_clear)
{
    mount_search *s = list->search;
    mount_replay *replay = &s->problem->replay;
    proposal shot = shot_with(list, one->count, one->ticks);
    span heights = {INFINITY, -INFINITY};
    tnt_mount_replay_set_up(replay, &shot, mount);
    vec3 end = tnt_firing_fly(&replay->firing, &replay->plan, &heights).position;
    s->work += replay->firing.world.steps;
    replay->firing.world.steps = 0;
    *is_clear = !tnt_mount_was_hit(replay, mount) && tnt_mount_allows_heights(s, heights);
    return end;
}

/* It is ranked as set for the target that takes the most charges. */
static void judge(const layout *mount, void *context)
{
    mount_list *list = context;
    mount_search *s = list->search;
    const setting *fullest = NULL;
    bool is_clear = false;
    for (setting *one = list->settings; one < list->settings + list->count; one++) {
        if (!serves(list, one))
            continue;
        vec3 end = fly(list, mount, one, &is_clear);
        one->miss = is_clear ? box_distance(&list->targets[one - list->settings], end) : INFINITY;
        fullest = serves(list, one) && (!fullest || one->count > fullest->count) ? one : fullest;
    }
    rank_key key = key_of(list, mount);
    if (!fullest || !tnt_mount_would_rank(s->best, key, &list->shot))
        return;
    ranked_mount entry = {.shot = shot_with(list, fullest->count, fullest->ticks),
                          .mount = *mount,
                          .landing = fly(list, mount, fullest, &is_clear)};
    if (mount->site->is_wired)
        entry.mount.latest_shove += list->shot.ticks - fullest->ticks;
    if (tnt_wired_works(s, &entry))
        tnt_mount_rank(s->best, key, &s->problem->replay.plan, &entry);
}

void tnt_offer_to_list(mount_list *list, const proposal *shot)
{
    mount_search *s = list->search;
    vec3 site = vec3_add(s->home, shot->move);
    vec3 start = proposal_feet(shot, PROJECTILE_SEAT, site);
    setting most = {0};
    double fewest = INFINITY;
    list->shot = *shot;
    list->push = vec3_scale(shot->launch, 1 / shot->count);
    for (size_t i = 0; i < list->count; i++) {
        const setting *one = &list->settings[i];
        list->settings[i] = best_setting(list, start, &list->targets[i]);
        if (serves(list, one)) {
            fewest = lesser(fewest, one->count);
            most = (setting){greater(most.count, one->count),
                             one->ticks > most.ticks ? one->ticks : most.ticks, 0};
        }
    }
    s->work += list->count;
    if (most.count == 0 || !tnt_mount_would_rank(s->best, key_of(list, NULL), shot))
        return;
    /* Each setting of a wired cannon has a trial. A bare mount must load for every T allowed. */
    list->shot =
        shot_with(list, most.count,
                  s->problem->site.is_wired ? most.ticks : list->arc_ticks[list->arc_count - 1]);
    list->shot.fewest = fewest;
    tnt_mount_stand_at(s->problem, site);
    tnt_assemble(&list->assembly, &list->shot);
    s->work += list->assembly.steps;
    list->assembly.steps = 0;
}

/* ---- The planes ---- */

static bool is_near_plane(const mount_search *s, const box3 *through, const box3 *other)
{
    vec3 way = vec3_sub(box_nearest(through, s->home), s->home);
    double room = 2 * s->window + SEAT_SPREAD + level_radius(&s->moves) + level_radius(through) +
                  level_radius(other);
    vec3 place = box_nearest(other, s->home);
    return level_distance(place, s->home) <= level_distance(way, VEC3_ZERO) &&
           off_plane(s->home, way, place) <= room;
}

typedef struct {
    const box3 *through;
    size_t crowd; /* The most targets that a mount which hits it, and none further, could serve. */
} plane;

/* Keeps the most crowded, in order. Of a long list, a sample is compared. */
static size_t find_planes(const mount_list *list, plane planes[MOST_PLANES + 1])
{
    size_t stride = list->count / MOST_COMPARED + 1;
    size_t count = 0;
    for (size_t i = 0; i < list->count; i += stride) {
        plane next = {&list->targets[i], 0};
        for (size_t k = 0; k < list->count; k += stride)
            next.crowd += stride * is_near_plane(list->search, next.through, &list->targets[k]);
        size_t at = count;
        for (; at > 0 && planes[at - 1].crowd < next.crowd; at--)
            planes[at] = planes[at - 1];
        planes[at] = next;
        count += count < MOST_PLANES;
    }
    return count;
}

static void list_arcs(mount_list *list)
{
    const mount_search *s = list->search;
    for (int ticks = s->problem->site.is_wired ? LEAST_TICKS_OF_FULL_ROW : 1; ticks <= SEATING_TIME;
         ticks++) {
        if (tnt_mount_allows_ticks(s, ticks)) {
            list->arc_ticks[list->arc_count] = ticks;
            list->arcs[list->arc_count++] = tnt_flight_terms(&s->problem->gun->law, ticks);
        }
    }
}

/* More charges, each pushing less, land closer together. So they come first, and get their share.
 */
static void search_bands(mount_list *list, uint64_t share)
{
    mount_search *s = list->search;
    const quantity *counts = &list->asked.counts;
    double most = lesser(counts->max, greater(counts->min, MOST_WIRED_CHARGES));
    for (int band = 0; band < BANDS && most >= counts->min; band++) {
        s->counts.max = tnt_quantity_at_most(counts, most);
        s->counts.min =
            band == BANDS - 1 ? counts->min : tnt_quantity_at_least(counts, most * 2 / 3);
        s->work_limit = s->work + share;
        tnt_search_mounts(s);
        most = lesser(s->counts.min, most) - 1;
    }
}

tnt_status tnt_search_for_list(mount_search *s, const box3 *targets, size_t count,
                               tnt_message *error)
{
    mount_problem *p = s->problem;
    mount_list list = {.search = s,
                       .asked = *s,
                       .targets = targets,
                       .count = count,
                       .assembly = {.assembler = p->assembler,
                                    .site = &p->site,
                                    .rules = &p->gun->rules,
                                    .blast_height = spec_blast_height(p->gun->spec),
                                    .most_blocks = MOST_PLACEMENTS,
                                    .take = judge,
                                    .context = &list},
                       .settings = calloc(count, sizeof(setting))};
    if (!list.settings)
        return OUT_OF_MEMORY(error);
    plane planes[MOST_PLANES + 1];
    size_t plane_count = find_planes(&list, planes);
    uint64_t share = s->work_limit / MOST_PLANES / BANDS;
    list_arcs(&list);
    s->list = &list;
    s->minimize = MINIMIZE_MISS;
    for (size_t i = 0; i < plane_count && !s->cancelled; i++) {
        if (s->best->count > 0 && (double)(count - planes[i].crowd) > s->best->entries[0].key.cost)
            break;
        s->target = planes[i].through;
        search_bands(&list, share);
    }
    s->list = NULL;
    free(list.settings);
    return TNT_OK;
}
