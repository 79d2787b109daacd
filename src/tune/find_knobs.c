/* Which blocks of a machine are its knobs, found by running it. */
#include "tune/trials.h"

#include <stdlib.h>
#include <string.h>

/* Of the work limit, for trying the repeaters. */
#define SURVEY_SHARE 0.15
enum { STACK_OF_TNT = 64, DEEPEST_SEAT = 2 };

typedef struct {
    tuner *t;
    bool *acts;          /* For each of the spec's blocks. */
    bool has_projectile; /* If so, where it came from and where it was pushed. */
    vec3 source, start;
    uint64_t plain;     /* The outcome with every repeater as built. */
    uint64_t *outcomes; /* For each delay knob, with its first repeater one step off. */
} survey;

static bool is_named(const block *b, const char *const *patterns)
{
    block_state state;
    if (!b || !b->state || !tnt_state_parse(b->state, &state))
        return false;
    while (*patterns && !tnt_name_matches(*patterns, state.name))
        patterns++;
    return *patterns != NULL;
}

#define IS_NAMED(b, ...) is_named(b, (const char *const[]){__VA_ARGS__, NULL})

static uint64_t mix(uint64_t hash, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 32;
}

/* Runs have the same outcome if they differ at most in how soon the first entity appears. */
static uint64_t outcome_of(const machine_run *run)
{
    uint64_t hash = 1;
    for (const machine_entity *e = run->entities; e < run->entities + run->entity_count; e++) {
        hash = mix(hash, e->first_tick - run->entities->first_tick);
        for (int axis = 0; axis < AXES; axis++)
            hash = mix(hash, e->last_position.axis[axis]);
    }
    return hash;
}

static tnt_status play(survey *s, bool records_changes, const machine_run **run, tnt_message *error)
{
    run_options options = tnt_machine_options(s->t->spec, 1);
    options.records_changes = records_changes;
    tnt_status status = tnt_machine_run(s->t->machine, &options, run, error);
    tnt_tuner_count_shot(s->t, status == TNT_OK ? (*run)->steps : 0);
    return status;
}

/* A run that is refused has the outcome 0. */
static tnt_status play_for_outcome(survey *s, uint64_t *outcome, tnt_message *error)
{
    const machine_run *run = NULL;
    tnt_status status = play(s, false, &run, error);
    *outcome = status == TNT_OK ? outcome_of(run) : 0;
    machine_shot shot = status == TNT_OK ? tnt_machine_shot(run) : (machine_shot){0};
    if (shot.projectile && !s->has_projectile) {
        s->has_projectile = true;
        s->source = shot.projectile->source;
        s->start = shot.projectile->pushed_at;
    }
    return status == TNT_ERR_INPUT ? TNT_OK : status;
}

static size_t mark(survey *s, vec3 cell)
{
    const block_set *blocks = &s->t->spec->blocks;
    const block *b = tnt_blocks_at(blocks, cell);
    if (!b || b->is_terrain || s->acts[b - blocks->blocks])
        return 0;
    s->acts[b - blocks->blocks] = true;
    return 1;
}

/* Marks the blocks that act, and makes room for each to be a knob. */
static tnt_status watch_parts(survey *s, tnt_message *error)
{
    knob_set *set = &s->t->knobs;
    const machine_run *run = NULL;
    size_t most = 1;
    TRY(play(s, true, &run, error));
    for (size_t i = 0; i < run->change_count; i++)
        most += mark(s, run->changes[i].cell);
    for (size_t i = 0; i < run->empty_firing_count; i++)
        most += mark(s, run->empty_firings[i].cell);
    for (size_t i = 0; i < run->entity_count; i++)
        most += mark(s, run->entities[i].source);
    set->knobs = calloc(most, sizeof *set->knobs);
    set->parts = calloc(most, sizeof *set->parts);
    s->outcomes = calloc(most, sizeof *s->outcomes);
    return set->knobs && set->parts && s->outcomes ? TNT_OK : OUT_OF_MEMORY(error);
}

static knob_part *add_part(knob_set *set, const block *b, int built)
{
    set->parts[set->part_count] = (knob_part){.block = b, .built = built, .now = built};
    return &set->parts[set->part_count++];
}

