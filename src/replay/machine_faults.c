/* What went wrong in a machine's run, in a builder's terms. */
#include "model/push.h"
#include "replay/machine_shot.h"
#include "replay/warnings.h"

#include <string.h>

static bool has_fired(const machine_run *run, vec3 cell)
{
    for (size_t i = 0; i < run->entity_count; i++)
        if (vec3_equal(run->entities[i].source, cell))
            return true;
    return false;
}

static void warn_about_dispensers(warning_list *warnings, const block_set *blocks,
                                  const machine_run *run)
{
    const block *first = NULL;
    size_t idle = 0;
    for (const block *b = blocks->blocks; b && b < blocks->blocks + blocks->count; b++)
        if (run->has_settled && b->tnt > 0 && !has_fired(run, b->cell) && idle++ == 0)
            first = b;
    if (idle == 1)
        SAY(tnt_warning_add(warnings), dispenser_never_fires, "blocks",
            tnt_cell_name(first->cell).text);
    else if (idle > 1)
        SAY(tnt_warning_add(warnings), dispensers_never_fire, "blocks", BRIEF(idle),
            tnt_cell_name(first->cell).text);
    if (run->empty_firing_count > 0)
        SAY(tnt_warning_add(warnings), dispenser_is_empty, "blocks",
            tnt_cell_name(run->empty_firings->cell).text, EXACT(run->empty_firings->tick));
}

static void warn_about_dry_charges(warning_list *warnings, const machine_run *run,
                                   const machine_shot *shot)
{
    const machine_blast *first = NULL;
    size_t dry = 0;
    for (const machine_blast *b = run->blasts; b && b < run->blasts + run->blast_count; b++) {
        const machine_entity *e = &run->entities[b->entity];
        bool is_charge = shot->projectile && b->tick <= shot->projectile->last_push_tick;
        if (is_charge && e != shot->projectile && !e->exploded_in_water && b->endangered &&
            dry++ == 0)
            first = b;
    }
    if (first)
        SAY(tnt_warning_add(warnings), charges_leave_water, "blocks", BRIEF(dry),
            tnt_cell_name(run->entities[first->entity].source).text,
            tnt_cell_name(vec3_floor(first->centre)).text);
}

static void warn_about_projectile(warning_list *warnings, const machine_run *run,
                                  const machine_shot *shot)
{
    const machine_entity *e = shot->projectile;
    const machine_entity *last = run->entity_count ? &run->entities[run->entity_count - 1] : NULL;
    if (!last)
        SAY(tnt_warning_add(warnings), nothing_is_primed, "presses", NULL);
    else if (!e && run->blast_count > 0 && last->first_tick > run->blasts->tick)
        SAY(tnt_warning_add(warnings), lit_too_late, "blocks", tnt_cell_name(last->source).text,
            EXACT(last->first_tick), EXACT(run->blasts->tick));
    else if (!e && run->blast_count > 0)
        SAY(tnt_warning_add(warnings), nothing_is_thrown, "blocks", NULL);
    else if (e && e->ending == TNT_EXPLODED &&
             vec3_length(vec3_sub(e->last_position, e->pushed_at)) < BLAST_REACH / 2)
        SAY(tnt_warning_add(warnings), explodes_in_barrel, "blocks", EXACT(e->last_tick),
            tnt_cell_name(vec3_floor(e->last_position)).text, EXACT(shot->ticks));
}

/* A schematic is often saved without the ground that its wiring lay on. */
static void warn_about_floor(warning_list *warnings, const tnt_spec *spec, const machine_run *run)
{
    for (size_t i = 0; i < run->change_count; i++) {
        const cell_change *change = &run->changes[i];
        const block *was = tnt_blocks_at(&spec->blocks, change->cell);
        const block *under = tnt_blocks_at(&spec->blocks, vec3_sub(change->cell, vec3_of(0, 1, 0)));
        bool is_wiring = was && was->state &&
                         (strstr(was->state, "redstone_wire") || strstr(was->state, "repeater") ||
                          strstr(was->state, "comparator"));
        if (is_wiring && !under && change->cell.y != spec->ground &&
            strcmp(change->state, "minecraft:air") == 0) {
            SAY(tnt_warning_add(warnings), wiring_has_no_floor, "ground",
                tnt_cell_name(change->cell).text, EXACT(change->cell.y));
            return;
        }
    }
}

/* The most TNT that burn in one tick. */
static double most_lit(const machine_run *run)
{
    size_t most = 0;
    size_t exploded = 0;
    size_t primed = 0;
    for (const machine_entity *e = run->entities; e && e < run->entities + run->entity_count; e++) {
        primed += e->type == TNT_PRIMED_TNT;
        while (exploded < run->blast_count && run->blasts[exploded].tick < e->first_tick)
            exploded++;
        most = primed - exploded > most ? primed - exploded : most;
    }
    return (double)most;
}

void tnt_warn_about_run(warning_list *warnings, const tnt_spec *spec, const machine_run *run)
{
    machine_shot shot = tnt_machine_shot(run);
    warn_about_floor(warnings, spec, run);
    warn_about_projectile(warnings, run, &shot);
    warn_about_dispensers(warnings, &spec->blocks, run);
    warn_about_dry_charges(warnings, run, &shot);
    if (shot.damage)
        SAY(tnt_warning_add(warnings), could_break_cannon, "blocks", EXACT(shot.damage->tick),
            shot.damage->endangered, tnt_cell_name(shot.damage->endangered_cell).text);
    if (!run->has_settled)
        SAY(tnt_warning_add(warnings), still_running, "ticks", EXACT(run->last_tick));
    tnt_warn_about_tnt_count(warnings, most_lit(run));
}
