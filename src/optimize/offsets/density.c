/* Where to start. Over all its counts, a cannon's pushes fill a zonotope: the sum of one segment
 * for each stack. It has to hold the targets' pushes, and the smaller it is, the closer its points
 * lie. So the points expected within a target's tolerance can be had from volumes, with no aiming,
 * and a start is a cannon that leaves few targets with few. */
#include "optimize/offsets/cloud.h"

#include <stdlib.h>

enum {
    MOST_STACKS = 8, /* In a mode. With more, the points are dense anyway. */
    MOST_SEGMENTS = MOST_STACKS + AXES,
    MOST_FACES = MOST_SEGMENTS * (MOST_SEGMENTS - 1) / 2,
    MOST_MODES = 16,
    STEPS_PER_MOVER = 100, /* In each phase. */
    MOST_STEPS = 500,
};

typedef struct {
    double edge;     /* The width of the tail outside the zonotope, as a share of its own. */
    double boldness; /* The greater, the less a sparse target is given up for the others. */
} phase;

/* Grown by the blur, which also gives a volume to that of one stack or two. */
typedef struct {
    vec3 centre;
    size_t segment_count, face_count;
    vec3 halves[MOST_SEGMENTS];
    vec3 faces[MOST_FACES]; /* Normals, each giving 1 for the way from the centre to its face. */
    double settings;
} zonotope;

static void add_stacks(zonotope *z, const placing *task, const stack_group *mode,
                       const vec3 *places)
{
    const problem *limits = &task->limits;
    double total = 0;
    for (size_t i = 0; i < mode->member_count; i++)
        total += most_charges(task, mode->stacks[i]);
    /* A limit on the total cuts off the far corner. A smaller zonotope stands in for the rest. */
    double kept = total > limits->max_total ? sqrt(limits->max_total / total) : 1;
    for (size_t i = 0; i < mode->member_count; i++) {
        size_t stack = mode->stacks[i];
        const stack_limits *own = &limits->stacks[stack];
        vec3 push = open_push(task, stack, places[stack]);
        double half = kept * (most_charges(task, stack) - own->counts.lo) / 2;
        z->centre = vec3_add_scaled(z->centre, own->counts.lo + half, push);
        if (half > 0 && z->segment_count < MOST_SEGMENTS) {
            double between = greater(own->count.step, 1);
            z->halves[z->segment_count++] = vec3_scale(push, half + between / 2);
            z->settings *= own->count.form == QUANTITY_CHOICES ? (double)own->count.choice_count
                                                               : 2 * half / between + 1;
        }
    }
}

/* Each pair of segments gives a pair of faces, and each three a share of the volume. Returns the
 * volume, over 8. */
static double find_faces(zonotope *z)
{
    double volume = 0;
    for (size_t a = z->segment_count; a-- > 0;) {
        for (size_t b = a; b-- > 0;) {
            vec3 normal = vec3_cross(z->halves[a], z->halves[b]);
            double extent = 0;
            for (size_t c = 0; c < z->segment_count; c++)
                extent += fabs(vec3_dot(normal, z->halves[c]));
            volume += extent / 3;
            if (extent > 0)
                z->faces[z->face_count++] = vec3_scale(normal, 1 / extent);
        }
    }
    return volume;
}

/* How thick the points lie at a push, over their mean. It is even for three stacks, and with more
 * it falls towards the faces. Outside there is a tail, `edge` wide, to lead the search. */
static double thickness_at(const zonotope *z, vec3 push, double edge)
{
    const double far_out = 2;
    vec3 way = vec3_sub(push, z->centre);
    double out = 0;
    for (size_t i = 0; i < z->face_count; i++) {
        out = greater(out, fabs(vec3_dot(z->faces[i], way)));
        if (out > far_out)
            return 0;
    }
    double thickness = out <= 1 ? 1 : 1 / square(1 + (out - 1) / edge);
    for (size_t spare = 1; spare + AXES + AXES <= z->segment_count; spare++)
        thickness *= greater(1 - out, edge) * (double)(spare + AXES) / (double)spare;
    return thickness;
}

