#include "replay/firing.h"

tnt_status tnt_check_replay_size(double stacks, double tnt, double ticks, const char *path,
                                 tnt_message *error)
{
    if (stacks > MAX_REPLAYED_STACKS || tnt > MAX_REPLAYED_TNT ||
        stacks * (tnt + ticks) > MAX_REPLAY_SIZE)
        return FAIL(error, replay_too_large, path, BRIEF(stacks), BRIEF(tnt), BRIEF(ticks),
                    BRIEF(MAX_REPLAYED_STACKS), BRIEF(MAX_REPLAYED_TNT), BRIEF(MAX_REPLAY_SIZE));
    return TNT_OK;
}

static bool stands_on_ground(const firing *f, size_t k)
{
    const stack_spec *stack = &f->gun->spec->stacks[k];
    vec3 place;
    for (int axis = 0; axis < AXES; axis++) {
        if (stack->place[axis].min != stack->place[axis].max)
            return false;
        place.axis[axis] = stack->place[axis].min;
    }
    return fabs(tnt_firing_feet(f, k, place).y - f->world.ground) <= EPSILON / 2;
}

void tnt_firing_decide_holding(firing *f)
{
    const tnt_spec *spec = f->gun->spec;
    f->holds_all = false;
    for (size_t k = 0;
         isfinite(spec->ground) && !has_blocks(&spec->blocks) && k < spec->stack_count; k++)
        f->holds_all |= !stands_on_ground(f, k);
}

tnt_status tnt_firing_init(firing *f, const cannon *gun, size_t extra_entities, tnt_message *error)
{
    const tnt_spec *spec = gun->spec;
    *f = (firing){.gun = gun};
    TRY(tnt_world_init(&f->world, spec_release(spec), &spec->blocks,
                       spec->stack_count + extra_entities + 1, error));
    f->world.ground = spec->ground;
    f->world.blast_height = spec_blast_height(spec);
    tnt_firing_decide_holding(f);
    return TNT_OK;
}

void tnt_firing_release(firing *f)
{
    tnt_world_release(&f->world);
}

/* No block can have been placed in advance for a stack that may be anywhere in a range, and terrain
 * alone is no cannon. But what becomes of waiting charges is the whole of a staged shot. */
bool tnt_firing_holds(const firing *f, size_t stack)
{
    const tnt_spec *spec = f->gun->spec;
    if (spec->info.is_staged)
        return false;
    return f->holds_all ||
           (has_blocks(&spec->blocks) &&
            (spec->blocks.count == 0 || stack_is_continuous(&spec->stacks[stack])) &&
            !isnan(spec->stacks[stack].exposure));
}

vec3 tnt_firing_feet(const firing *f, size_t stack, vec3 place)
{
    const tnt_spec *spec = f->gun->spec;
    return spec->stacks[stack].by_position ? place : tnt_offset_to_feet(spec, place);
}

void tnt_firing_add_charges(firing *f, size_t stack, int64_t count, vec3 feet, int tick)
{
    const tnt_spec *spec = f->gun->spec;
    world *w = &f->world;
    entity *e =
        tnt_world_add(w, TNT_PRIMED_TNT, count, feet, VEC3_ZERO, tick - w->rules.fuse_grace);
    e->is_held = tnt_firing_holds(f, stack);
    /* A stated exposure stands for blocks that the spec does not list. */
    if (e->is_held || !has_blocks(&spec->blocks))
        e->exposure = spec->stacks[stack].exposure;
}

void tnt_firing_add_projectile(firing *f, motion start, int ticks)
{
    world *w = &f->world;
    w->watched = tnt_world_add(w, f->gun->spec->info.projectile, 1, start.position, start.velocity,
                               ticks - w->rules.fuse_grace);
}

void tnt_firing_load(firing *f, const design *plan)
{
    const tnt_spec *spec = f->gun->spec;
    tnt_world_clear(&f->world);
    int last = spec->info.is_staged ? (int)tnt_design_stages(plan, spec->stack_count).hi : 1;
    for (int tick = 1; tick <= last; tick++)
        for (size_t k = 0; k < spec->stack_count; k++)
            if (plan->counts[k] > 0 && design_tick(plan, k) == tick)
                tnt_firing_add_charges(f, k, (int64_t)plan->counts[k],
                                       tnt_firing_feet(f, k, plan->places[k]), tick);
    tnt_firing_add_projectile(f, (motion){spec_start(spec), spec->velocity}, plan->ticks);
}

const entity *tnt_firing_stack(const firing *f, const design *plan, size_t stack)
{
    const entity *e = f->world.entities;
    int tick = design_tick(plan, stack);
    for (size_t k = 0; k < f->gun->spec->stack_count; k++)
        e += plan->counts[k] > 0 && design_tick(plan, k) < tick + (k < stack);
    return e;
}

void tnt_firing_tick(firing *f, span *heights)
{
    const entity *projectile = f->world.watched;
    if (projectile->count > 0)
        tnt_world_tick(&f->world);
    *heights = span_including(*heights, projectile->position.y);
}

motion tnt_firing_fly(firing *f, const design *plan, span *heights)
{
    tnt_firing_load(f, plan);
    for (int tick = 1; tick <= plan->ticks; tick++)
        tnt_firing_tick(f, heights);
    return (motion){f->world.watched->position, f->world.watched->velocity};
}

static bool falls_for_ever(const world *w, const entity *e)
{
    bool is_past_blocks = !has_blocks(w->blocks) || e->position.y < w->blocks->cells.lo.y - 1;
    bool is_past_ground = isinf(w->ground) || e->position.y < w->ground - 1;
    return e->velocity.y <= 0 && is_past_blocks && is_past_ground;
}

bool tnt_firing_finish(firing *f)
{
    world *w = &f->world;
    while (ends_on_impact(f->gun->spec) && w->watched->count > 0) {
        if (falls_for_ever(w, w->watched) || w->tick >= MAX_TICKS ||
            (double)w->entity_count * w->tick >= MAX_REPLAY_SIZE)
            return false;
        tnt_world_tick(w);
    }
    return true;
}

static bool is_filled(const world *w, vec3 cell)
{
    const block *b = tnt_blocks_at(w->blocks, cell);
    return b && !b->is_empty;
}

/* Landed sand needs its cell free, and something under that. */
static bool becomes_block(const world *w, const entity *sand)
{
    vec3 cell = vec3_floor(sand->position);
    return !is_filled(w, cell) && (fabs(sand->position.y - w->ground) <= EPSILON ||
                                   is_filled(w, vec3_sub(cell, vec3_of(0, 1, 0))));
}

bool tnt_firing_has_arrived(const firing *f)
{
    const entity *e = f->world.watched;
    return !ends_on_impact(f->gun->spec) || e->ending == TNT_HIT ||
           (e->ending == TNT_LANDED && becomes_block(&f->world, e));
}

void tnt_firing_report(firing *f, const design *plan, const box3 *target, shot_report *report)
{
    span heights = {INFINITY, -INFINITY};
    motion end = tnt_firing_fly(f, plan, &heights);
    tnt_report_flight(report, f->gun, plan, end, heights, target);
}
