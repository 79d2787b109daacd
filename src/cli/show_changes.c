#include "show_changes.h"

#include "show.h"
#include "show_mount.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static void show_repeater_change(double by)
{
    int64_t ticks = (int64_t)fabs(by);
    const char *way = by > 0 ? "more" : "fewer";
    if (ticks % 2)
        printf(" (an odd step, which repeaters alone cannot make)");
    else if (ticks == 2)
        printf(" (one %s repeater tick)", way);
    else
        printf(" (%" PRId64 " %s repeater ticks)", ticks / 2, way);
}

static void show_block_change(const tnt_change *change, const tnt_mount *mount)
{
    if (change->from_block && change->to_block)
        printf("swap the %s", block_name(change->from_block).text);
    else
        printf(change->to_block ? "add %s" : "remove the %s",
               block_name(change->to_block ? change->to_block : change->from_block).text);
    printf(" at %s", cell_coordinates(change->cell).text);
    const tnt_block *now = block_at(mount, change->cell);
    if (now)
        printf(" (%s)", job_of(now));
    if (change->from_block && change->to_block)
        printf(" for %s", block_name(change->to_block).text);
}

static void show_change(const tnt_change *change, const tnt_shot *shot, const tnt_spec_info *spec)
{
    const char *stack = shot->charges[change->stack]->name;
    int places = places_needed(shot, spec);
    cell_text from = decimal(change->from, places);
    cell_text to = decimal(change->to, places);
    if (change->kind == TNT_CHANGE_COUNT)
        printf("%s: %s → %s charge%s", stack, from.text, to.text, plural((int64_t)change->to));
    else if (change->kind == TNT_CHANGE_TICKS)
        printf("T %s → %s", from.text, to.text);
    else
        printf("%s: %s %c %s → %s", stack, change->kind == TNT_CHANGE_OFFSET ? "offset" : "feet",
               "xyz"[change->axis], from.text, to.text);
    if (change->kind == TNT_CHANGE_TICKS && spec->projectile == TNT_PRIMED_TNT)
        show_repeater_change(change->to - change->from);
}

static void show_changes(const tnt_shot *shot, const tnt_spec_info *spec)
{
    for (size_t i = 0; i < shot->change_count; i++) {
        printf("%s", i == 0 ? "" : shot->mount ? ";\n     " : "; ");
        if (shot->changes[i]->kind == TNT_CHANGE_BLOCK)
            show_block_change(shot->changes[i], shot->mount);
        else
            show_change(shot->changes[i], shot, spec);
    }
    if (shot->change_count == 0)
        printf("leave it as it is");
}

static void show_with_miss(const tnt_shot *shot, const tnt_spec_info *spec)
{
    show_changes(shot, spec);
    printf("; miss %s\n", miss_text(shot->miss).text);
}

void show_tuning(const tnt_result *result, const tnt_spec_info *spec)
{
    if (result->reason)
        printf("No hit: %s.\n", result->reason->text);
    if (result->solution_count == 0)
        return;
    const tnt_shot *best = result->solutions[0];
    bool hits_already = result->hit && best->change_count == 0;
    if (hits_already) {
        printf("The design already hits, and needs no change.\n\n");
    } else {
        printf("%s %zu change%s (%s):\n\n  ", result->hit ? "Hit with" : "The closest design takes",
               best->change_count, plural((int64_t)best->change_count), certainty_of(result));
        show_changes(best, spec);
        printf("\n\n");
    }
    show_shot(best, spec);
    if (best->mount && !hits_already)
        show_mount(best);
    if (result->single_change && best->change_count > 1) {
        printf("\nThe best that one change can do:\n  ");
        show_with_miss(result->single_change, spec);
    }
    for (size_t i = 1; i < result->solution_count && !hits_already; i++) {
        printf("%s  %zu. ", i == 1 ? "\nNext best:\n" : "", i + 1);
        show_with_miss(result->solutions[i], spec);
    }
}
