/* A design set up in the game's world, at the tick in which its charges explode. */
#ifndef TNT_FIRING_H
#define TNT_FIRING_H

#include "shot/report.h"
#include "world/world.h"

#define MAX_REPLAYED_TNT 1000000
#define MAX_REPLAYED_STACKS 2000
#define MAX_REPLAY_SIZE 2e7

/* Refuses a replay that would take too long. `path` names what to blame. */
tnt_status tnt_check_replay_size(double stacks, double tnt, double ticks, const char *path,
                                 tnt_message *error);

typedef struct {
    const cannon *gun;
    world world;
    /* With a ground but no blocks, a stack that does not stand on that ground shows that the
     * cannon's own blocks were left out. Then they are taken to hold every stack in place. */
    bool holds_all;
} firing;

/* `extra_entities` is room beyond one for each stack. */
tnt_status tnt_firing_init(firing *f, const cannon *gun, size_t extra_entities, tnt_message *error);
void tnt_firing_release(firing *f);

/* Sets `holds_all` again, after the spec's stacks have moved. */
void tnt_firing_decide_holding(firing *f);

bool tnt_firing_holds(const firing *f, size_t stack);

vec3 tnt_firing_feet(const firing *f, size_t stack, vec3 place);

/* Charges that explode in that tick, and then the projectile, which is watched. */
void tnt_firing_add_charges(firing *f, size_t stack, int64_t count, vec3 feet, int tick);
void tnt_firing_add_projectile(firing *f, motion start, int ticks);

/* Clears the world and adds the whole design: an entity for each stack that has charges, in the
 * order in which they were lit, which is that in which they explode. */
void tnt_firing_load(firing *f, const design *plan);

/* The entity that loading made of a stack that has charges. */
const entity *tnt_firing_stack(const firing *f, const design *plan, size_t stack);

/* Plays one tick unless the projectile has ended, and widens `heights` to include its feet. */
void tnt_firing_tick(firing *f, span *heights);

/* Loads a design and plays T ticks. */
motion tnt_firing_fly(firing *f, const design *plan, span *heights);

/* Plays on past T until a shot that ends on impact has ended. False if it never will. */
bool tnt_firing_finish(firing *f);

/* Whether the projectile's place can be a hit: not for a shot that ends on impact and still flies,
 * nor for sand that has dropped as an item. */
bool tnt_firing_has_arrived(const firing *f);

/* Flies a design, as a report. `target` may be NULL. */
void tnt_firing_report(firing *f, const design *plan, const box3 *target, shot_report *report);

/* The root of the summed squares of the landing's moves for a nudge of each offset component. The
 * moves go to `charges`, which may be NULL. `plan` and `f` are as below. */
double tnt_sensitivity(const cannon *gun, firing *f, design *plan, tnt_charge *charges);

/* Adds to the report of `plan` how far its landing moves for a small change in each quantity.
 * `plan` is changed and then restored. `f` is NULL in open air. */
void tnt_report_sensitivity(shot_report *report, const cannon *gun, firing *f, design *plan);

#endif
