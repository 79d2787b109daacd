/* Why a replay differs from the formulas. */
#include "replay/warnings.h"

#include <stdio.h>

enum { MAX_STACKS_NAMED = 4 };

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
        SAY(tnt_warning_add(causes), lands_on_block, "blocks", tnt_cell_name(met->cell).text,
            EXACT(met->tick));
    else if (met->block)
        SAY(tnt_warning_add(causes), hits_block, "blocks", tnt_cell_name(met->cell).text,
            EXACT(met->tick));
    else if (met->is_entity)
        SAY(tnt_warning_add(causes), hits_entity, "projectile", EXACT(met->tick));
    else
        SAY(tnt_warning_add(causes), lands_on_ground, "ground", EXACT(met->tick));
}

void tnt_name_causes(warning_list *causes, const firing *f, const design *plan)
{
    size_t most = causes->count + (size_t)2 * MAX_STACKS_NAMED - 1;
    for (size_t k = 0; k < f->gun->spec->stack_count && causes->count < most; k++)
        if (plan->counts[k] > 0)
            name_stack_causes(causes, f, tnt_firing_stack(f, plan, k), k, plan->counts[k]);
    name_contact(causes, f->world.watched);
}

void tnt_name_shielding(warning_list *notes, const firing *f, const design *plan)
{
    const tnt_spec *spec = f->gun->spec;
    size_t most = notes->count + MAX_STACKS_NAMED;
    for (size_t k = 0; k < spec->stack_count && notes->count < most; k++) {
        if (plan->counts[k] == 0)
            continue;
        const entity *e = tnt_firing_stack(f, plan, k);
        if (design_tick(plan, k) > 1 && e->count == 0 && isnan(e->seen_exposure))
            SAY(tnt_warning_add(notes), stage_out_of_reach, tnt_stack_path(k, "tick").text,
                spec->stacks[k].name, EXACT(design_tick(plan, k)));
        else if (isnan(spec->stacks[k].exposure))
            name_exposure(notes, spec, k, e);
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
