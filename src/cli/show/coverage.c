/* One cannon for a list: the cannon, its settings, what it misses, and a map. */
#include "show/parts.h"

#include <math.h>

enum { MOST_STACKS_SHOWN = MAX_COLUMNS - 6, MAP_COLUMNS = 64, MAP_ROWS = 16, CELL_ASPECT = 2 };

static const tnt_shot *shot_of(const tnt_setting *setting)
{
    return setting->result->solution_count > 0 ? setting->result->solutions[0] : NULL;
}

static void show_verdict(const tnt_coverage *coverage)
{
    cell_text hits = whole((int64_t)coverage->hit_count);
    cell_text count = whole((int64_t)coverage->setting_count);
    double percent = 100 * (double)coverage->hit_count / (double)coverage->setting_count;
    if (coverage->area)
        printf(tr("One cannon covers %s%% of the area, by %s points that the search never saw"),
               decimal(percent, 1).text, count.text);
    else
        printf(tr("One cannon hits %s of the %s listed"), hits.text, count.text);
    printf(" (%s).\n", coverage->cancelled ? tr("interrupted: the best so far")
                       : coverage->proven  ? tr("proven best")
                                           : tr("the best found, not proven"));
}

static void show_stacks(const tnt_coverage *coverage)
{
    const tnt_spec_info *spec = tnt_spec_get_info(coverage->cannon);
    int places = 3;
    for (size_t i = 0; i < coverage->setting_count; i++) {
        const tnt_shot *shot = shot_of(coverage->settings[i]);
        int needed = shot && !coverage->area ? tnt_shot_decimals(shot, spec) : 5;
        places = needed > places ? needed : places;
    }
    putchar('\n');
    for (table t = table_start("l"); table_pass(&t);) {
        TABLE_ROW(&t, tr("stack"), tr("feet in the world"), tr("offset"));
        for (const tnt_charge *const *stack = coverage->stacks;
             stack < coverage->stacks + coverage->stack_count; stack++)
            TABLE_ROW(&t, printable((*stack)->name).text,
                      coordinates((*stack)->position, places).text,
                      coordinates((*stack)->offset, places).text);
    }
    putchar('\n');
    print_labelled(tr("projectile"), tr("feet at %s"), coordinates(spec->position, places).text);
    if (!isnan(coverage->mean_miss))
        print_labelled(tr("mean miss"), tr("%s blocks"), miss_text(coverage->mean_miss).text);
}

/* The part of a target that is nearest to the cannon. */
static void place_of(const tnt_coverage *coverage, const tnt_target *target, double place[3])
{
    const double *start = tnt_spec_get_info(coverage->cannon)->position;
    for (int axis = 0; axis < 3; axis++)
        place[axis] = fmin(fmax(start[axis], target->min[axis]), target->max[axis]);
}

static cell_text label_of(const tnt_coverage *coverage, size_t index)
{
    const char *name = coverage->settings[index]->name;
    return name[0] ? printable(name) : formatted("#%s", whole((int64_t)index + 1).text);
}

static cell_text row_text(const tnt_shot *shot)
{
    cell_text row = {{0}};
    for (size_t i = 0; i < shot->repeater_count; i++)
        row.text[i] = (char)('0' + shot->repeaters[i]);
    return row;
}

static void add_setting(table *t, const tnt_coverage *coverage, size_t index, size_t stacks)
{
    const tnt_shot *shot = shot_of(coverage->settings[index]);
    table_cell(t, label_of(coverage, index).text);
    table_cell(t, coordinates(shot->landing, 2).text);
    bool is_staged = tnt_spec_get_info(coverage->cannon)->is_staged;
    for (const tnt_charge *const *stack = shot->charges; stack < shot->charges + stacks; stack++) {
        cell_text count = whole((*stack)->count);
        table_cell(t,
                   is_staged
                       ? formatted(tr("%s in tick %s"), count.text, whole((*stack)->tick).text).text
                       : count.text);
    }
    table_cell(t, whole(shot->ticks).text);
    table_cell(t, padded_decimal(shot->miss, 2).text);
    if (tnt_spec_get_info(coverage->cannon)->is_wired)
        table_cell(t, row_text(shot).text);
    table_end_row(t);
}

