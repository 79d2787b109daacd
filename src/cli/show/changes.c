#include "show/parts.h"

#include <math.h>

static void show_repeater_change(double by)
{
    int64_t ticks = (int64_t)fabs(by);
    if (ticks % 2)
        fputs(tr(" (an odd step, which repeaters alone cannot make)"), stdout);
    else if (ticks == 2)
        fputs(by > 0 ? tr(" (one more repeater tick)") : tr(" (one fewer repeater tick)"), stdout);
    else
        printf(by > 0 ? tr(" (%s more repeater ticks)") : tr(" (%s fewer repeater ticks)"),
               whole(ticks / 2).text);
}

static void show_row_change(const tnt_shot *shot)
{
    bool has_row = shot->timing == TNT_TIMING_REPEATERS || shot->timing == TNT_TIMING_PISTONS;
    if (has_row && shot->built_timing == shot->timing)
        printf(tr(": repeaters %s → %s"),
               settings_text(shot->built_repeaters, shot->built_repeater_count).text,
               settings_text(shot->repeaters, shot->repeater_count).text);
}

void print_filled(const char *pattern, const char *block, const char *place, const char *new_block)
{
    const char *const values[] = {block, place, new_block};
    for (const char *at = pattern; *at; at++) {
        if (at[0] == '{' && at[1] >= '0' && at[1] <= '2' && at[2] == '}') {
            fputs(values[at[1] - '0'], stdout);
            at += 2;
        } else {
            putchar(*at);
        }
    }
}

void show_block_change(const tnt_change *change, const tnt_mount *mount)
{
    cell_text place = cell_coordinates(change->cell);
    const tnt_block *now = mount ? block_at(mount, change->cell) : NULL;
    if (now)
        place = formatted("%s (%s)", place.text, job_of(now));
    const char *first = change->from_block ? change->from_block : change->to_block;
    const char *pattern = !change->from_block ? tr("add {0} at {1}")
                          : !change->to_block ? tr("remove the {0} at {1}")
                                              : tr("swap the {0} at {1} for {2}");
    print_filled(pattern, printable(block_name(first).text).text, place.text,
                 block_name(change->to_block ? change->to_block : first).text);
}

static void show_change(const tnt_change *change, const tnt_shot *shot, const tnt_spec_info *spec)
{
    cell_text stack = printable(shot->charges[change->stack]->name);
    int places = tnt_shot_decimals(shot, spec);
    cell_text step =
        formatted("%s → %s", decimal(change->from, places).text, decimal(change->to, places).text);
    if (change->kind == TNT_CHANGE_COUNT)
        printf(tr_count("%s: %s charge", "%s: %s charges", (int64_t)change->to), stack.text,
               step.text);
    else if (change->kind == TNT_CHANGE_STAGE)
        printf(tr("%s: tick %s"), stack.text, step.text);
    else if (change->kind == TNT_CHANGE_TICKS)
        printf("T %s", step.text);
    else
        printf(change->kind == TNT_CHANGE_OFFSET ? tr("%s: offset %c %s") : tr("%s: feet %c %s"),
               stack.text, "xyz"[change->axis], step.text);
    if (change->kind == TNT_CHANGE_STAGE ||
        (change->kind == TNT_CHANGE_TICKS && spec->projectile == TNT_PRIMED_TNT))
        show_repeater_change(change->to - change->from);
    if (change->kind == TNT_CHANGE_TICKS)
        show_row_change(shot);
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
        fputs(tr("leave it as it is"), stdout);
}

static void show_with_miss(const tnt_shot *shot, const tnt_spec_info *spec)
{
    show_changes(shot, spec);
    printf(tr("; miss %s\n"), miss_text(shot->miss).text);
}

void show_tuning(const tnt_result *result, const tnt_spec *cannon)
{
    const tnt_spec_info *spec = tnt_spec_get_info(cannon);
    show_reason(result);
    if (result->solution_count == 0)
        return;
    const tnt_shot *best = result->solutions[0];
    bool hits_already = result->hit && best->change_count == 0;
    if (hits_already) {
        fputs(tr("The design already hits, and needs no change.\n\n"), stdout);
    } else {
        int64_t count = (int64_t)best->change_count;
        printf(result->hit
                   ? tr_count("Hit with %s change (%s):", "Hit with %s changes (%s):", count)
                   : tr_count("The closest design takes %s change (%s):",
                              "The closest design takes %s changes (%s):", count),
               whole(count).text, certainty_of(result));
        printf("\n\n  ");
        show_changes(best, spec);
        printf("\n\n");
    }
    show_shot(best, spec);
    show_notes(result);
    if (best->mount && !hits_already)
        show_mount(best);
    if (result->single_change && best->change_count > 1) {
        fputs(tr("\nThe best that one change can do:\n  "), stdout);
        show_with_miss(result->single_change, spec);
    }
    for (size_t i = 1; i < result->solution_count && !hits_already; i++) {
        printf("%s  %zu. ", i == 1 ? tr("\nNext best:\n") : "", i + 1);
        show_with_miss(result->solutions[i], spec);
    }
}