/* Loads the empty dispensers that fire, so that the repeaters behind them show what they do. */
static tnt_status load_dispensers(survey *s, tnt_message *error)
{
    const block_set *blocks = &s->t->spec->blocks;
    knob_set *set = &s->t->knobs;
    for (const block *b = blocks->blocks; b < blocks->blocks + blocks->count; b++)
        if (s->acts[b - blocks->blocks] && !b->other_item && IS_NAMED(b, "dispenser")) {
            add_part(set, b, b->tnt > 0);
            set->full_load = b->tnt > set->full_load ? b->tnt : set->full_load;
        }
    set->full_load = set->full_load > 0 ? set->full_load : STACK_OF_TNT;
    for (size_t i = 0; i < set->part_count; i++)
        TRY(tnt_part_set(set, KNOB_LOAD, &set->parts[i], 1, s->t->machine, error));
    return TNT_OK;
}

static int step_of(const knob_part *repeater)
{
    return repeater->built > 1 ? -1 : 1;
}

/* The outcome with one repeater `by` off, and another, if any, one step off. */
static tnt_status try_repeaters(survey *s, knob_part *one, int by, knob_part *other,
                                uint64_t *outcome, tnt_message *error)
{
    const knob_set *set = &s->t->knobs;
    machine *m = s->t->machine;
    TRY(tnt_part_set(set, KNOB_DELAY, one, one->built + by, m, error));
    if (other)
        TRY(tnt_part_set(set, KNOB_DELAY, other, other->built + step_of(other), m, error));
    TRY(play_for_outcome(s, outcome, error));
    if (other)
        TRY(tnt_part_set(set, KNOB_DELAY, other, other->built, m, error));
    return tnt_part_set(set, KNOB_DELAY, one, one->built, m, error);
}

static bool has_time(const survey *s)
{
    return tnt_shots_left(s->t, SURVEY_SHARE) > 0;
}

/* Two repeaters act alike if the same step has the same outcome, or if opposite steps cancel.
 * Leaves `*row` past the last knob if there is none like this one. */
static tnt_status find_row(survey *s, knob_part *repeater, uint64_t outcome, size_t *row,
                           tnt_message *error)
{
    const knob_set *set = &s->t->knobs;
    for (*row = 0; *row < set->count; ++*row) {
        knob_part *first = set->knobs[*row].parts;
        uint64_t both = 0;
        if (outcome == s->plain || s->outcomes[*row] == s->plain)
            continue;
        if (step_of(first) != step_of(repeater) && has_time(s))
            TRY(try_repeaters(s, repeater, step_of(repeater), first, &both, error));
        if (step_of(first) == step_of(repeater) ? outcome == s->outcomes[*row] : both == s->plain)
            break;
    }
    return TNT_OK;
}

static void join_row(knob *k, knob_part *part)
{
    knob_part **last = &k->parts;
    while (*last)
        last = &(*last)->next;
    *last = part;
    *k =
        (knob){KNOB_DELAY, k->least + 1, k->most + LONGEST_DELAY, k->built + part->built, k->parts};
}

/* A wired cannon has one delay to turn. Its other repeaters keep it working. */
static tnt_status add_wired_repeater(survey *s, const block *b, tnt_message *error)
{
    knob_set *set = &s->t->knobs;
    knob_part *part = add_part(set, b, 0);
    bool sets_ticks = false;
    TRY(tnt_part_read_repeater(part, error));
    TRY(tnt_times_projectile(s->t, part, &sets_ticks, error));
    if (sets_ticks) {
        set->count = 1;
        join_row(set->knobs, part);
    }
    return TNT_OK;
}

/* Without the time to try it, it is a knob of its own. */
static tnt_status add_repeater(survey *s, const block *b, tnt_message *error)
{
    knob_set *set = &s->t->knobs;
    knob_part *part = add_part(set, b, 0);
    TRY(tnt_part_read_repeater(part, error));
    uint64_t outcome = s->plain;
    if (has_time(s))
        TRY(try_repeaters(s, part, step_of(part), NULL, &outcome, error));
    if (has_time(s) && outcome == s->plain) {
        uint64_t furthest = 0;
        int end = part->built > 2 ? 1 : LONGEST_DELAY;
        TRY(try_repeaters(s, part, end - part->built, NULL, &furthest, error));
        if (furthest == s->plain)
            return TNT_OK;
    }
    size_t row = 0;
    TRY(find_row(s, part, outcome, &row, error));
    if (row == set->count)
        s->outcomes[set->count++] = outcome;
    join_row(&set->knobs[row], part);
    return TNT_OK;
}

