/* Meeting in the middle. With the counts and T chosen, the stacks with listed places are parted in
 * two halves, and each half's pushes are summed in every way. One half's sums are filed by where
 * they lie, so each sum of the other finds at once those that make up the rest of the goal. That
 * costs about the root of the number of designs. */
#include "solve/search/halves.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SUMS = 1 << 13, STEPS_PER_MEETING = 30, STEPS_PER_OFFER = 25, SUMS_PER_STEP = 3 };

/* With more sums than this to look at for each question, the convex hull tells them apart better.
 */
#define MOST_ANSWERS 24.0

typedef struct {
    vec3 push;
    size_t choice; /* A digit for each stack, the last one's lowest. */
} partial_sum;

typedef struct {
    size_t stack_count;
    const option_list *stacks[MOST_OPTION_LISTS];
    size_t count;
    box3 pushes;
} half;

/* Slices of the filed half's pushes along one axis. */
typedef struct {
    int axis;
    int count;
    double start, per_push;
} slicing;

struct halves {
    option_set options;
    half asking, filed;
    slicing rows, columns;
    uint32_t starts[MOST_SUMS + 2]; /* Of each drawer's sums, row by row. */
    partial_sum askers[MOST_SUMS], drawers[MOST_SUMS];
};

halves *tnt_halves_create(void)
{
    halves *h = malloc(sizeof *h);
    if (h)
        memset(h->options.gathered, 0, sizeof h->options.gathered);
    return h;
}

/* The longest list first, each joins the half that is smaller so far. False if one grows too large.
 */
static bool part_in_two(halves *h)
{
    half *both[2] = {&h->asking, &h->filed};
    for (int i = 0; i < 2; i++) {
        both[i]->stack_count = 0;
        both[i]->count = 1;
        both[i]->pushes = (box3){VEC3_ZERO, VEC3_ZERO};
    }
    for (size_t i = 0; i < h->options.count; i++) {
        const option_list *list = &h->options.lists[i];
        half *to = both[both[1]->count < both[0]->count];
        to->count *= list->count;
        if (to->count > MOST_SUMS)
            return false;
        to->stacks[to->stack_count++] = list;
        to->pushes = (box3){vec3_add_scaled(to->pushes.lo, list->charges, list->pushes.lo),
                            vec3_add_scaled(to->pushes.hi, list->charges, list->pushes.hi)};
    }
    if (h->filed.count > h->asking.count) {
        half larger = h->filed;
        h->filed = h->asking;
        h->asking = larger;
    }
    return true;
}

static slicing slice(const half *filed, int axis, double count)
{
    double extent = filed->pushes.hi.axis[axis] - filed->pushes.lo.axis[axis];
    int whole = (int)greater(count, 1);
    return (slicing){axis, whole, filed->pushes.lo.axis[axis], whole > 1 ? whole / extent : 0};
}

/* Slices the two axes on which the window fits most often among the sums. Returns about how many
 * sums each question then has to look at. */
static double plan_drawers(halves *h, const box3 *window)
{
    vec3 fits = vec3_sub(h->filed.pushes.hi, h->filed.pushes.lo);
    for (int axis = 0; axis < AXES; axis++)
        fits.axis[axis] /= greater(window->hi.axis[axis] - window->lo.axis[axis], 1e-9);
    int worst = fits.x <= lesser(fits.y, fits.z) ? 0 : fits.y <= fits.z ? 1 : 2;
    int a = (worst + 1) % AXES;
    int b = (worst + 2) % AXES;
    int best = fits.axis[a] >= fits.axis[b] ? a : b;
    int second = a + b - best;
    double sums = (double)h->filed.count;
    h->rows = slice(&h->filed, second, lesser(2 * fits.axis[second], sqrt(sums)));
    h->columns = slice(&h->filed, best, lesser(8 * fits.axis[best], sums / h->rows.count));
    return sums * lesser(1 / fits.axis[second] + 1.0 / h->rows.count, 1) *
           lesser(1 / fits.axis[best] + 1.0 / h->columns.count, 1);
}

static inline size_t slice_of(const slicing *slices, double at)
{
    return (size_t)(int)clamp((at - slices->start) * slices->per_push, 0, slices->count - 1);
}

static inline size_t drawer_of(const halves *h, const partial_sum *sum)
{
    return slice_of(&h->rows, sum->push.axis[h->rows.axis]) * (size_t)h->columns.count +
           slice_of(&h->columns, sum->push.axis[h->columns.axis]);
}

/* Each stack multiplies the sums in place, from the back. */
static void sum_pushes(const half *of, vec3 base, partial_sum *sums)
{
    size_t count = 1;
    sums[0] = (partial_sum){base, 0};
    for (size_t i = 0; i < of->stack_count; i++) {
        const option_list *list = of->stacks[i];
        double charges = list->charges;
        for (size_t j = count; j-- > 0;) {
            vec3 before = sums[j].push;
            for (size_t n = 0, at = j * list->count; n < list->count; n++, at++)
                sums[at] =
                    (partial_sum){vec3_add_scaled(before, charges, list->places[n]->push), at};
        }
        count *= list->count;
    }
}

