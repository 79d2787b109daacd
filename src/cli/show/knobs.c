/* A machine's settings: the best for a target, and the firing table. */
#include "show/parts.h"

#include <string.h>

enum { MOST_PARTS_SHOWN = 120 };

static cell_text cell_of(const tnt_change *change)
{
    return formatted("%ld,%ld,%ld", (long)change->cell[0], (long)change->cell[1],
                     (long)change->cell[2]);
}

/* A wired cannon's shots all land in one place. */
static bool is_exact(const tnt_shot *shot)
{
    return shot->hit_chance_error == 0;
}

static void show_knob_change(const tnt_change *change, const tnt_shot *shot)
{
    cell_text place = cell_of(change);
    if (change->kind == TNT_CHANGE_DELAY)
        printf(tr("set the repeater at %s from %d to %d"), place.text, (int)change->from,
               (int)change->to);
    else if (change->kind == TNT_CHANGE_LOAD)
        printf(change->to > 0 ? tr("fill the dispenser at %s with TNT")
                              : tr("empty the dispenser at %s"),
               place.text);
    else if (is_exact(shot))
        show_block_change(change, NULL);
    else
        print_filled(tr("swap the {0} at {1} for {2}"), bare_name(change->from_block).text,
                     place.text, block_name(change->to_block).text);
}

static void show_setting(const tnt_shot *shot, const char *new_line)
{
    const size_t most_on_a_line = 2;
    for (size_t i = 0; i < shot->change_count; i++) {
        printf("%s", i == 0 ? "" : shot->change_count > most_on_a_line ? new_line : "; ");
        show_knob_change(shot->changes[i], shot);
    }
    puts(shot->change_count == 0 ? tr("leave it as it is") : "");
}

static cell_text chance_text(const tnt_shot *shot)
{
    return formatted("%s%% ± %s", decimal(100 * shot->hit_chance, 1).text,
                     decimal(100 * shot->hit_chance_error, 1).text);
}

static void show_exact(const tnt_result *result)
{
    const tnt_shot *best = result->solutions[0];
    if (best->change_count > 0 && best->changes[0]->kind == TNT_CHANGE_BLOCK)
        fputs(tr("Take up the water first and pour it last, or it may wash the wiring away.\n\n"),
              stdout);
    print_labelled(tr("charges"), "%s, T = %s", whole(best->total_charges).text,
                   whole(best->ticks).text);
    print_labelled(tr("landing"), tr("%s, in all of %s shots from its button"),
                   coordinates(best->landing, 2).text, whole(best->shots).text);
    print_labelled(tr("miss"), tr("%s blocks"), miss_text(best->miss).text);
    if (result->hit && best->change_count == 0)
        return;
    for (size_t i = 1; i < result->solution_count; i++) {
        const tnt_shot *shot = result->solutions[i];
        int64_t count = (int64_t)shot->change_count;
        printf("%s  %zu. ", i == 1 ? tr("\nNext best:\n") : "", i + 1);
        printf(tr_count("%s change: charges %s, T = %s", "%s changes: charges %s, T = %s", count),
               whole(count).text, whole(shot->total_charges).text, whole(shot->ticks).text);
        printf(tr("; miss %s\n"), miss_text(shot->miss).text);
    }
}

void show_settings(const tnt_result *result, const tnt_spec *machine)
{
    show_reason(result);
    if (result->solution_count == 0)
        return;
    const tnt_shot *best = result->solutions[0];
    int64_t count = (int64_t)best->change_count;
    if (is_exact(best) && result->hit && count == 0)
        fputs(tr("It hits already:"), stdout);
    else if (is_exact(best) && result->hit)
        printf(tr_count("Hit with %s change:", "Hit with %s changes:", count), whole(count).text);
    else if (count == 0)
        fputs(tr("No setting found does better than the machine as it stands:"), stdout);
    else
        printf(tr_count("The best setting found takes %s change:",
                        "The best setting found takes %s changes:", count),
               whole(count).text);
    printf("\n\n  ");
    show_setting(best, ";\n  ");
    putchar('\n');
    if (is_exact(best)) {
        show_exact(result);
        return;
    }
    print_labelled(tr("chance"), tr("%s of landing within %s blocks, in %s fresh shots"),
                   chance_text(best).text, decimal(tnt_spec_get_info(machine)->tolerance, 3).text,
                   whole(best->shots).text);
    print_labelled(tr("charges"), "%s, T = %s", whole(best->total_charges).text,
                   whole(best->ticks).text);
    print_labelled(tr("landing"), tr("%s on average, and 19 in 20 within %s blocks of there"),
                   coordinates(best->landing, 2).text, miss_text(best->radius_95).text);
    print_labelled(tr("miss"), tr("%s blocks"), miss_text(best->miss).text);
    print_labelled("", tr("at most %s blocks, 19 times in 20"), miss_text(best->miss_95).text);
    for (size_t i = 1; i < result->solution_count; i++) {
        const tnt_shot *shot = result->solutions[i];
        printf("%s  %zu. %s", i == 1 ? tr("\nNext best:\n") : "", i + 1, chance_text(shot).text);
        printf(tr("; miss %s\n"), miss_text(shot->miss).text);
        printf("     ");
        show_setting(shot, ";\n     ");
    }
}