static void show_hits(const tnt_coverage *coverage)
{
    size_t stacks = coverage->stack_count <= MOST_STACKS_SHOWN ? coverage->stack_count : 0;
    putchar('\n');
    for (table t = table_start("llr"); table_pass(&t);) {
        table_cell(&t, tr("target"));
        table_cell(&t, tr("landing"));
        for (size_t k = 0; k < stacks; k++)
            table_cell(&t, printable(coverage->stacks[k]->name).text);
        table_cell(&t, "T");
        table_cell(&t, tr("miss"));
        if (tnt_spec_get_info(coverage->cannon)->is_wired)
            table_cell(&t, tr("repeaters"));
        table_end_row(&t);
        for (size_t i = 0; i < coverage->setting_count; i++)
            if (coverage->settings[i]->result->hit)
                add_setting(&t, coverage, i, stacks);
    }
    if (stacks == 0)
        fputs(tr("\nThe counts are too wide for a terminal; --csv has them.\n"), stdout);
}

static void show_misses(const tnt_coverage *coverage)
{
    fputs(tr("\nNot served:\n"), stdout);
    for (size_t i = 0; i < coverage->setting_count; i++) {
        const tnt_setting *setting = coverage->settings[i];
        if (setting->result->hit)
            continue;
        tnt_message reason = translated(setting->result->reason);
        make_printable(reason.text);
        printf("  %s: %s\n", label_of(coverage, i).text, reason.text);
    }
}

typedef struct {
    double west, east, north, south;
    double cell; /* A character's width, in blocks. */
    int hits[MAP_ROWS][MAP_COLUMNS], misses[MAP_ROWS][MAP_COLUMNS];
} text_map;

static int column_of(const text_map *map, double x)
{
    return (int)fmin((x - map->west) / map->cell, MAP_COLUMNS - 1);
}

static int row_of(const text_map *map, double z)
{
    return (int)fmin((z - map->north) / (CELL_ASPECT * map->cell), MAP_ROWS - 1);
}

/* A list's map holds the cannon too. An area's is only the area. */
static void fill_map(text_map *map, const tnt_coverage *coverage)
{
    const double *start = tnt_spec_get_info(coverage->cannon)->position;
    const double *min = coverage->area ? coverage->area->min : start;
    const double *max = coverage->area ? coverage->area->max : start;
    double place[3];
    *map = (text_map){.west = min[0], .east = max[0], .north = min[2], .south = max[2]};
    for (size_t i = 0; i < coverage->setting_count; i++) {
        place_of(coverage, &coverage->settings[i]->target, place);
        map->west = fmin(map->west, place[0]);
        map->east = fmax(map->east, place[0]);
        map->north = fmin(map->north, place[2]);
        map->south = fmax(map->south, place[2]);
    }
    /* An area's points are in 32 columns. */
    double columns = coverage->area ? MAP_COLUMNS / 2.0 : MAP_COLUMNS;
    map->cell = fmax(fmax((map->east - map->west) / columns, 1e-6),
                     (map->south - map->north) / (CELL_ASPECT * MAP_ROWS)) *
                (1 + 1e-9);
    for (size_t i = 0; i < coverage->setting_count; i++) {
        place_of(coverage, &coverage->settings[i]->target, place);
        (coverage->settings[i]->result->hit
             ? map->hits
             : map->misses)[row_of(map, place[2])][column_of(map, place[0])]++;
    }
}

static void show_map(const tnt_coverage *coverage)
{
    const double *start = tnt_spec_get_info(coverage->cannon)->position;
    text_map map;
    fill_map(&map, coverage);
    printf(tr("\nFrom above, north up: x from %s to %s, z from %s to %s.\n"),
           decimal(map.west, 1).text, decimal(map.east, 1).text, decimal(map.north, 1).text,
           decimal(map.south, 1).text);
    for (int row = 0; row <= row_of(&map, map.south); row++) {
        fputs("  ", stdout);
        for (int column = 0; column <= column_of(&map, map.east); column++) {
            bool is_cannon = !coverage->area && row == row_of(&map, start[2]) &&
                             column == column_of(&map, start[0]);
            int mark = (map.hits[row][column] > 0) + 2 * (map.misses[row][column] > 0);
            putchar(is_cannon && mark == 0 ? 'C' : ".ox+"[mark]);
        }
        putchar('\n');
    }
    fputs(coverage->area ? tr("  o hit, x missed, + both\n")
                         : tr("  o hit, x missed, + both, C the cannon\n"),
          stdout);
}

void show_coverage(const tnt_coverage *coverage)
{
    show_verdict(coverage);
    show_stacks(coverage);
    if (!coverage->area && coverage->hit_count > 0)
        show_hits(coverage);
    if (!coverage->area && coverage->hit_count < coverage->setting_count)
        show_misses(coverage);
    show_map(coverage);
    if (coverage->built) {
        printf(tr("\nThe cannon, as set for a charge count of %s and T = %s:\n"),
               whole(coverage->built->total_charges).text, whole(coverage->built->ticks).text);
        show_mount(coverage->built);
    }
}
