/* The staged search, with all its bounds, against playing every design through the world. */
#include "checks.h"
#include "trial.h"

#include "replay/firing.h"
#include "shot/figure.h"

#include <stdio.h>
#include <string.h>

enum { TOP = 3, MOST_STAGED = 4, MOST_COUNT_SETS = 4096, TEXT_SIZE = 8192 };

typedef struct {
    char text[TEXT_SIZE]; /* A spec's keys, without the braces. */
} keys;

#define ADD(to, ...)                                                                               \
    snprintf((to)->text + strlen((to)->text), TEXT_SIZE - strlen((to)->text), __VA_ARGS__)

/* What designs are ranked by, in order. */
enum { MISSED, COST, CHARGES, MISS, TOTAL, TICKS, FIELDS };
typedef struct {
    double fields[FIELDS];
} rank;

typedef struct {
    tnt_spec *spec;
    cannon gun;
    firing firing;
    design plan;
    box3 target;
    rng *picker; /* If set, one landing is picked as the target, and none is ranked. */
    int landings;
    rank best[MOST_COUNT_SETS]; /* For each set of counts. */
} census;

static void add_stack(rng *r, keys *spec, vec3 feet, int counts, bool is_first)
{
    int step = counts > 10 ? between(r, 1, 2) : between(r, 1, chance(r, 0.5) ? 2 : 8);
    int least = chance(r, 0.8) ? 0 : 2;
    int tick = is_first ? 1 : between(r, 1, 3);
    ADD(spec, "{\"count\":{\"min\":%d,\"max\":%d,\"step\":%d},\"tick\":{\"min\":%d,\"max\":%d},",
        least, least + step * counts, step, tick, tick + (is_first || chance(r, 0.5)));
    if (chance(r, 0.1))
        ADD(spec, "\"exposure\":0.5,");
    ADD(spec, "\"position\":[{\"choices\":[%.17g", feet.x);
    if (chance(r, 0.25))
        ADD(spec, ",%.17g", feet.x + 0.5);
    ADD(spec, "]},%.17g,%.17g]}", feet.y, feet.z);
}

static void add_blocks(keys *spec, vec3 corner, vec3 size)
{
    ADD(spec, "\"blocks\":[");
    for (int i = 0; i < size.x * size.y * size.z; i++)
        ADD(spec, "%s{\"at\":[%.0f,%.0f,%.0f],\"block\":\"obsidian\"}", i ? "," : "",
            floor(corner.x) + i % (int)size.x, floor(corner.y) + floor(fmod(i / size.x, size.y)),
            floor(corner.z) + floor(i / (size.x * size.y)));
    ADD(spec, "],");
}

/* The stacks stand on the ground or hang in the air, mostly behind the projectile. */
static keys draw_cannon(rng *r)
{
    static const int COUNTS[] = {0, 0, 24, 6, 3};
    keys spec = {""};
    const body *projectile = &BODIES[chance(r, 0.4) ? 0 : between(r, 0, BODY_COUNT - 1)];
    double site = chance(r, 0.9) ? 0.5 : 29990000.5;
    vec3 start = vec3_of(site, 64, -site);
    double ground = chance(r, 0.5) ? NAN : start.y - between(r, 0, 12) / 2.0;
    ADD(&spec, "\"game\":\"%s\",\"projectile\":{\"type\":\"%s\",\"position\":[%.17g,64,%.17g]},",
        projectile->game, projectile->type, start.x, start.z);
    if (!isnan(ground))
        ADD(&spec, "\"ground\":%g,", ground);
    if (chance(r, 0.3)) {
        double away = chance(r, 0.5) ? uniform(r, -5, 3) : uniform(r, 10, 40);
        add_blocks(&spec, vec3_add(start, vec3_of(away, uniform(r, -5, 0), away / 2 - 2)),
                   chance(r, 0.5) ? vec3_of(6, 1, 6) : vec3_of(1, 6, 8));
    }
    if (chance(r, 0.15))
        ADD(&spec, "\"ceiling\":%d,", between(r, 66, 100));
    ADD(&spec, "\"ticks\":{\"min\":%d,\"max\":%d,\"step\":%d},\"charges\":[", between(r, 1, 9),
        between(r, 20, 70), between(r, 1, 3));
    int stacks = between(r, 2, chance(r, 0.8) ? 3 : MOST_STAGED);
    for (int k = 0, first = between(r, 0, stacks - 1); k < stacks; k++) {
        vec3 feet = vec3_add(start, vec3_of(uniform(r, -4, 1), uniform(r, -3, 0.5), 0));
        feet.z += uniform(r, -3, 1);
        feet.y = feet.y < ground ? ground : feet.y;
        ADD(&spec, "%s", k ? "," : "");
        add_stack(r, &spec, feet, COUNTS[stacks], k == first);
    }
    ADD(&spec, "],");
    return spec;
}