/* A character for each repeater or dispenser, or the seat's name. */
static cell_text dial_of(const tnt_table_row *row, tnt_change_kind kind)
{
    cell_text dial = {""};
    size_t used = 0;
    for (size_t i = 0; i < row->setting_count; i++) {
        const tnt_change *part = row->settings[i];
        if (part->kind == kind && kind == TNT_CHANGE_BLOCK)
            return bare_name(part->to_block);
        if (part->kind == kind)
            dial.text[used++] =
                (char)(kind == TNT_CHANGE_DELAY ? '0' + (int)part->to : ".#"[part->to > 0]);
    }
    return dial;
}

static const struct {
    tnt_change_kind kind;
    const char *title, *legend;
} DIALS[] = {
    {TNT_CHANGE_DELAY, N_("repeaters"), N_("The repeaters, from left to right:")},
    {TNT_CHANGE_LOAD, N_("dispensers"), N_("The dispensers, from left to right (# is loaded):")},
    {TNT_CHANGE_BLOCK, N_("seat"), N_("The seat, under the projectile:")},
};
enum { DIAL_COUNT = sizeof DIALS / sizeof *DIALS };

static void add_cells(table *t, const tnt_table_row *row, const char *const *cells, bool is_title)
{
    for (; *cells; cells++)
        table_cell(t, *cells);
    for (size_t i = 0; i < DIAL_COUNT; i++) {
        cell_text dial = dial_of(row, DIALS[i].kind);
        if (*dial.text)
            table_cell(t, is_title ? tr(DIALS[i].title) : dial.text);
    }
    if (row->damages && !is_title)
        table_cell(t, tr("damages the cannon"));
    table_end_row(t);
}

static void add_row(table *t, const tnt_table_row *row)
{
    add_cells(t, row,
              (const char *const[]){
                  whole(row->total_charges).text, whole(row->ticks).text,
                  padded_decimal(row->range, 1).text, padded_decimal(row->landing[0], 1).text,
                  padded_decimal(row->landing[1], 1).text, padded_decimal(row->landing[2], 1).text,
                  padded_decimal(row->uncertainty, 1).text, NULL},
              false);
}

static void show_legend(const tnt_table_row *row)
{
    if (row->shots == 1)
        fputs(tr("\nIt does not scatter, so each row is exact.\n"), stdout);
    else
        printf(tr("\nEach row is the mean of %s shots, and 19 in 20 land within ± of there.\n"),
               whole(row->shots).text);
    for (size_t d = 0; d < DIAL_COUNT; d++) {
        if (!*dial_of(row, DIALS[d].kind).text)
            continue;
        fputs(tr(DIALS[d].legend), stdout);
        for (size_t i = 0; i < row->setting_count; i++)
            if (row->settings[i]->kind == DIALS[d].kind)
                printf("  %s", cell_of(row->settings[i]).text);
        putchar('\n');
    }
}

int show_machine_table(tnt_table *rows)
{
    for (table t = table_start("rrrrrrrl"); table_pass(&t);) {
        const tnt_table_row *row = tnt_table_next(rows);
        if (!row && is_interrupted())
            return EXIT_DONE;
        if (!row) {
            fputs(tr("No setting throws a projectile within the limits; replay says what the "
                     "machine does.\n"),
                  stdout);
            return EXIT_DONE;
        }
        if (row->setting_count > MOST_PARTS_SHOWN)
            return usage_error("over %d repeaters and dispensers are too wide for a terminal; use "
                               "--csv",
                               MOST_PARTS_SHOWN);
        add_cells(&t, row,
                  (const char *const[]){tr("charges"), "T", tr("range"), "x", "y", "z", "±", NULL},
                  true);
        for (; row; row = tnt_table_next(rows))
            add_row(&t, row);
    }
    show_legend(tnt_table_next(rows));
    return EXIT_DONE;
}
