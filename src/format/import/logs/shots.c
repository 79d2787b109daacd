#include "format/import/logs/shots.h"

#include "model/push.h"
#include "spec/spec.h"

#include <stdlib.h>

/* How far, on the level, water or pistons may carry a projectile to its charges. */
#define CANNON_WIDTH 32.0
/* The priming kick alone moves TNT less than this over a floor. */
#define LEAST_FLIGHT 0.5

/* Bounds the work on a log of a server that is full of TNT. */
enum { MAX_RECENT_VOLLEYS = 256, MAX_RIVALS = 8 };

static void extend(shot_list *shots, volley *v, const logged_blast *blast)
{
    shots->next[v->last - shots->blasts] = (size_t)(blast - shots->blasts);
    v->last = blast;
    v->count++;
    box_include(&v->bounds, blast->feet);
}

/* Sorts the `length` blasts of one tick into `volleys`. Returns how many that makes. */
static size_t group_tick(shot_list *shots, const logged_blast *blasts, size_t length,
                         volley *volleys)
{
    size_t count = 0;
    for (const logged_blast *blast = blasts; blast < blasts + length; blast++) {
        size_t k = count > MAX_RECENT_VOLLEYS ? count - MAX_RECENT_VOLLEYS : 0;
        while (k < count && box_distance(&volleys[k].bounds, blast->feet) >= VOLLEY_WIDTH)
            k++;
        if (k < count)
            extend(shots, &volleys[k], blast);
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

static size_t group_volleys(const game_log *log, shot_list *shots)
{
    size_t count = 0;
    for (size_t start = 0, end = 0; start < log->blast_count; start = end) {
        while (end < log->blast_count && log->blasts[end].tick == log->blasts[start].tick)
            end++;
        count += group_tick(shots, log->blasts + start, end - start, shots->volleys + count);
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

static void add_shot(shot_list *shots, text_buffer *items, logged_shot shot)
{
    tnt_text_add(items, (const char *)&shot, sizeof shot);
    shots->count++;
}

/* Of projectiles that land together the first is taken, since its blast moves the others. */
static void add_shots_of(shot_list *shots, size_t k, text_buffer *items)
{
    volley *throwers[MAX_RIVALS];
    size_t count = find_throwers(shots->volleys, k, false, throwers);
    if (count == 0) /* One volley may throw projectiles with different fuses. */
        count = find_throwers(shots->volleys, k, true, throwers);
    shots->volleys[k].was_thrown = count > 0;
    for (size_t i = count; i-- > 0;) {
        throwers[i]->has_thrown |= count == 1;
        add_shot(shots, items, (logged_shot){throwers[i], shots->volleys[k].first, count > 1});
    }
}

tnt_status tnt_log_find_shots(const game_log *log, shot_list *shots, tnt_message *error)
{
    *shots = (shot_list){
        .blasts = log->blasts,
        .volleys = calloc(log->blast_count, sizeof *shots->volleys),
        .next = calloc(log->blast_count, sizeof *shots->next),
    };
    if (!shots->volleys || !shots->next)
        return OUT_OF_MEMORY(error);
    size_t volley_count = group_volleys(log, shots);
    text_buffer items = {0};
    for (size_t k = 0; k < volley_count; k++)
        add_shots_of(shots, k, &items);
    if (shots->count == 0)
        for (size_t k = 0; k < volley_count; k++)
            add_shot(shots, &items, (logged_shot){.charges = &shots->volleys[k]});
    shots->items = (void *)items.data;
    return items.failed ? OUT_OF_MEMORY(error) : TNT_OK;
}

void tnt_log_release_shots(shot_list *shots)
{
    free(shots->items);
    free(shots->volleys);
    free(shots->next);
}