/* A counting sort. */
static void file_sums(halves *h, const partial_sum *sums)
{
    size_t drawers = (size_t)h->rows.count * (size_t)h->columns.count;
    memset(h->starts, 0, (drawers + 2) * sizeof *h->starts);
    for (size_t i = 0; i < h->filed.count; i++)
        h->starts[drawer_of(h, &sums[i]) + 2]++;
    for (size_t i = 2; i < drawers + 2; i++)
        h->starts[i] += h->starts[i - 1];
    for (size_t i = 0; i < h->filed.count; i++)
        h->drawers[h->starts[drawer_of(h, &sums[i]) + 1]++] = sums[i];
}

static void place_half(const half *of, size_t choice, design *plan)
{
    for (size_t i = of->stack_count; i-- > 0;) {
        const option_list *list = of->stacks[i];
        plan->places[list->stack] = list->places[choice % list->count]->place;
        choice /= list->count;
    }
}

static near_goal near_goal_of(const search *s)
{
    const double rounding = 1e-9;
    size_t arc = (size_t)s->region.arcs.lo;
    goal wanted = search_goal(s, arc);
    double allowed = search_allowed_miss(s, arc);
    double radius =
        allowed < 0 ? -1 : (allowed + s->aim.slack) / wanted.reach + 1e-14 * s->region.total.hi;
    box3 window = box_grown(&wanted.box, radius);
    window.lo.y = greater(window.lo.y, wanted.allowed_lift.lo - rounding);
    window.hi.y = lesser(window.hi.y, wanted.allowed_lift.hi + rounding);
    return (near_goal){wanted.box, radius, window};
}

static void offer_pair(const halves *h, search *s, near_goal *wanted, size_t asked, size_t answered)
{
    unsigned revision = s->shortlist.best.revision;
    tnt_region_design(&s->region, (size_t)s->region.arcs.lo, &s->candidate);
    place_half(&h->asking, asked, &s->candidate);
    place_half(&h->filed, answered, &s->candidate);
    tnt_shortlist_offer(&s->shortlist, &s->candidate);
    search_spend(s, STEPS_PER_OFFER);
    if (revision != s->shortlist.best.revision)
        *wanted = near_goal_of(s);
}

/* Returns how many sums it looked at. */
static size_t answer(const halves *h, search *s, near_goal *wanted, const partial_sum *asker)
{
    box3 rest = box_moved(&wanted->window, vec3_scale(asker->push, -1));
    size_t first = slice_of(&h->columns, rest.lo.axis[h->columns.axis]);
    size_t last = slice_of(&h->columns, rest.hi.axis[h->columns.axis]);
    size_t last_row = slice_of(&h->rows, rest.hi.axis[h->rows.axis]);
    size_t seen = 0;
    for (size_t row = slice_of(&h->rows, rest.lo.axis[h->rows.axis]); row <= last_row; row++) {
        const uint32_t *starts = h->starts + row * (size_t)h->columns.count;
        for (size_t i = starts[first]; i < starts[last + 1]; i++, seen++) {
            vec3 push = vec3_add(asker->push, h->drawers[i].push);
            if (box_holds(&wanted->window, push) &&
                box_distance(&wanted->box, push) <= wanted->radius)
                offer_pair(h, s, wanted, asker->choice, h->drawers[i].choice);
        }
    }
    return seen;
}

/* Keeps the askers that some filed sum could bring into the window, and returns how many. */
static size_t sift_askers(halves *h, const box3 *window)
{
    box3 useful = {vec3_sub(window->lo, h->filed.pushes.hi),
                   vec3_sub(window->hi, h->filed.pushes.lo)};
    size_t kept = 0;
    for (size_t i = 0; i < h->asking.count; i++) {
        partial_sum asker = h->askers[i];
        h->askers[kept] = asker;
        kept += box_holds(&useful, asker.push);
    }
    return kept;
}

meeting tnt_meet_in_the_middle(search *s, vec3 placed)
{
    halves *h = s->halves;
    near_goal wanted = near_goal_of(s);
    if (wanted.radius < 0 || !tnt_options_gather(&h->options, s, placed, &wanted))
        return MET;
    if (!part_in_two(h))
        return TOO_MANY_PLACES;
    if (plan_drawers(h, &wanted.window) > MOST_ANSWERS)
        return TOO_WIDE_A_GOAL;
    sum_pushes(&h->filed, VEC3_ZERO, h->askers);
    file_sums(h, h->askers);
    sum_pushes(&h->asking, placed, h->askers);
    uint64_t looks = 3 * h->filed.count + h->asking.count;
    size_t count = sift_askers(h, &wanted.window);
    for (size_t i = 0; i < count && wanted.radius >= 0; i++)
        looks += 4 + answer(h, s, &wanted, &h->askers[i]);
    search_spend(s, STEPS_PER_MEETING + looks / SUMS_PER_STEP);
    return MET;
}
