/* A goal is seldom in the midst of a region's pushes. Even with every stack pushing its furthest
 * that way there is then little to spare, and a place that gives up more than that is no option. */
#include "solve/search/halves.h"

#include <string.h>

enum { SIFTINGS = 3, PLACES_PER_STEP = 4 };

static const box3 NO_PUSHES = {{.axis = {1, 1, 1}}, {.axis = {-1, -1, -1}}};

bool tnt_region_has_options(const region *g)
{
    size_t lists = 0;
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        if (is_unplaced(g, *k) && !g->problem->stacks[*k].listed)
            return false;
        lists += is_unplaced(g, *k);
    }
    return lists >= 2 && lists <= MOST_OPTION_LISTS;
}

static void enclose_pushes(option_list *list)
{
    box3 pushes = NO_PUSHES;
    for (size_t i = 0; i < list->count; i++)
        box_include(&pushes, list->places[i]->push);
    list->pushes = pushes;
}

static option_list places_within(option_set *set, size_t slot, search *s, size_t k)
{
    const stack_limits *limits = &s->problem->stacks[k];
    const span *spans = s->region.places[k];
    span *known = set->gathered[slot].within;
    option_list *list = &set->gathered[slot].list;
    bool is_known = list->places && list->stack == k;
    for (int axis = 0; axis < AXES; axis++)
        is_known &= known[axis].lo == spans[axis].lo && known[axis].hi == spans[axis].hi;
    if (!is_known) {
        memcpy(known, spans, AXES * sizeof *spans);
        *list = (option_list){.stack = k, .places = set->unsifted[slot]};
        for (size_t i = 0; i < limits->listed_count; i++)
            if (places_hold(spans, limits->listed[i].place))
                list->places[list->count++] = &limits->listed[i];
        enclose_pushes(list);
        search_spend(s, limits->listed_count / PLACES_PER_STEP);
    }
    list->charges = s->region.counts[k].lo;
    return *list;
}

static double furthest_along(const option_list *list, vec3 direction)
{
    double furthest = -INFINITY;
    for (size_t i = 0; i < list->count; i++)
        furthest = greater(furthest, vec3_dot(direction, list->places[i]->push));
    return furthest;
}

static void keep_beyond(option_list *list, vec3 direction, double least, const listed_place **kept)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const listed_place *option = list->places[i];
        kept[count] = option;
        count += vec3_dot(direction, option->push) >= least;
    }
    list->places = kept;
    list->count = count;
    enclose_pushes(list);
}

/* Returns the share of the designs that is left. */
static double sift(option_set *set, search *s, vec3 placed, const near_goal *wanted)
{
    vec3 middle = placed;
    for (const option_list *list = set->lists; list < set->lists + set->count; list++)
        middle = vec3_add_scaled(middle, list->charges, box_centre(&list->pushes));
    vec3 direction = vec3_unit(vec3_sub(box_nearest(&wanted->window, middle), middle));
    vec3 back = vec3_scale(direction, -1);
    double needed = greater(vec3_dot(direction, box_corner(&wanted->window, back)),
                            vec3_dot(direction, box_corner(&wanted->box, back)) - wanted->radius);
    double spare = vec3_dot(direction, placed) - needed + 1e-13 * s->region.total.hi;
    double furthest[MOST_OPTION_LISTS];
    for (size_t i = 0; i < set->count; i++) {
        furthest[i] = furthest_along(&set->lists[i], direction);
        spare += set->lists[i].charges * furthest[i];
    }
    double share = 1;
    for (size_t i = 0; i < set->count && share > 0; i++) {
        option_list *list = &set->lists[i];
        size_t before = list->count;
        /* A NaN, from a goal without bounds, keeps every option. */
        double least = greater(furthest[i] - spare / list->charges, -INFINITY);
        if (least > vec3_dot(direction, box_corner(&list->pushes, back)))
            keep_beyond(list, direction, least, set->sifted[i]);
        share *= (double)list->count / (double)before;
        search_spend(s, 2 + before / PLACES_PER_STEP);
    }
    return share;
}

bool tnt_options_gather(option_set *set, search *s, vec3 placed, const near_goal *wanted)
{
    const double worth_repeating = 0.3;
    const region *g = &s->region;
    set->count = 0;
    for (const size_t *k = g->group->stacks; k < g->group->stacks + g->group->member_count; k++) {
        if (!is_unplaced(g, *k))
            continue;
        set->lists[set->count] = places_within(set, set->count, s, *k);
        if (set->lists[set->count++].count == 0)
            return false;
    }
    double share = worth_repeating;
    for (int i = 0; i < SIFTINGS && share > 0 && share <= worth_repeating; i++)
        share = sift(set, s, placed, wanted);
    for (size_t i = 1; i < set->count; i++) {
        option_list list = set->lists[i];
        size_t at = i;
        for (; at > 0 && set->lists[at - 1].count < list.count; at--)
            set->lists[at] = set->lists[at - 1];
        set->lists[at] = list;
    }
    return share > 0;
}
