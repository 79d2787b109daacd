#include "replay/diagnose.h"

#include <stdio.h>

enum { MAX_STACKS_NAMED = 4 };
#define SPIGOT_TNT_PER_TICK 100
#define SIMULATION_DISTANCE 10
#define CHUNK 16

/* An entity has 27 sample points, or a pearl 8, so a sampled exposure is a plain fraction. */
static number_text fraction(double value)
{
    for (int parts = 2; parts <= 27 && value > 0 && value < 1; parts++) {
        number_text text;
        snprintf(text.text, sizeof text.text, "%d/%d", (int)round(value * parts), parts);
        if (fabs(value * parts - round(value * parts)) < 1e-5)
            return text;
    }
    return tnt_number_brief(value);
}

/* Whether it would stay where it was put, were nothing to push it. */
static bool is_supported(const world *played, const entity *stack)
{
    world w = *played;
    entity e = {.position = stack->start,
                .velocity = vec3_of(0, -0.04, 0),
                .box = tnt_entity_box(TNT_PRIMED_TNT, stack->start)};
    tnt_entity_move(&w, &e);
    return e.on_ground && stack->start.y - e.position.y < 1e-6;
}

static void name_exposure(warning_list *list, const tnt_spec *spec, size_t k, const entity *e)
{
    const stack_spec *stack = &spec->stacks[k];
    if (fabs(e->seen_exposure - stack_exposure(stack)) > 1e-6)
        SAY(tnt_warning_add(list), exposure_differs, tnt_stack_path(k, "exposure").text,
            stack->name, fraction(e->seen_exposure).text, fraction(stack_exposure(stack)).text);
}

static void name_stack_causes(warning_list *causes, const firing *f, const entity *e, size_t k,
                              double count)
{
    const tnt_spec *spec = f->gun->spec;
    const stack_spec *stack = &spec->stacks[k];
    if (e->furthest_blast > 1e-6) {
        key_path path = place_path(spec, k);
        if (is_supported(&f->world, e))
            SAY(tnt_warning_add(causes), stack_pushed, path.text, stack->name,
                BRIEF(e->furthest_blast));
        else if (count > 1)
            SAY(tnt_warning_add(causes), stack_scatters, path.text, stack->name,
                BRIEF(e->furthest_blast));
        else
            SAY(tnt_warning_add(causes), charge_drops, path.text, stack->name,
                BRIEF(e->furthest_blast));
    }
    if (!isnan(stack->exposure))
        name_exposure(causes, spec, k, e);
}

static void name_contact(warning_list *causes, const entity *projectile)
{
    const contact *met = &projectile->first_contact;
    if (projectile->ending == TNT_EXPIRED)
        SAY(tnt_warning_add(causes), sand_expires, "ticks", EXACT(projectile->ending_tick));
    bool never_left = met->is_floor && vec3_equal(projectile->position, projectile->start);
    if (met->tick == 0 || never_left)
        return;
    if (met->block && met->is_floor)
        SAY(tnt_warning_add(causes), lands_on_block, "blocks", tnt_cell_name(met->block->cell).text,
            EXACT(met->tick));
    else if (met->block)
        SAY(tnt_warning_add(causes), hits_block, "blocks", tnt_cell_name(met->block->cell).text,
            EXACT(met->tick));
    else if (met->is_entity)
        SAY(tnt_warning_add(causes), hits_entity, "projectile", EXACT(met->tick));
    else
        SAY(tnt_warning_add(causes), lands_on_ground, "ground", EXACT(met->tick));
}

void tnt_name_causes(warning_list *causes, const firing *f, const design *plan)
{
    const entity *e = f->world.entities;
    size_t most = causes->count + (size_t)2 * MAX_STACKS_NAMED - 1;
    for (size_t k = 0; k < f->gun->spec->stack_count && causes->count < most; k++)
        if (plan->counts[k] > 0)
            name_stack_causes(causes, f, e++, k, plan->counts[k]);
    name_contact(causes, f->world.watched);
}

