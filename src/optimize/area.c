#include "optimize/area.h"

#include "base/random.h"

tnt_status tnt_area_check(const tnt_target *area, tnt_message *error)
{
    for (int axis = 0; axis < AXES; axis++) {
        bool is_free = axis == AXIS_Y && isinf(area->min[axis]) && isinf(area->max[axis]);
        if (!is_free && !isfinite(area->max[axis] - area->min[axis]))
            return FAIL(error, area_is_endless, "area", NULL);
    }
    return TNT_OK;
}

static tnt_target point_at(const tnt_target *area, vec3 shares)
{
    tnt_target point = *area;
    for (int axis = 0; axis < AXES; axis++)
        if (isfinite(area->min[axis]))
            point.min[axis] = point.max[axis] =
                area->min[axis] + shares.axis[axis] * (area->max[axis] - area->min[axis]);
    return point;
}

tnt_target tnt_area_point(const tnt_target *area, size_t index, size_t side, uint64_t *random)
{
    size_t row = index / side;
    vec3 shares;
    shares.x = ((double)(index % side) + random_fraction(random)) / (double)side;
    shares.y = random_fraction(random);
    shares.z = ((double)row + random_fraction(random)) / (double)side;
    return point_at(area, shares);
}
