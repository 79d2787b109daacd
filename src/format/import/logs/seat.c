/* Where the projectile was when it was pushed. */
#include "format/import/logs/logs.h"
#include "world/rules.h"

static double distance(vec3 a, vec3 b)
{
    return vec3_length(vec3_sub(a, b));
}

double tnt_log_nearest_charge(const logged_shot *shot, vec3 feet)
{
    double nearest = INFINITY;
    feet.y -= GAME_BLAST_HEIGHT;
    for (const logged_blast *b = shot->charges->first; b; b = b->next)
        nearest = lesser(nearest, distance(feet, b->feet));
    return nearest;
}

/* The selector may as well have picked a charge. */
static bool is_projectile(const logged_shot *shot, vec3 feet)
{
    double own = distance(feet, shot->projectile->primed);
    for (const logged_blast *b = shot->charges->first; b; b = b->next)
        if (distance(feet, b->primed) <= own || distance(feet, b->feet) <= own)
            return false;
    return tnt_log_nearest_charge(shot, feet) < BLAST_REACH;
}

/* The game drops a smaller move, so what is left of the priming kick shifts nothing. */
static bool is_at_rest(const logged_entity *entity)
{
    return entity->on_ground && vec3_dot(entity->velocity, entity->velocity) < EPSILON;
}

/* A line from before this cannon's previous shot may be of a cannon since rebuilt. */
static int64_t previous_firing_line(const game_log *log, const logged_shot *shot)
{
    for (size_t i = (size_t)(shot - log->shots); i-- > 0;)
        if (log->shots[i].charges->first < shot->charges->first)
            return log->shots[i].charges->last->line;
    return 0;
}

const logged_entity *tnt_log_find_seat(const game_log *log, const logged_shot *shot)
{
    int64_t since = previous_firing_line(log, shot);
    const logged_entity *seat = NULL;
    bool is_disputed = false;
    for (size_t i = log->entity_count; i-- > 0 && log->entities[i].line > since;) {
        const logged_entity *entity = &log->entities[i];
        /* With T ticks left, the game was frozen just before the blast. */
        bool is_last_moment = entity->fuse == shot_ticks(shot);
        bool is_waiting = entity->fuse > shot_ticks(shot) && is_at_rest(entity);
        if (entity->line > shot->charges->first->line || !(is_last_moment || is_waiting) ||
            !is_projectile(shot, entity->feet))
            continue;
        if (is_last_moment && !seat)
            return entity;
        is_disputed |= seat && !vec3_equal(seat->feet, entity->feet);
        seat = seat ? seat : entity;
    }
    return is_disputed ? NULL : seat;
}