static void add_question(rng *r, keys *spec, box3 *target)
{
    static const char *const OBJECTIVES[] = {"charges", "charges", "miss", "ticks", "apex"};
    static const double SCATTERS[] = {0, 0, 1, 5, 60};
    static const double TOLERANCES[] = {0.001, 0.5, 4};
    double scatter = SCATTERS[between(r, 0, 4)];
    ADD(spec, "\"minimize\":\"%s\",\"tolerance\":%g,\"target\":[", OBJECTIVES[between(r, 0, 4)],
        TOLERANCES[between(r, 0, 2)]);
    for (int axis = 0; axis < AXES; axis++) {
        double at = target->lo.axis[axis] + uniform(r, -scatter, scatter);
        double width = chance(r, 0.85) ? 0 : chance(r, 0.6) ? uniform(r, 0, 6) : INFINITY;
        target->lo.axis[axis] = at - width;
        target->hi.axis[axis] = at + width;
        ADD(spec, "%s", axis ? "," : "");
        if (isinf(width))
            ADD(spec, "null");
        else
            ADD(spec, "{\"min\":%.17g,\"max\":%.17g}", at - width, at + width);
    }
    ADD(spec, "]");
}

static rank rank_of(const tnt_spec *spec, double miss, double total, double ticks, double apex)
{
    bool missed = miss > spec->info.tolerance;
    bool by_apex = spec->minimize == MINIMIZE_APEX;
    double cost = spec->minimize == MINIMIZE_CHARGES ? total
                  : spec->minimize == MINIMIZE_TICKS ? ticks
                  : by_apex                          ? round(apex / FIGURE_RESOLUTION)
                                                     : 0;
    return (rank){{missed, missed ? 0 : cost, by_apex && !missed ? total : 0,
                   round(miss / MISS_RESOLUTION), total, ticks}};
}

static int by_rank(const void *a, const void *b)
{
    const double *left = ((const rank *)a)->fields;
    const double *right = ((const rank *)b)->fields;
    for (int i = 0; i < FIELDS; i++)
        if (left[i] != right[i])
            return left[i] < right[i] ? -1 : 1;
    return 0;
}

static void play(census *c, rank *best)
{
    const tnt_spec *spec = c->spec;
    span stages = tnt_design_stages(&c->plan, spec->stack_count);
    span heights = {INFINITY, -INFINITY};
    double total = 0;
    for (size_t k = 0; k < spec->stack_count; k++)
        total += c->plan.counts[k];
    c->plan.ticks = FUSE_TICKS;
    tnt_firing_load(&c->firing, &c->plan);
    for (int tick = 1; tick <= spec->ticks.max && stages.lo == 1; tick++) {
        tnt_firing_tick(&c->firing, &heights);
        vec3 at = c->firing.world.watched->position;
        if (tick < stages.hi || fmod(tick - spec->ticks.min, spec->ticks.step) != 0 ||
            tick < spec->ticks.min || heights.hi > spec->ceiling ||
            !tnt_firing_has_arrived(&c->firing))
            continue;
        if (c->picker && between(c->picker, 0, c->landings++) == 0)
            c->target.lo = at;
        rank here = rank_of(spec, box_distance(&c->target, at), total, tick,
                            fmax(heights.hi - spec_start(spec).y, 0));
        if (!c->picker && by_rank(&here, best) < 0)
            *best = here;
    }
}

