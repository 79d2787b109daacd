#include "mount/search/search.h"

#include "model/push.h"
#include "shot/changes.h"

int tnt_blocks_changed(const layout *existing, const layout *mount)
{
    int changed = (int)existing->count;
    for (const placement *p = mount->items; p < mount->items + mount->count; p++) {
        const placement *old = tnt_layout_at(existing, p->cell);
        changed += !old ? 1 : -(placement_state(old) == placement_state(p));
    }
    return changed;
}

static tnt_change change_of(vec3 site, const placement *from, const placement *to)
{
    vec3 cell = vec3_add(site, (to ? to : from)->cell);
    return (tnt_change){.kind = TNT_CHANGE_BLOCK,
                        .path = "blocks",
                        .cell = {(int32_t)cell.x, (int32_t)cell.y, (int32_t)cell.z},
                        .from_block = from ? placement_state(from) : NULL,
                        .to_block = to ? placement_state(to) : NULL};
}

size_t tnt_mount_changes(const layout *old, const layout *mount, tnt_change *changes)
{
    size_t count = 0;
    for (const placement *p = mount->items; p < mount->items + mount->count; p++) {
        const placement *was = tnt_layout_at(old, p->cell);
        if (!was || placement_state(was) != placement_state(p))
            changes[count++] = change_of(mount->site->cell, was, p);
    }
    for (const placement *was = old->items; was < old->items + old->count; was++)
        if (!tnt_layout_at(mount, was->cell))
            changes[count++] = change_of(mount->site->cell, was, NULL);
    return count;
}

/* In a wired cannon, each dispenser and repeater that is touched is a change. */
static double cost_of_knobs(const mount_problem *p, const proposal *shot)
{
    const design *now = &p->gun->now;
    if (!p->standing.knobs)
        return move_cost(now->counts[0], shot->count) + move_cost(ticks_now(p->gun), shot->ticks);
    return CHANGE_COST *
           (double)tnt_wired_change_count(p->standing.knobs, (int)shot->count, shot->ticks);
}

double tnt_deepest_landing(const mount_search *s)
{
    const block_set *terrain = &s->problem->site.terrain;
    box3 landings = box_grown(s->target, s->window);
    box3 solid = {terrain->cells.lo, vec3_add(terrain->cells.hi, vec3_of(1, 1, 1))};
    double into_block = has_blocks(terrain) && boxes_overlap(&solid, &landings)
                            ? lesser(solid.hi.y - landings.lo.y, 1)
                            : 0;
    return greater(lesser(s->problem->gun->spec->ground - landings.lo.y, 1 + s->window),
                   into_block);
}

static double depth_of(const mount_problem *p, vec3 landing)
{
    vec3 cell = vec3_floor(landing);
    const block *b = tnt_blocks_at(&p->site.terrain, cell);
    double top = greater(p->gun->spec->ground, landing.y);
    for (size_t i = 0; b && i < b->collision.count; i++)
        top = greater(top, cell.y + b->collision.boxes[i].hi.y);
    return top - landing.y;
}

double tnt_proposal_sensitivity(const proposal *shot, vec3 offset, double reach, double depth)
{
    double scale = reach * shot->count * shot->clear_rays / RAYS;
    if (depth <= 0)
        return scale * sqrt(tnt_push_wobble(offset, 0, TNT_OFFSET_NUDGE, NULL));
    vec3 push = tnt_push(offset, 0);
    double sum = 0;
    for (int axis = 0; axis < AXES; axis++) {
        vec3 nudged = offset;
        nudged.axis[axis] += TNT_OFFSET_NUDGE;
        vec3 move = vec3_scale(vec3_sub(tnt_push(nudged, 0), push), scale);
        move.y = greater(move.y - depth, 0);
        sum += vec3_dot(move, move);
    }
    return sqrt(sum);
}

