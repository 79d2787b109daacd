#include "solve/problem/problem.h"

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