/* `set` numbers the counts of the stacks before `k`. */
static void play_all(census *c, size_t k, int set)
{
    if (k == c->spec->stack_count) {
        if (!c->picker || chance(c->picker, 0.02))
            play(c, &c->best[set]);
        return;
    }
    const stack_spec *stack = &c->spec->stacks[k];
    const quantity *count = &stack->count;
    int counts = 1 + (int)((count->max - count->min) / count->step);
    for (int i = 0; i < counts; i++) {
        c->plan.counts[k] = count->min + i * count->step;
        int last_tick = (int)(c->plan.counts[k] > 0 ? stack->tick.max : stack->tick.min);
        int places = c->plan.counts[k] > 0 && stack->place[0].max > stack->place[0].min ? 2 : 1;
        for (int tick = (int)stack->tick.min; tick <= last_tick; tick++) {
            for (int place = 0; place < places; place++) {
                c->plan.delays[k] = tick - 1;
                c->plan.places[k] = vec3_of(place ? stack->place[0].max : stack->place[0].min,
                                            stack->place[1].min, stack->place[2].min);
                play_all(c, k + 1, set * counts + i);
            }
        }
    }
}

static const char *json_of(const keys *spec, const char *more)
{
    static char json[2 * TEXT_SIZE];
    snprintf(json, sizeof json, "{%s%s}", spec->text, more);
    return json;
}

static void take_census(census *c, const char *json)
{
    tnt_message error;
    if (tnt_spec_parse(json, strlen(json), &c->spec, &error) != TNT_OK ||
        tnt_cannon_init(&c->gun, c->spec, &error) != TNT_OK ||
        tnt_firing_init(&c->firing, &c->gun, 0, &error) != TNT_OK ||
        tnt_design_init(&c->plan, c->spec->stack_count, &error) != TNT_OK)
        fail_msg("%s\n%s", error.text, json);
    for (int i = 0; i < MOST_COUNT_SETS; i++)
        c->best[i] = (rank){{INFINITY}};
    play_all(c, 0, 0);
    tnt_design_release(&c->plan);
    tnt_firing_release(&c->firing);
    tnt_cannon_release(&c->gun);
    tnt_spec_free(c->spec);
}

static void check_list(const solved *s, rank best[MOST_COUNT_SETS], const char *json)
{
    qsort(best, MOST_COUNT_SETS, sizeof *best, by_rank);
    size_t rows = 0;
    while (rows < TOP && isfinite(best[rows].fields[MISSED]) &&
           best[rows].fields[MISSED] == best[0].fields[MISSED])
        rows++;
    if (!s->result || s->result->solution_count != rows || s->result->proven != (rows > 0)) {
        fail_msg("not %zu proven rows: %s", rows, json);
        return;
    }
    for (size_t i = 0; i < rows; i++) {
        const tnt_shot *shot = s->result->solutions[i];
        const double *truth = best[i].fields;
        if (fabs(shot->miss / MISS_RESOLUTION - truth[MISS]) > 1 ||
            (double)shot->total_charges != truth[TOTAL] || (double)shot->ticks != truth[TICKS])
            fail_msg("row %zu should miss by %.6f with %g charges at T = %g: %s", i,
                     truth[MISS] * MISS_RESOLUTION, truth[TOTAL], truth[TICKS], json);
    }
}

TEST(the_whole_list_is_that_of_playing_every_design)
{
    static census c;
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = TOP;
    options.explain = false;
    for (int seed = 0; seed < scaled(100); seed++) {
        rng r = {(uint64_t)seed};
        keys spec = draw_cannon(&r);
        c.picker = &r;
        c.landings = 0;
        c.target.lo = vec3_of(30, 64, 10);
        take_census(&c, json_of(&spec, "\"tolerance\":1"));
        add_question(&r, &spec, &c.target);
        c.picker = NULL;
        const char *json = json_of(&spec, "");
        take_census(&c, json);
        solved s = solve_text(json, &options);
        check_list(&s, c.best, json);
        solved_free(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_list_is_that_of_playing_every_design),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
