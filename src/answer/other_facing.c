/* Facings are screened by the target's bearing, so that most misses cost no further search. */
#include "answer/other_facing.h"

#include "model/push.h"
#include "replay/volley.h"

enum { TRIAL_SHARE = 16, LEAST_TRIAL_WORK = 100000, MOST_STACKS_COMPARED = 64 };

/* In blocks: how far turning can move the projectile within its cell. */
#define START_SLACK 1.5
#define SAME_OFFSET 1e-6

/* The bearings in which a cannon can throw: clockwise from `first` to `last`, or all. */
typedef struct {
    bool is_empty, is_whole;
    vec3 first, last;
} fan;

typedef struct {
    const cannon *gun;
    const tnt_spec *spec;
    bool is_exact; /* The formulas hold, so that each charge pushes along its offset. */
    fan bearings;
    vec3 thrown; /* A machine's shot as it stands, from start to landing. */
    box3 ways;   /* From the start to the target. */
} screen;

static vec3 level_unit(vec3 v)
{
    double length = level_distance(v, VEC3_ZERO);
    return length > 0 ? vec3_of(v.x / length, 0, v.z / length) : VEC3_ZERO;
}

static vec3 to_the_right(vec3 v)
{
    return turned_vector((turning){.quarters = 1}, v);
}

static void fan_include(fan *f, vec3 way)
{
    way = level_unit(way);
    if (vec3_equal(way, VEC3_ZERO))
        return;
    if (f->is_empty)
        *f = (fan){.first = way, .last = way};
    double past_first = vec3_dot(way, to_the_right(f->first));
    double past_last = vec3_dot(way, to_the_right(f->last));
    bool is_behind = vec3_dot(way, vec3_add(f->first, f->last)) < 0;
    if (past_first >= 0 && past_last > 0)
        f->last = way;
    else if (past_first < 0 && past_last <= 0)
        f->first = way;
    else
        f->is_whole |= past_first < 0 || (is_behind && past_first == 0);
}

static void fan_include_box(fan *f, const box3 *ways)
{
    for (int corner = 0; corner < 4; corner++)
        fan_include(f, box_corner(ways, vec3_of(corner & 1 ? 1 : -1, 0, corner & 2 ? 1 : -1)));
}

static bool fan_meets(const fan *f, const box3 *ways)
{
    const vec3 inwards[] = {to_the_right(f->first), vec3_scale(to_the_right(f->last), -1),
                            vec3_add(f->first, f->last)};
    for (size_t i = 0; !f->is_whole && i < sizeof inwards / sizeof *inwards; i++)
        if (vec3_dot(inwards[i], box_corner(ways, inwards[i])) < 0)
            return false;
    return !f->is_empty;
}

static box3 offsets_of(const tnt_spec *spec, const stack_spec *stack)
{
    const quantity *q = stack->place;
    vec3 corner = tnt_place_to_offset(spec, stack, vec3_of(q[0].min, q[1].min, q[2].min));
    box3 offsets = {corner, corner};
    box_include(&offsets, tnt_place_to_offset(spec, stack, vec3_of(q[0].max, q[1].max, q[2].max)));
    return offsets;
}

/* Blocks deflect a shot, kicks scatter it, and a mount may change: a block's leeway covers them. */
static void survey_design(screen *s)
{
    const tnt_spec *spec = s->spec;
    s->is_exact = !spec_is_replayed(spec) && !tnt_design_has_loose_tnt(spec, NULL);
    fan_include(&s->bearings, spec->velocity);
    for (size_t k = 0; k < spec->stack_count; k++) {
        box3 offsets = offsets_of(spec, &spec->stacks[k]);
        offsets = box_grown(&offsets, s->is_exact ? 0 : 1);
        fan_include_box(&s->bearings, &offsets);
    }
}

/* No shot goes further than this along a level direction. */
static double furthest_along(const screen *s, vec3 way)
{
    const tnt_spec *spec = s->spec;
    double push = 0;
    for (size_t k = 0; k < spec->stack_count; k++) {
        box3 offsets = offsets_of(spec, &spec->stacks[k]);
        double each = 1;
        if (s->is_exact && vec3_equal(offsets.lo, offsets.hi))
            each = greater(vec3_dot(way, tnt_push(offsets.lo, 0)), 0);
        push += spec->stacks[k].count.max * each;
    }
    double speed = lesser(push, spec->max_charges) + greater(vec3_dot(way, spec->velocity), 0);
    int ticks = ends_on_impact(spec) ? MAX_TICKS : (int)spec->ticks.max;
    return speed * tnt_flight_terms(&s->gun->law, ticks).reach;
}

static bool are_twins(const tnt_spec *spec, const stack_spec *a, const stack_spec *b, turning by)
{
    box3 turned = offsets_of(spec, a);
    turned = turned_box(by, &turned);
    box3 other = offsets_of(spec, b);
    return a->count.min == b->count.min && a->count.max == b->count.max &&
           stack_exposure(a) == stack_exposure(b) &&
           vec3_length(vec3_sub(turned.lo, other.lo)) < SAME_OFFSET &&
           vec3_length(vec3_sub(turned.hi, other.hi)) < SAME_OFFSET;
}

/* Whether turning only swaps stacks that are alike, as it does for one that may be anywhere. */
static bool is_symmetric(const tnt_spec *spec, turning by)
{
    bool is_alike = spec->blocks.count == 0 && spec->stack_count <= MOST_STACKS_COMPARED &&
                    vec3_equal(turned_vector(by, spec->velocity), spec->velocity);
    for (size_t k = 0; is_alike && k < spec->stack_count; k++) {
        is_alike = false;
        for (size_t j = 0; !is_alike && j < spec->stack_count; j++)
            is_alike = are_twins(spec, &spec->stacks[k], &spec->stacks[j], by);
    }
    return is_alike;
}

