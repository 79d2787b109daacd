#include "solve/problem/problem.h"

#include <stdlib.h>
#include <string.h>

/* A distance range can be too thin for a grid to meet. This many cells settle it. */
enum { MAX_CELLS_TRIED = 1000000 };

cell tnt_places_cell(const problem *p, size_t stack, const span places[AXES])
{
    const tnt_spec *spec = p->gun->spec;
    const stack_spec *source = &spec->stacks[stack];
    vec3 a = tnt_place_to_offset(spec, source, lowest_place(places));
    vec3 b = tnt_place_to_offset(spec, source, vec3_of(places[0].hi, places[1].hi, places[2].hi));
    return (cell){source->by_position ? (box3){b, a} : (box3){a, b}, p->stacks[stack].distance,
                  p->stacks[stack].has_centre};
}

vec3 tnt_places_snap(const problem *p, size_t stack, const span places[AXES], vec3 offset)
{
    const tnt_spec *spec = p->gun->spec;
    vec3 place = spec->stacks[stack].by_position ? tnt_offset_to_feet(spec, offset) : offset;
    for (int axis = 0; axis < AXES; axis++)
        place.axis[axis] =
            tnt_quantity_nearest(&p->stacks[stack].place[axis],
                                 clamp(place.axis[axis], places[axis].lo, places[axis].hi));
    return place;
}

bool tnt_place_keeps_distance(const problem *p, size_t stack, vec3 place)
{
    const tnt_spec *spec = p->gun->spec;
    span limits = p->stacks[stack].distance;
    double distance = vec3_length(tnt_place_to_offset(spec, &spec->stacks[stack], place));
    if (distance == 0 && p->stacks[stack].has_centre)
        return true;
    /* Far from the origin, a position is coarser than an offset. */
    return outside(distance, limits.lo, limits.hi) <= DISTANCE_SLACK + 4e-16 * vec3_length(place);
}

static bool find_within(const problem *p, size_t stack, const span places[AXES], vec3 wanted,
                        vec3 *place, int *tries_left)
{
    cell offsets = tnt_places_cell(p, stack, places);
    if (cell_is_empty(&offsets) || --*tries_left < 0)
        return false;
    *place = tnt_places_snap(p, stack, places, tnt_cell_project(&offsets, wanted).offset);
    if (tnt_place_keeps_distance(p, stack, *place))
        return true;

    for (int axis = 0; axis < AXES; axis++) {
        const quantity *q = &p->stacks[stack].place[axis];
        if (quantity_is_continuous(q) || places[axis].lo == places[axis].hi)
            continue;
        span halves[2];
        span part[AXES];
        tnt_quantity_halve(q, places[axis], halves);
        memcpy(part, places, sizeof part);
        for (int half = 0; half < 2; half++) {
            part[axis] = halves[half];
            if (find_within(p, stack, part, wanted, place, tries_left))
                return true;
        }
        break;
    }
    return false;
}

bool tnt_places_find(const problem *p, size_t stack, const span places[AXES], vec3 wanted,
                     vec3 *place)
{
    int tries_left = MAX_CELLS_TRIED;
    return find_within(p, stack, places, wanted, place, &tries_left);
}

tnt_status tnt_places_list(problem *p, size_t stack, tnt_message *error)
{
    const tnt_spec *spec = p->gun->spec;
    stack_limits *limits = &p->stacks[stack];
    if (places_are_one(limits->places) || spec->info.is_staged ||
        !(count_places_within(limits, limits->places) <= MOST_LISTED_PLACES))
        return TNT_OK;
    size_t most = 1;
    vec3 place = lowest_place(limits->places);
    while (next_place(limits, limits->places, &place))
        most++;
    limits->listed = malloc(most * sizeof *limits->listed);
    if (!limits->listed)
        return OUT_OF_MEMORY(error);
    do {
        if (tnt_place_keeps_distance(p, stack, place))
            limits->listed[limits->listed_count++] = (listed_place){
                place, tnt_place_to_offset(spec, &spec->stacks[stack], place),
                tnt_cannon_push(p->gun, stack, place),
                p->minimize == MINIMIZE_SENSITIVITY ? tnt_stack_wobble(p->gun, stack, place) : 0};
    } while (next_place(limits, limits->places, &place));
    return TNT_OK;
}