/* Nearest first. The projectile's own dispenser is a knob only if it has to be filled. */
static void add_loads(survey *s, size_t dispenser_count)
{
    knob_set *set = &s->t->knobs;
    size_t first = set->count;
    for (knob_part *part = set->parts; part < set->parts + dispenser_count; part++) {
        bool is_projectiles = s->has_projectile && vec3_equal(part->block->cell, s->source);
        if ((s->t->spec->held & VARY_COUNT) || (is_projectiles && part->built))
            continue;
        double distance = vec3_length(vec3_sub(part->block->cell, s->source));
        size_t at = set->count++;
        for (; at > first &&
               vec3_length(vec3_sub(set->knobs[at - 1].parts->block->cell, s->source)) > distance;
             at--)
            set->knobs[at] = set->knobs[at - 1];
        set->knobs[at] = (knob){KNOB_LOAD, is_projectiles && s->t->is_wired, 1, part->built, part};
    }
}

/* Whether a ladder, a torch or the like would fall if the block were swapped. */
static bool holds_something(const block_set *blocks, vec3 cell)
{
    static const struct {
        const char *facing;
        double x, z;
    } SIDES[] = {{"north", 0, -1}, {"south", 0, 1}, {"west", -1, 0}, {"east", 1, 0}};
    for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES; i++) {
        const block *b = tnt_blocks_at(blocks, vec3_add(cell, vec3_of(SIDES[i].x, 0, SIDES[i].z)));
        block_state state;
        if (!IS_NAMED(b, "ladder", "lever", "*_button", "*wall_torch", "*_wall_sign") ||
            !tnt_state_parse(b->state, &state))
            continue;
        const char *facing = tnt_state_value(&state, "facing");
        if (strcmp(facing ? facing : "north", SIDES[i].facing) == 0)
            return true;
    }
    const block *above = tnt_blocks_at(blocks, vec3_add(cell, vec3_of(0, 1, 0)));
    return above && !above->is_empty;
}

/* The block under the projectile, if it does nothing else. */
static void add_seat(survey *s)
{
    const block_set *blocks = &s->t->spec->blocks;
    knob_set *set = &s->t->knobs;
    const block *b = NULL;
    for (int depth = 0; depth <= DEEPEST_SEAT && (!b || b->collision.count == 0); depth++)
        b = tnt_blocks_at(blocks, vec3_sub(vec3_floor(s->start), vec3_of(0, depth, 0)));
    if (!b || b->is_terrain || !b->state || b->collision.count == 0 || b->is_wet || b->is_piston ||
        s->acts[b - blocks->blocks] || holds_something(blocks, b->cell) ||
        IS_NAMED(b, "dispenser", "observer", "redstone_block", "tnt"))
        return;
    set->knobs[set->count++] = (knob){KNOB_SEAT, 0, tnt_other_seats(b), 0, add_part(set, b, 0)};
}

static tnt_status find(survey *s, tnt_message *error)
{
    const tnt_spec *spec = s->t->spec;
    knob_set *set = &s->t->knobs;
    TRY(watch_parts(s, error));
    TRY(load_dispensers(s, error));
    size_t dispenser_count = set->part_count;
    TRY(play_for_outcome(s, &s->plain, error));
    if (s->t->seeks_wired) {
        TRY(tnt_measure_wired(s->t, s->acts, error));
        if (!s->t->is_wired)
            return TNT_OK;
    }
    for (size_t i = 0; i < spec->blocks.count && !(spec->held & VARY_TICKS); i++)
        if (s->acts[i] && IS_NAMED(&spec->blocks.blocks[i], "repeater"))
            TRY((s->t->is_wired ? add_wired_repeater : add_repeater)(s, &spec->blocks.blocks[i],
                                                                     error));
    add_loads(s, dispenser_count);
    if (s->has_projectile && !s->t->is_wired && !(spec->held & VARY_MOUNT))
        add_seat(s);
    for (knob_part *part = set->parts; part < set->parts + dispenser_count; part++)
        TRY(tnt_part_set(set, KNOB_LOAD, part, part->built, s->t->machine, error));
    return TNT_OK;
}

tnt_status tnt_find_knobs(tuner *t, tnt_message *error)
{
    survey s = {.t = t, .acts = calloc(t->spec->blocks.count + 1, sizeof(bool))};
    tnt_status status = s.acts ? find(&s, error) : OUT_OF_MEMORY(error);
    free(s.acts);
    free(s.outcomes);
    return status;
}