static bool is_known_symmetric(facing_trials *kept, const tnt_spec *spec, turning by)
{
    unsigned bit = 1U << (2 * by.quarters + by.is_mirrored);
    if (!(kept->compared & bit) && is_symmetric(spec, by))
        kept->symmetric |= bit;
    kept->compared |= bit;
    return kept->symmetric & bit;
}

/* Turning the target back is the same as turning the cannon. Tuning a machine is slow, so that has
 * to point within an eighth of a turn of the target, and clearly nearer to it than it does now. */
static bool may_hit(const screen *s, turning by)
{
    box3 ways = turned_box(turning_undone(by), &s->ways);
    vec3 nearest = box_nearest(&ways, VEC3_ZERO);
    vec3 way = level_unit(nearest);
    if (!s->spec->info.is_machine)
        return fan_meets(&s->bearings, &ways) &&
               furthest_along(s, way) >= level_distance(nearest, VEC3_ZERO);
    vec3 aim = level_unit(s->thrown);
    double now = vec3_dot(aim, level_unit(box_nearest(&s->ways, VEC3_ZERO)));
    return vec3_dot(aim, way) > greater(sqrt(0.5), now + SAME_OFFSET);
}

static void release_trial(struct facing_trial *trial)
{
    tnt_solver_free(trial->solver);
    tnt_spec_free(trial->turned);
    *trial = (struct facing_trial){0};
}

void tnt_facing_trials_release(facing_trials *kept)
{
    for (size_t i = 0; i < FACINGS; i++)
        release_trial(&kept->of[i]);
}

/* Leaves it without a solver if the cannon cannot face that way. */
static tnt_status begin_trial(struct facing_trial *trial, const tnt_spec *spec, turning how,
                              const tnt_options *given, tnt_message *error)
{
    tnt_options options = *given;
    options.explain = options.sensitivity = false;
    if (!spec->info.is_machine) {
        options.top = 1;
        options.work_limit = given->work_limit / TRIAL_SHARE + LEAST_TRIAL_WORK;
    }
    vec3 pivot;
    release_trial(trial);
    TRY(tnt_find_pivot(spec, &pivot, error));
    TRY(tnt_facing_to_try(spec, how, pivot, &trial->turned, error));
    if (trial->turned &&
        tnt_solver_create(trial->turned, &options, &trial->solver, NULL) == TNT_ERR_SYSTEM)
        return OUT_OF_MEMORY(error);
    return TNT_OK;
}

static tnt_status solve_facing(struct facing_trial *trial, const box3 *box, bool *hits,
                               bool *is_stopped, tnt_message *error)
{
    tnt_target target;
    vec3_store(box->lo, target.min);
    vec3_store(box->hi, target.max);
    const tnt_result *result = NULL;
    if (trial->solver && tnt_solver_solve(trial->solver, &target, &result, NULL) == TNT_ERR_SYSTEM)
        return OUT_OF_MEMORY(error);
    *hits = result && result->hit;
    *is_stopped = result && result->cancelled;
    return TNT_OK;
}

static tnt_status set_up(screen *s, const box3 *target, tnt_message *error)
{
    plain_shot shot = {.start = spec_start(s->spec)};
    if (s->spec->info.is_machine)
        TRY(tnt_fire_plainly(s->spec, &shot, error));
    else
        survey_design(s);
    s->thrown = shot.is_fired ? vec3_sub(shot.landing, shot.start) : VEC3_ZERO;
    box3 bounds = box_grown(&(box3){VEC3_ZERO, VEC3_ZERO}, MAX_COORDINATE);
    box3 finite = {box_nearest(&bounds, target->lo), box_nearest(&bounds, target->hi)};
    s->ways = box_moved(&finite, vec3_scale(shot.start, -1));
    s->ways = box_grown(&s->ways, s->spec->info.tolerance + START_SLACK);
    return TNT_OK;
}

tnt_status tnt_find_other_facing(const cannon *gun, const tnt_options *options, const box3 *target,
                                 facing_trials *kept, bool *is_found, tnt_message *reason,
                                 tnt_message *error)
{
    const tnt_spec *spec = gun->spec;
    screen s = {.gun = gun, .spec = spec, .bearings.is_empty = true};
    *is_found = false;
    if (!tnt_may_advise_facing(spec))
        return TNT_OK;
    TRY(set_up(&s, target, error));
    turning solved[FACINGS] = {NO_TURNING};
    size_t solved_count = 1;
    for (const turning *how = TNT_FACINGS; how < TNT_FACINGS + FACINGS && !*is_found; how++) {
        turning by = turning_then(turning_undone(spec->stance.how), *how);
        bool is_new = !turning_is_none(by);
        for (size_t i = 0; is_new && i < solved_count; i++)
            is_new = !is_known_symmetric(kept, spec, turning_then(by, turning_undone(solved[i])));
        if (!is_new || !may_hit(&s, by))
            continue;
        solved[solved_count++] = by;
        bool is_stopped = false;
        struct facing_trial *trial = &kept->of[how - TNT_FACINGS];
        if (!trial->solver)
            TRY(begin_trial(trial, spec, *how, options, error));
        TRY(solve_facing(trial, target, is_found, &is_stopped, error));
        /* One that replays is large, and takes far longer to run than to make. */
        if (!s.is_exact)
            release_trial(trial);
        if (is_stopped)
            break;
        if (*is_found)
            tnt_say_facing_hits(reason, spec, *how);
    }
    return TNT_OK;
}
