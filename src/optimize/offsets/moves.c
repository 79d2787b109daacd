#include "optimize/offsets/stages.h"

/* From -1 to 1. */
static double random_signed(uint64_t *random)
{
    return 2 * random_fraction(random) - 1;
}

static vec3 random_vector(uint64_t *random)
{
    vec3 v;
    for (int axis = 0; axis < AXES; axis++)
        v.axis[axis] = random_signed(random);
    return v;
}

double tnt_random_share(span shares, uint64_t *random)
{
    size_t doublings = 1;
    while (shares.lo * (double)(2U << doublings) <= shares.hi)
        doublings++;
    double octave = (double)(1U << random_below(random, doublings));
    return shares.lo * octave * (1 + random_fraction(random));
}

static void move_to_offset(const placing *task, size_t stack, vec3 offset, vec3 *places)
{
    vec3 place;
    if (tnt_places_find(&task->limits, stack, task->limits.stacks[stack].places, offset, &place))
        places[stack] = place;
}

void tnt_move_to_push(const placing *task, size_t stack, vec3 push, vec3 *places)
{
    double length = vec3_length(push);
    if (length == 0)
        return;
    span allowed = task->limits.stacks[stack].distance;
    double strength = length / stack_exposure(&task->spec->stacks[stack]);
    double distance = clamp(BLAST_REACH * (1 - strength), allowed.lo, allowed.hi);
    vec3 offset = tnt_push_offset(vec3_unit(push), distance, task->gun.physics.eye_height);
    move_to_offset(task, stack, offset, places);
}

static void move_anywhere(const placing *task, size_t stack, vec3 *places, uint64_t *random)
{
    cell offsets = tnt_places_cell(&task->limits, stack, task->limits.stacks[stack].places);
    vec3 half = vec3_scale(vec3_sub(offsets.box.hi, offsets.box.lo), 0.5);
    move_to_offset(task, stack,
                   vec3_add(box_centre(&offsets.box), vec3_mul(half, random_vector(random))),
                   places);
}

/* Mostly by a mix of the movers' pushes, so that a narrow cannon gets narrow moves. */
static void move_one(const placing *task, size_t stack, double share, vec3 *places,
                     uint64_t *random)
{
    enum { MIXED = 3 };
    const double sideways = 0.2;
    vec3 push = open_push(task, stack, places[stack]);
    if (share > 1 || vec3_length(push) == 0) {
        move_anywhere(task, stack, places, random);
        return;
    }
    vec3 step = vec3_scale(random_vector(random), sideways * vec3_length(push));
    for (size_t i = 0, first = random_below(random, task->mover_count); i < MIXED; i++) {
        size_t other = task->movers[(first + i) % task->mover_count];
        double weight = most_charges(task, other) / greater(most_charges(task, stack), 1);
        vec3 along = open_push(task, other, places[other]);
        if (other != stack && random_fraction(random) < 0.5)
            along = vec3_add_scaled(along, -1 / greater(weight, 1e-9), push);
        step = vec3_add_scaled(step, weight * random_signed(random) / 2, along);
    }
    tnt_move_to_push(task, stack, vec3_add_scaled(push, share, step), places);
}

void tnt_move_at_random(const placing *task, double share, vec3 *places, uint64_t *random)
{
    enum { WIDENINGS = 14 };
    size_t first = random_below(random, task->mover_count);
    size_t count = random_fraction(random) < 0.5 ? 1 : task->mover_count;
    bool has_moved = false;
    for (int widening = 0; widening < WIDENINGS && !has_moved; widening++) {
        for (size_t i = 0; i < count; i++) {
            size_t stack = task->movers[(first + i) % task->mover_count];
            vec3 before = places[stack];
            move_one(task, stack, share, places, random);
            has_moved |= !vec3_equal(before, places[stack]);
        }
        share *= 2;
    }
}

static double count_values(const quantity *q)
{
    if (quantity_is_continuous(q))
        return INFINITY;
    return q->form == QUANTITY_RANGE && q->min < q->max
               ? round((tnt_quantity_at_most(q, q->max) - q->min) / q->step) + 1
               : tnt_quantity_size(q, INFINITY);
}

double tnt_count_cannons(const placing *task)
{
    double count = 1;
    for (size_t i = 0; i < task->mover_count; i++)
        for (int axis = 0; axis < AXES; axis++)
            count *= count_values(&task->limits.stacks[task->movers[i]].place[axis]);
    return count;
}

bool tnt_nth_cannon(const placing *task, size_t number, vec3 *places)
{
    for (size_t i = 0; i < task->mover_count; i++) {
        size_t stack = task->movers[i];
        for (int axis = 0; axis < AXES; axis++) {
            const quantity *q = &task->limits.stacks[stack].place[axis];
            size_t values = (size_t)count_values(q);
            size_t nth = number % values;
            number /= values;
            places[stack].axis[axis] =
                q->form == QUANTITY_CHOICES
                    ? q->choices[nth]
                    : tnt_quantity_nearest(q, q->min + (double)nth * q->step);
        }
        if (!tnt_place_keeps_distance(&task->limits, stack, places[stack]))
            return false;
    }
    return true;
}
