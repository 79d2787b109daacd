/* What a builder should know about a shot before building it. */
#ifndef TNT_WARNINGS_H
#define TNT_WARNINGS_H

#include "replay/firing.h"

/* `target` may be NULL. */
void tnt_warn_about_shot(warning_list *warnings, const tnt_spec *spec, const shot_report *report,
                         const box3 *target);

/* The same, and what a replay would otherwise have shown: for a shot that a search offers. */
void tnt_warn_about_answer(warning_list *warnings, const cannon *gun, const shot_report *report,
                           const box3 *target);

/* For a search without a hit, where blocks are listed at the target and none at the cannon. */
void tnt_warn_about_bare_cannon(warning_list *warnings, const tnt_spec *spec);

/* Why the design did not do what the formulas say. */
void tnt_name_causes(warning_list *causes, const firing *f, const design *plan);

/* The exposures that blocks lower, and that the formulas count too; and the stages that come too
 * late to push. */
void tnt_name_shielding(warning_list *notes, const firing *f, const design *plan);

/* Why sand or a pearl did not arrive, if it did not. */
void tnt_warn_about_ending(warning_list *warnings, const firing *f);

/* What the replay had to take on trust. */
void tnt_warn_about_held_stacks(warning_list *warnings, const firing *f, const design *plan);

/* Blocks that an entity starts inside, or that a charge would break. */
void tnt_warn_about_harm(warning_list *warnings, const world *w);

/* That, and whatever else the blocks would do in the game and do not do here. */
void tnt_warn_about_blocks(warning_list *warnings, const world *w);

/* What a server would do to it. `most_tnt` is how many were lit at once. */
void tnt_warn_about_tnt_count(warning_list *warnings, double most_tnt);
void tnt_warn_about_chunks(warning_list *warnings, vec3 start, const tnt_flight *flight);
void tnt_warn_about_server(warning_list *warnings, const world *w, double most_tnt,
                           const tnt_flight *flight);

/* Of the chunks alone. It plays the design again. */
void tnt_warn_about_design_chunks(warning_list *warnings, firing *f, const design *plan);

/* The same for a shot that has not been played, by the formulas. */
void tnt_foresee_server(warning_list *warnings, const cannon *gun, const shot_report *report);

/* The first cell that is wholly ahead of a projectile at `now`, and that it goes on to meet. */
vec3 tnt_backstop_cell(tnt_projectile type, const flight_law *law, motion now);

#endif
