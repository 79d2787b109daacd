#include "mount/wiring/wiring.h"

#include "replay/machine_shot.h"
#include "world/catalogue.h"

#include <string.h>

/* Seated TNT is in its place to within rounding, which a long shot far out makes this much of. */
#define SAME_LANDING 1e-4

enum { WORST_KICKS = 12, MOST_TICKS = 400 };

typedef struct {
    block_set blocks; /* The terrain's, which are borrowed, and then the cannon's. */
    size_t borrowed;
    size_t tnt_count;
    press press;
    double kicks[MOST_WIRED_CHARGES + 1][2];
    machine_inputs inputs;
    machine *machine;
} trial;

static tnt_status set_up(trial *t, const wired_cannon *made, const cannon *gun,
                         const block_set *terrain)
{
    block_set *set = &t->blocks;
    set->land = terrain->land;
    set->blocks = calloc(terrain->count + made->count, sizeof(block));
    if (!set->blocks)
        return OUT_OF_MEMORY(NULL);
    for (; set->count < terrain->count; set->count++)
        set->blocks[set->count] = terrain->blocks[set->count];
    t->borrowed = set->count;
    for (const tnt_block *b = made->blocks; b < made->blocks + made->count; b++) {
        block *next = &set->blocks[set->count++];
        *next = (block){.cell = vec3_of_cell(b->cell), .state = strdup(b->state), .tnt = b->tnt};
        TRY(next->state ? tnt_catalogue_describe_part(next, NULL, NULL) : OUT_OF_MEMORY(NULL));
        t->tnt_count += b->tnt > 0;
    }
    TRY(tnt_blocks_index(set, NULL));
    t->press = (press){vec3_of_cell(made->wiring.button), 1};
    t->inputs = (machine_inputs){1, &t->press, t->tnt_count, t->kicks};
    return tnt_machine_create(spec_release(gun->spec), set, gun->spec->ground, &t->inputs,
                              &t->machine, NULL);
}

static void release(trial *t)
{
    tnt_machine_free(t->machine);
    for (size_t i = t->borrowed; i < t->blocks.count; i++)
        tnt_block_release(&t->blocks.blocks[i]);
    free(t->blocks.blocks);
    free(t->blocks.sorted);
}

/* A kick along an axis drifts furthest, one just off it slips past the sides of the shaft, and a
 * diagonal one finds the corners. Over the shots, each TNT gets each of them. */
static void give_worst_kicks(trial *t, size_t shot)
{
    static const double KICKS[3][2] = {
        {0.019985, 0.00077}, {0.014142, 0.014142}, {0.00077, 0.019985}};
    for (size_t i = 0; i < t->tnt_count; i++) {
        size_t kick = (shot + i) % WORST_KICKS;
        t->kicks[i][0] = KICKS[kick % 3][0] * (kick / 3 % 2 ? -1 : 1);
        t->kicks[i][1] = KICKS[kick % 3][1] * (kick / 6 ? -1 : 1);
    }
}

static bool ends_as_it_began(const trial *t, const machine_run *run)
{
    const cell_change *end = run->changes + run->change_count;
    for (const cell_change *change = run->changes; change < end; change++) {
        const block *first = tnt_blocks_at(&t->blocks, change->cell);
        if (strcmp(without_namespace(change->state),
                   first && first->state ? without_namespace(first->state) : "air") == 0)
            continue;
        const cell_change *later = change + 1;
        while (later < end && !vec3_equal(later->cell, change->cell))
            later++;
        if (later == end)
            return false;
    }
    return run->has_settled;
}

static bool could_break_cannon(const trial *t, const machine_run *run)
{
    for (const machine_blast *blast = run->blasts; blast < run->blasts + run->blast_count;
         blast++) {
        const block *b =
            blast->endangered ? tnt_blocks_at(&t->blocks, blast->endangered_cell) : NULL;
        if (b && !b->is_terrain && b >= t->blocks.blocks + t->borrowed)
            return true;
    }
    return false;
}

static bool is_sound(const trial *t, const machine_run *run, vec3 landing)
{
    machine_shot shot = tnt_machine_shot(run);
    return run->entity_count == t->tnt_count && shot.projectile && !shot.damage &&
           vec3_length(vec3_sub(shot.projectile->last_position, landing)) <= SAME_LANDING &&
           !could_break_cannon(t, run) && ends_as_it_began(t, run);
}

static tnt_status fire(trial *t, vec3 landing, size_t *sound_shots, uint64_t *steps)
{
    for (size_t shot = 0; shot < WIRED_TRIAL_SHOTS; shot++) {
        /* No block depends on a kick, so the changes are looked at once. */
        run_options options = {MOST_TICKS, shot, shot < WORST_KICKS, shot == 0, SIZE_MAX};
        const machine_run *run = NULL;
        give_worst_kicks(t, shot);
        TRY(tnt_machine_run(t->machine, &options, &run, NULL));
        *steps += run->steps;
        if (!is_sound(t, run, landing))
            break;
        ++*sound_shots;
    }
    return TNT_OK;
}

tnt_status tnt_wired_trial(const wired_cannon *made, const cannon *gun, const building_site *site,
                           vec3 landing, size_t *sound_shots, uint64_t *steps)
{
    trial t = {0};
    *sound_shots = 0;
    tnt_status status = set_up(&t, made, gun, &site->terrain);
    if (status == TNT_OK)
        status = fire(&t, landing, sound_shots, steps);
    release(&t);
    return status == TNT_ERR_SYSTEM ? status : TNT_OK;
}