void tnt_name_shielding(warning_list *notes, const firing *f, const design *plan)
{
    const tnt_spec *spec = f->gun->spec;
    const entity *e = f->world.entities;
    size_t most = notes->count + MAX_STACKS_NAMED;
    for (size_t k = 0; k < spec->stack_count && notes->count < most; k++) {
        if (plan->counts[k] > 0 && isnan(spec->stacks[k].exposure))
            name_exposure(notes, spec, k, e);
        e += plan->counts[k] > 0;
    }
}

void tnt_warn_about_ending(warning_list *warnings, const firing *f)
{
    const entity *projectile = f->world.watched;
    if (tnt_firing_has_arrived(f))
        return;
    if (projectile->count > 0)
        SAY(tnt_warning_add(warnings), nothing_stops_it, "ground", NULL);
    else if (projectile->ending == TNT_LANDED)
        SAY(tnt_warning_add(warnings), sand_breaks, "blocks",
            tnt_cell_name(vec3_floor(projectile->position)).text);
}

void tnt_warn_about_held_stacks(warning_list *warnings, const firing *f, const design *plan)
{
    const tnt_spec *spec = f->gun->spec;
    for (size_t k = 0; k < spec->stack_count; k++) {
        if (plan->counts[k] > 0 && tnt_firing_holds(f, k)) {
            SAY(tnt_warning_add(warnings), charges_held, place_path(spec, k).text, NULL);
            return;
        }
    }
}

/* A blast starts with a strength of at most 5.2, loses 0.75 for each block that it travels, and has
 * to outlast three tenths of a block's resistance. An unknown block is taken for stone. */
static bool could_break(const block *b, vec3 centre)
{
    box3 cell = box_of_cell(b->cell);
    double resistance = isnan(b->blast_resistance) ? 6 : b->blast_resistance;
    return 5.2 - 0.75 * box_distance(&cell, centre) > (resistance + 0.3) * 0.3;
}

static const block *nearest_breakable(const block_set *blocks, vec3 centre)
{
    const block *inside = tnt_blocks_at(blocks, vec3_floor(centre));
    const block *nearest = NULL;
    box3 reach = box_grown(&(box3){centre, centre}, 6);
    block_scan scan = tnt_blocks_near(blocks, &reach);
    vec3 corner = vec3_sub(centre, vec3_of(0.5, 0.5, 0.5));
    for (const block *b = tnt_blocks_next(&scan); b && !(inside && inside->is_wet);
         b = tnt_blocks_next(&scan))
        if (could_break(b, centre) &&
            (!nearest ||
             vec3_length(vec3_sub(b->cell, corner)) < vec3_length(vec3_sub(nearest->cell, corner))))
            nearest = b;
    return nearest;
}

static const block *block_around(const world *w, const entity *e)
{
    box3 box = tnt_entity_box(e->type, e->start);
    box = box_grown(&box, -1e-6);
    block_scan scan = tnt_blocks_near(w->blocks, &box);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan)) {
        for (size_t i = 0; i < b->collision.count; i++) {
            box3 placed = box_moved(&b->collision.boxes[i], b->cell);
            if (boxes_overlap(&box, &placed))
                return b;
        }
    }
    return NULL;
}

void tnt_warn_about_harm(warning_list *warnings, const world *w)
{
    const block *around = NULL;
    for (const entity *e = w->entities; !around && e < w->entities + w->entity_count; e++)
        around = e->is_held ? NULL : block_around(w, e);
    if (around)
        SAY(tnt_warning_add(warnings), starts_in_block, "blocks", tnt_cell_name(around->cell).text);
    const block *broken = NULL;
    for (const entity *e = w->entities; !broken && e < w->entities + w->entity_count; e++)
        if (e != w->watched && e->ending == TNT_EXPLODED)
            broken = nearest_breakable(w->blocks, e->first_centre);
    if (broken)
        SAY(tnt_warning_add(warnings), dry_charge, "blocks", tnt_cell_name(broken->cell).text);
}