/* Falls as the targets are more surely hit. */
static double sparseness(const goal_cloud *cloud, const vec3 *places, phase now)
{
    const problem *limits = &cloud->task->limits;
    double expected[MOST_TARGETS] = {0};
    for (size_t m = 0; m < limits->group_count && m < MOST_MODES; m++) {
        zonotope z = {.centre = limits->groups[m].fixed_velocity, .settings = 1};
        for (; z.segment_count < AXES; z.segment_count++)
            z.halves[z.segment_count].axis[z.segment_count] = cloud->blur.axis[z.segment_count];
        add_stacks(&z, cloud->task, &limits->groups[m], places);
        double mean = z.settings * cloud->blur.x * cloud->blur.y * cloud->blur.z / find_faces(&z);
        for (const cloud_goal *g = cloud->goals; g < cloud->goals + cloud->goal_count; g++)
            expected[g->target] +=
                mean * g->weight * thickness_at(&z, box_nearest(&g->box, z.centre), now.edge);
    }
    double sum = 0;
    for (size_t i = 0; i < cloud->target_count; i++)
        sum += 1 / sqrt(sqrt(1 + now.boldness * expected[i]));
    return sum;
}

/* Of a few goals, the one whose bearing is least like those of the stacks already placed. */
static vec3 unlike_goal(const goal_cloud *cloud, const vec3 *places, size_t placed,
                        uint64_t *random)
{
    enum { DRAWN = 6 };
    const placing *task = cloud->task;
    vec3 best = VEC3_ZERO;
    double least = INFINITY;
    for (int drawn = 0; drawn < DRAWN; drawn++) {
        const box3 *box = &cloud->goals[random_below(random, cloud->goal_count)].box;
        vec3 push = vec3_sub(box_nearest(box, task->spec->velocity), task->spec->velocity);
        double likeness = -1;
        for (size_t i = 0; i < placed; i++) {
            vec3 other = open_push(task, task->movers[i], places[task->movers[i]]);
            likeness = greater(likeness, vec3_dot(vec3_unit(push), vec3_unit(other)));
        }
        if (likeness < least) {
            least = likeness;
            best = push;
        }
    }
    return best;
}

/* By random moves, which suit listed and stepped offsets as well as free ones. */
static void thicken(const goal_cloud *cloud, phase now, vec3 *places, vec3 *tried, uint64_t *random,
                    worker *self)
{
    const placing *task = cloud->task;
    size_t steps = STEPS_PER_MOVER * task->mover_count;
    double least = sparseness(cloud, places, now);
    for (size_t step = 0; step < steps && step < MOST_STEPS && tnt_worker_goes_on(self); step++) {
        copy_places(task, tried, places);
        tnt_move_at_random(task, tnt_random_share((span){0.01, 1.3}, random), tried, random);
        double found = sparseness(cloud, tried, now);
        if (found < least) {
            least = found;
            copy_places(task, places, tried);
        }
    }
}

tnt_status tnt_cloud_suggest(const goal_cloud *cloud, vec3 *places, uint64_t *random, worker *self,
                             tnt_message *error)
{
    const placing *task = cloud->task;
    vec3 *tried = calloc(task->spec->stack_count, sizeof *tried);
    if (!tried)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < task->mover_count; i++) {
        double charges = greater(most_charges(task, task->movers[i]), 1);
        vec3 push = vec3_scale(unlike_goal(cloud, places, i, random), 1 / charges);
        tnt_move_to_push(task, task->movers[i], push, places);
    }
    static const phase PHASES[] = {{0.3, 3e4}, {0.1, 3e4}, {0.03, 30}, {0.01, 30}};
    for (size_t i = 0; i < sizeof PHASES / sizeof *PHASES; i++)
        thicken(cloud, PHASES[i], places, tried, random, self);
    free(tried);
    return TNT_OK;
}
