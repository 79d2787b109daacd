/* The launches that could end near the target lie behind a few planes. A flight moves by
 * reach * (launch - rise), where the rise is upward and makes up for gravity, so but for that rise
 * the launch has to point at the target. */
#include "solve/staged/parts.h"

/* Old releases round distances to floats. */
#define PUSH_ERROR 1e-6

enum { STEPS_PER_WINDOW = 8 };

/* The target as the projectile sees it. */
typedef struct {
    box3 way;
    double miss;
    double ground;
    double reach, rise; /* Of the longest flight. */
} view;

static double rise_of(flight_terms flight)
{
    return -flight.drop / flight.reach;
}

void tnt_staged_table_flights(staged_search *s)
{
    const flight_law *law = &s->problem.gun->law;
    int longest = (int)s->problem.arcs.ticks[s->problem.arcs.count - 1];
    for (int i = 0; i < LEAP_COUNT; i++)
        s->leaps[i] = tnt_flight_terms(law, 1 << i);
    s->longest_flight = tnt_flight_terms(law, longest);
    double rise = 0;
    for (int reach = 0, ticks = 1; reach < RISE_COUNT; reach++) {
        for (; ticks <= longest && tnt_flight_terms(law, ticks).reach <= reach; ticks++)
            rise = rise_of(tnt_flight_terms(law, ticks));
        s->rises[reach] = rise;
    }
    s->rises[RISE_COUNT - 1] = rise_of(s->longest_flight);
}

static launch_plane *add_plane(launch_window *window, vec3 normal, double least)
{
    launch_plane *added = &window->planes[window->count++];
    added->normal = normal;
    added->least = least;
    return added;
}

/* Takes out of the miss what the ground makes certain. False if that is all of it. */
static bool allow_for_ground(const world *w, view *v)
{
    bool must_land = PROJECTILES[w->watched->type].ending == TNT_LANDED && isfinite(w->ground) &&
                     !has_blocks(w->blocks);
    /* Without a margin, rounding can let a shot through the ground. */
    if (!must_land && (v->ground > 0 || w->rules.exact_collision))
        return true;
    box3 ends = {vec3_of(0, v->ground, 0), vec3_of(0, must_land ? v->ground : INFINITY, 0)};
    double gap = gap_on_axis(&v->way, &ends, AXIS_Y);
    if (gap > v->miss)
        return false;
    v->miss = gap > 0 ? sqrt(square(v->miss) - square(gap)) : v->miss;
    v->way.lo.y = must_land ? v->ground : greater(v->way.lo.y, v->ground);
    v->way.hi.y = must_land ? v->ground : greater(v->way.hi.y, v->ground);
    return true;
}

/* A shot that meets a wall stays in line with it. */
static bool walls_may_help(const world *w, const box3 *target, double miss)
{
    if (!has_blocks(w->blocks) || is_thrown(w->watched->type))
        return false;
    box3 blocks = box_grown(&w->blocks->cells, BLOCK_REACH);
    return gap_on_axis(target, &blocks, AXIS_X) <= miss ||
           gap_on_axis(target, &blocks, AXIS_Z) <= miss;
}

/* Whatever it meets only slows a projectile, on each level axis. */
static void limit_axes(launch_window *window, const view *v)
{
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += AXIS_Z - AXIS_X) {
        double ahead = v->way.lo.axis[axis] - v->miss;
        double behind = -v->way.hi.axis[axis] - v->miss;
        vec3 normal = VEC3_ZERO;
        normal.axis[axis] = ahead > 0 ? 1 : -1;
        if (ahead > 0 || behind > 0)
            add_plane(window, normal, greater(ahead, behind) / v->reach);
    }
}

/* Of a tangent from the origin to the disc around `centre`, which passes it on the side `beside`.
 * That is square to `centre` and as long. Points into the disc. */
static vec3 tangent_normal(vec3 centre, vec3 beside, double radius)
{
    double length = vec3_dot(centre, centre);
    vec3 normal =
        vec3_add_scaled(vec3_scale(centre, radius), -sqrt(length - square(radius)), beside);
    return vec3_scale(normal, 1 / length);
}

/* `side` is 1 for the tangent over the disc at this height, and -1 for that under it. */
static vec3 slope_normal(vec3 middle, double distance, double height, double radius, double side)
{
    vec3 over = vec3_scale(middle, -height / distance);
    over.y = distance;
    middle.y = height;
    return tangent_normal(middle, vec3_scale(over, side), radius);
}