void tnt_warn_about_blocks(warning_list *warnings, const world *w)
{
    tnt_warn_about_harm(warnings, w);
    for (const block *b = w->blocks->blocks; b && b < w->blocks->blocks + w->blocks->count; b++) {
        if (b->is_piston) {
            SAY(tnt_warning_add(warnings), pistons_rest, "blocks", tnt_cell_name(b->cell).text);
            break;
        }
    }
}

static double chunks_apart(double a, double b)
{
    return fabs(floor(a / CHUNK) - floor(b / CHUNK));
}

static bool is_unloaded(vec3 place, vec3 start)
{
    return greater(chunks_apart(place.x, start.x), chunks_apart(place.z, start.z)) >
           SIMULATION_DISTANCE;
}

/* From 1.21.2 a pearl loads the chunks that it is in. */
static bool loads_chunks(const game_rules *rules, tnt_projectile type)
{
    return type == TNT_ENDER_PEARL && rules->bodies[type].order == GRAVITY_DRAG_MOVE;
}

static void warn_about_chunks(warning_list *warnings, int64_t tick)
{
    SAY(tnt_warning_add(warnings), leaves_loaded_chunks, "target", EXACT(tick),
        EXACT(SIMULATION_DISTANCE));
}

void tnt_warn_about_tnt_count(warning_list *warnings, double most_tnt)
{
    if (most_tnt > SPIGOT_TNT_PER_TICK)
        SAY(tnt_warning_add(warnings), tnt_per_tick, "charges", BRIEF(most_tnt),
            EXACT(SPIGOT_TNT_PER_TICK));
}

void tnt_warn_about_server(warning_list *warnings, const world *w, double most_tnt,
                           const tnt_flight *flight)
{
    const entity *e = w->watched;
    tnt_warn_about_tnt_count(warnings, most_tnt);
    if (loads_chunks(&w->rules, e->type))
        return;
    /* An entity needs its chunk in order to start a tick, so where the last one ends is no matter.
     */
    for (size_t i = 0; i < flight->state_count && flight->states[i].tick < flight->last_tick; i++) {
        if (is_unloaded(vec3_load(flight->states[i].position), e->start)) {
            warn_about_chunks(warnings, flight->states[i].tick);
            return;
        }
    }
}

/* How many times its launch velocity the projectile can move on this axis, and stay loaded. */
static double loaded_reach(motion launch, int axis)
{
    double velocity = launch.velocity.axis[axis];
    double chunks = velocity > 0 ? SIMULATION_DISTANCE + 1 : -SIMULATION_DISTANCE;
    double start = launch.position.axis[axis];
    return fabs((floor(start / CHUNK) + chunks) * CHUNK - start) / fabs(velocity);
}

void tnt_foresee_server(warning_list *warnings, const cannon *gun, const shot_report *report)
{
    const tnt_shot *shot = &report->shot;
    tnt_projectile type = gun->spec->info.projectile;
    tnt_warn_about_tnt_count(warnings, (double)shot->total_charges + (type == TNT_PRIMED_TNT));
    if (loads_chunks(&gun->rules, type) ||
        !is_unloaded(vec3_load(shot->landing), report->launch.position))
        return;
    double reach =
        lesser(loaded_reach(report->launch, AXIS_X), loaded_reach(report->launch, AXIS_Z));
    double tick = greater(ceil(log(1 - reach / gun->law.full_reach) / log(gun->law.drag)), 1);
    /* Only TNT ends with tick T; the others have to start one more. */
    if (reach < gun->law.full_reach && tick <= (double)shot->ticks - (type == TNT_PRIMED_TNT))
        warn_about_chunks(warnings, (int64_t)tick);
}