/* An apex is taken from y = 0, since the start differs from mount to mount. */
static double figure_by_formulas(const mount_search *s, const proposal *shot)
{
    const cannon *gun = s->problem->gun;
    vec3 site = vec3_add(s->home, shot->move);
    vec3 start = proposal_feet(shot, PROJECTILE_SEAT, site);
    if (s->minimize == MINIMIZE_APEX)
        return greater(
            start.y, tnt_flight_heights(&gun->law, (motion){start, shot->launch}, shot->ticks).hi);
    vec3 offset = vec3_sub(start, proposal_feet(shot, CHARGE_SEAT, site));
    offset.y -= spec_blast_height(gun->spec);
    flight_terms terms = tnt_flight_terms(&gun->law, shot->ticks);
    vec3 landing = vec3_add_scaled(start, terms.reach, shot->launch);
    landing.y += terms.drop;
    double depth = depth_of(s->problem, landing);
    /* What has never been above a floor cannot have landed on it. */
    if (depth > 0 && tnt_flight_heights(&gun->law, (motion){start, shot->launch}, shot->ticks).hi <
                         landing.y + depth)
        depth = 0;
    return tnt_proposal_sensitivity(shot, offset, terms.reach, depth);
}

void tnt_mount_replay_figure(const mount_search *s, firing *f, design *plan, rank_key *key)
{
    if (key->missed || !has_figure(s->minimize))
        return;
    double start = spec_start(f->gun->spec).y;
    span heights = {start, start};
    if (s->minimize == MINIMIZE_APEX)
        tnt_firing_fly(f, plan, &heights);
    key->cost = figure_cost(s->minimize == MINIMIZE_APEX ? heights.hi
                                                         : tnt_sensitivity(f->gun, f, plan, NULL));
}

rank_key tnt_mount_key(const mount_search *s, const proposal *shot, const layout *mount,
                       double miss)
{
    const mount_problem *p = s->problem;
    rank_key key = {.missed = !(miss <= p->gun->spec->info.tolerance), .miss = miss};
    if (key.missed)
        return key;
    if (s->minimize == MINIMIZE_CHANGES)
        key.cost =
            cost_of_knobs(p, shot) +
            (mount && p->is_tuning ? CHANGE_COST * tnt_blocks_changed(&p->existing, mount) : 0);
    else if (s->minimize == MINIMIZE_MISS)
        key.cost = floor(miss / MISS_RESOLUTION + 0.5);
    else if (has_figure(s->minimize))
        key.cost = figure_cost(figure_by_formulas(s, shot));
    else
        key.cost = s->minimize == MINIMIZE_TICKS ? shot->ticks : shot->count;
    key.charges = has_figure(s->minimize) ? shot->count : 0;
    key.moved = vec3_dot(shot->move, shot->move);
    if (mount) {
        key.blocks = (double)mount->count;
        key.kinds = tnt_layout_kinds(mount);
    }
    return key;
}

const ranked_design *tnt_mount_rival(const ranking *best, const proposal *shot)
{
    double count = shot->count;
    return tnt_ranking_rival(best, &(design){.counts = &count, .ticks = shot->ticks});
}

/* Of two mounts that tie, the one found first stays ahead, whatever their charges. So the order of
 * finding takes the place of the total. */
static rank_key found_last(const ranking *best, rank_key key)
{
    key.total = best->revision;
    return key;
}

bool tnt_mount_would_rank(const ranking *best, rank_key key, const proposal *shot)
{
    double count = shot->count;
    key = found_last(best, key);
    return tnt_ranking_would_keep(best, &key, &(design){.counts = &count, .ticks = shot->ticks});
}

void tnt_mount_rank(ranking *best, rank_key key, const design *plan, const ranked_mount *detail)
{
    key = found_last(best, key);
    if (tnt_ranking_would_keep(best, &key, plan))
        *(ranked_mount *)tnt_ranking_keep(best, &key, key.miss, plan)->detail = *detail;
}