void tnt_window_for(staged_search *s, double miss, launch_window *window)
{
    world *w = &s->firing.world;
    const box3 *target = s->search.shortlist.target;
    vec3 at = w->watched->position;
    flight_terms longest = s->longest_flight;
    view v = {.way = box_moved(target, vec3_scale(at, -1)),
              .miss = miss + formula_error(at),
              .ground = w->ground - at.y,
              .reach = longest.reach,
              .rise = rise_of(longest)};
    window->miss = miss;
    window->count = 0;
    w->steps += STEPS_PER_WINDOW;
    if (isinf(miss))
        return;
    if (!allow_for_ground(w, &v)) {
        add_plane(window, vec3_of(1, 0, 0), INFINITY);
        return;
    }
    vec3 middle = box_centre(&v.way);
    middle.y = 0;
    double distance = vec3_length(middle);
    double radius = v.miss + level_distance(v.way.lo, v.way.hi) / 2;
    if (!(radius < distance) || walls_may_help(w, target, v.miss)) {
        limit_axes(window, &v);
        return;
    }
    /* Floors and water slow both level axes alike. */
    add_plane(window, tangent_normal(middle, vec3_of(-middle.z, 0, middle.x), radius), 0);
    add_plane(window, tangent_normal(middle, vec3_of(middle.z, 0, -middle.x), radius), 0);
    window->bearing = vec3_scale(middle, 1 / distance);
    window->rises = s->rises;
    add_plane(window, window->bearing, (distance - radius) / v.reach);

    bool ends_in_flight = is_thrown(w->watched->type) && !w->blocks->has_water;
    if (has_blocks(w->blocks) && !ends_in_flight)
        return;
    /* The ground can carry on a shot that is too low, but does nothing for one that is too high. */
    if (isfinite(v.way.lo.y) && (ends_in_flight || v.way.lo.y - v.miss > v.ground))
        add_plane(window, slope_normal(middle, distance, v.way.lo.y, radius, -1), 0)->way =
            distance - radius;
    if (isfinite(v.way.hi.y) && v.ground <= 0) {
        vec3 down = slope_normal(middle, distance, greater(v.way.hi.y, v.ground), radius, 1);
        add_plane(window, down, down.y * v.rise)->way = distance + radius;
    }
}

bool tnt_window_allows_rise(const launch_window *window, vec3 launch)
{
    double slowness = 1 / vec3_dot(window->bearing, launch);
    for (const launch_plane *p = window->planes + LEVEL_PLANES; p < window->planes + window->count;
         p++) {
        int reach = (int)lesser(p->way * slowness, RISE_COUNT - 2) + (p->normal.y < 0);
        if (vec3_dot(p->normal, launch) < p->normal.y * window->rises[reach])
            return false;
    }
    return true;
}

void tnt_window_add_blasts(launch_window *window, const world *w, const scatter *blasts)
{
    const entity *projectile = w->watched;
    double eye_height = w->rules.bodies[projectile->type].eye_height;
    vec3 eye = vec3_add(projectile->position, vec3_of(0, eye_height, 0));
    double distance = tnt_scatter_distance(blasts, projectile->position);
    window->strongest = greater(1 - distance / BLAST_REACH, 0) + PUSH_ERROR;
    window->most_weight = window->strongest / greater(distance - eye_height, 0);
    for (launch_plane *p = window->planes; p < window->planes + window->count; p++)
        p->weight_per_gain = 1 / tnt_scatter_behind(blasts, eye, p->normal);
}

/* Each push is some weight times the way from its blast to the eye. The sum of the weights has to
 * be enough for the planes that the launch must yet cross, and not too much for the others. */
bool tnt_window_is_in_reach(const launch_window *window, vec3 launch, double charges)
{
    span weights = {0, charges * window->most_weight};
    for (const launch_plane *p = window->planes; p < window->planes + window->count; p++) {
        double need = p->least - vec3_dot(p->normal, launch);
        if (need > charges * window->strongest)
            return false;
        if (p->weight_per_gain > 0)
            weights.lo = greater(need * p->weight_per_gain, weights.lo);
        else
            weights.hi = lesser(need * p->weight_per_gain, weights.hi);
    }
    return !(weights.lo > weights.hi);
}
