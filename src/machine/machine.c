#include "machine/machine.h"

#include "machine/level/driver.h"
#include "machine/physics/physics.h"
#include "machine/pistons/pistons.h"
#include "machine/redstone/redstone.h"

#include <stdlib.h>

/* In the order in which they move within a tick. Redstone has no motion of its own. */
static const mechanism *const MECHANISMS[] = {&TNT_PHYSICS, &TNT_PISTONS, &TNT_REDSTONE, NULL};

#define FOR_EACH_MECHANISM() for (const mechanism *const *each = MECHANISMS; *each; each++)

struct machine {
    level level;
    const press **presses; /* By tick, and then as given. */
    machine_run run;
};

static tnt_status status_of(const level *l, tnt_message *error)
{
    if (l->status != TNT_OK && error)
        *error = l->error;
    return l->status;
}

static int by_tick(const void *first, const void *second)
{
    const press *a = *(const press *const *)first;
    const press *b = *(const press *const *)second;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick) : (a > b) - (a < b);
}

tnt_status tnt_machine_create(game_release release, const block_set *blocks, double ground,
                              const machine_inputs *inputs, machine **made, tnt_message *error)
{
    machine *m = *made = calloc(1, sizeof *m);
    if (!m || !(m->presses = (const press **)calloc(inputs->press_count + 1, sizeof(press *))))
        return OUT_OF_MEMORY(error);
    if (release < RELEASE(1, 16, 0))
        return FAIL(error, machine_too_old, "game", tnt_game_name(release).text);
    for (size_t i = 0; i < inputs->press_count; i++)
        m->presses[i] = &inputs->presses[i];
    qsort((void *)m->presses, inputs->press_count, sizeof(press *), by_tick);

    level *l = &m->level;
    *l = (level){
        .rules = tnt_game_rules(release), .blocks = blocks, .inputs = inputs, .ground = ground};
    tnt_level_init(l, MECHANISMS);
    FOR_EACH_MECHANISM ()
        if (l->status == TNT_OK && (*each)->create && !(*each)->create(l))
            tnt_level_out_of_memory(l);
    return status_of(l, error);
}

void tnt_machine_free(machine *m)
{
    if (!m)
        return;
    FOR_EACH_MECHANISM ()
        if ((*each)->release)
            (*each)->release(&m->level);
    tnt_level_release(&m->level);
    free((void *)m->presses);
    free(m);
}

tnt_status tnt_machine_set(machine *m, vec3 place, const char *written, int tnt, tnt_message *error)
{
    level *l = &m->level;
    tnt_level_reset(l);
    const state *s = written ? tnt_state_named(l, written) : l->air;
    if (l->status == TNT_OK) {
        tnt_put_block(l, cell_of(place), s, tnt);
        tnt_redstone_adopt(l, cell_of(place), written);
    }
    return status_of(l, error);
}

/* Returns the next that is yet to come. */
static const press **do_presses(level *l, const press **next)
{
    l->is_pressing = true;
    for (; *next && (*next)->tick <= l->tick + 1; next++) {
        cell at = cell_of((*next)->cell);
        const state *s = state_at(l, at);
        if (s->part->pressed)
            s->part->pressed(l, at, s);
    }
    l->is_pressing = false;
    return next;
}

static void play_tick(level *l)
{
    l->tick++;
    l->steps += 4;
    l->is_handling_ticks = true;
    tnt_level_run_ticks(l);
    FOR_EACH_MECHANISM ()
        if ((*each)->run_events && l->status == TNT_OK)
            (*each)->run_events(l);
    l->is_handling_ticks = false;
    FOR_EACH_MECHANISM ()
        if ((*each)->tick && l->status == TNT_OK)
            (*each)->tick(l);
    tnt_level_log_changes(l);
    if (l->steps > MAX_RUN_STEPS)
        STOP(l, machine_runs_away, EXACT(l->tick));
}

static bool is_busy(const level *l)
{
    FOR_EACH_MECHANISM ()
        if ((*each)->is_busy && (*each)->is_busy(l))
            return true;
    return tnt_level_has_ticks(l);
}

static void check_presses(level *l)
{
    for (size_t i = 0; i < l->inputs->press_count; i++) {
        vec3 place = l->inputs->presses[i].cell;
        const state *s = state_at(l, cell_of(place));
        if (!s->part->pressed)
            STOP(l, nothing_to_press, tnt_cell_name(place).text, s->kind->name);
        else if (place.y < l->rules.world_bottom || place.y >= l->rules.world_top)
            STOP(l, press_outside_world, tnt_cell_name(place).text, EXACT(l->rules.world_bottom),
                 EXACT(l->rules.world_top - 1));
    }
}

tnt_status tnt_machine_run(machine *m, const run_options *options, const machine_run **run,
                           tnt_message *error)
{
    level *l = &m->level;
    tnt_level_reset(l);
    l->options = *options;
    FOR_EACH_MECHANISM ()
        if ((*each)->reset)
            (*each)->reset(l);
    check_presses(l);

    const press **next = m->presses;
    while (l->status == TNT_OK && l->tick < options->ticks && (*next || is_busy(l))) {
        next = do_presses(l, next);
        play_tick(l);
    }

    m->run = (machine_run){.has_settled = !*next && !is_busy(l)};
    tnt_level_report(l, &m->run);
    FOR_EACH_MECHANISM ()
        if ((*each)->report)
            (*each)->report(l, &m->run);
    *run = &m->run;
    return status_of(l, error);
}
