/* Which of a log's blasts were charges, and which the projectile that they threw. */
#include "format/import/logs/logs.h"

#include <stdlib.h>

/* How far, on the level, water or pistons may carry a projectile to its charges. */
#define CANNON_WIDTH 32.0
/* The priming kick alone moves TNT less than this over a floor. */
#define LEAST_FLIGHT 0.5

/* Bounds the work on a log of a server that is full of TNT. */
enum { MAX_RECENT_VOLLEYS = 256, MAX_RIVALS = 8 };

static void extend(volley *v, logged_blast *blast)
{
    v->last->next = blast;
    v->last = blast;
    v->count++;
    box_include(&v->bounds, blast->feet);
}

/* Sorts the `length` blasts of one tick into `volleys`. Returns how many that makes. */
static size_t group_tick(logged_blast *blasts, size_t length, volley *volleys)
{
    size_t count = 0;
    for (logged_blast *blast = blasts; blast < blasts + length; blast++) {
        size_t k = count > MAX_RECENT_VOLLEYS ? count - MAX_RECENT_VOLLEYS : 0;
        while (k < count && box_distance(&volleys[k].bounds, blast->feet) >= VOLLEY_WIDTH)
            k++;
        if (k < count)
            extend(&volleys[k], blast);
        else
            volleys[count++] = (volley){
                .first = blast,
                .last = blast,
                .count = 1,
                .bounds = {blast->feet, blast->feet},
                .lacks_lines = blasts[length - 1].index != (int64_t)length,
            };
    }
    return count;
}

static size_t group_volleys(game_log *log)
{
    size_t count = 0;
    for (size_t start = 0, end = 0; start < log->blast_count; start = end) {
        while (end < log->blast_count && log->blasts[end].tick == log->blasts[start].tick)
            end++;
        count += group_tick(log->blasts + start, end - start, log->volleys + count);
    }
    return count;
}

/* TNT that explodes where the charges did is the same cannon's next load. */
static bool may_have_thrown(const volley *charges, const volley *thrown)
{
    const logged_blast *blast = thrown->first;
    vec3 loaded = vec3_sub(box_nearest(&charges->bounds, blast->primed), blast->primed);
    return !charges->was_thrown && charges->first->tick < blast->tick &&
           thrown->count <= charges->count && hypot(loaded.x, loaded.z) < CANNON_WIDTH &&
           vec3_length(vec3_sub(blast->feet, blast->primed)) > LEAST_FLIGHT &&
           box_distance(&charges->bounds, blast->feet) > DEFAULT_MIN_DISTANCE;
}

/* The volleys, latest first, that exploded while volley `k` was lit and may have thrown it. */
static size_t find_throwers(volley *volleys, size_t k, bool has_thrown, volley *found[MAX_RIVALS])
{
    size_t count = 0;
    for (size_t back = 1; back <= k && back <= MAX_RECENT_VOLLEYS && count < MAX_RIVALS; back++) {
        volley *charges = &volleys[k - back];
        int64_t delay = volleys[k].first->tick - charges->first->tick;
        if (delay < 0 || delay >= FUSE_TICKS)
            break;
        if (charges->has_thrown == has_thrown && may_have_thrown(charges, &volleys[k]))
            found[count++] = charges;
    }
    return count;
}

static void add_shot(text_buffer *shots, logged_shot shot)
{
    tnt_text_add(shots, (const char *)&shot, sizeof shot);
}

/* Of projectiles that land together the first is taken, since its blast moves the others. */
static void add_shots_of(volley *volleys, size_t k, text_buffer *shots)
{
    volley *throwers[MAX_RIVALS];
    size_t count = find_throwers(volleys, k, false, throwers);
    if (count == 0) /* One volley may throw projectiles with different fuses. */
        count = find_throwers(volleys, k, true, throwers);
    volleys[k].was_thrown = count > 0;
    for (size_t i = count; i-- > 0;) {
        throwers[i]->has_thrown |= count == 1;
        add_shot(shots, (logged_shot){throwers[i], volleys[k].first, count > 1});
    }
}

tnt_status tnt_log_find_shots(game_log *log, tnt_message *error)
{
    log->volleys = calloc(log->blast_count, sizeof *log->volleys);
    if (!log->volleys)
        return OUT_OF_MEMORY(error);
    size_t volley_count = group_volleys(log);
    text_buffer shots = {0};
    for (size_t k = 0; k < volley_count; k++)
        add_shots_of(log->volleys, k, &shots);
    if (shots.length == 0)
        for (size_t k = 0; k < volley_count; k++)
            add_shot(&shots, (logged_shot){.charges = &log->volleys[k]});
    log->shots = (void *)shots.data;
    log->shot_count = shots.length / sizeof *log->shots;
    return shots.failed ? OUT_OF_MEMORY(error) : TNT_OK;
}
