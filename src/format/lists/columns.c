/* Which column of a table is which, going by its header. */
#include "format/lists/cells.h"

/* Whether the titles name the coordinates. */
static bool map_titles(const cell_row *row, char separator, column_map *map)
{
    int ranks[TITLE_KINDS] = {0};
    size_t rivals[TITLE_KINDS];
    size_t *of = map->of;
    size_t titled = 0;
    *map = (column_map){separator, row->count, .repeated = {NO_COLUMN, NO_COLUMN}};
    for (int kind = 0; kind < TITLE_KINDS; kind++)
        of[kind] = rivals[kind] = NO_COLUMN;
    for (size_t i = 0; i < row->count; i++) {
        title_meaning title = tnt_title_meaning(row->cells[i]);
        titled += row->cells[i].length > 0;
        if (title.rank == RANK_NONE || title.rank < ranks[title.kind])
            continue;
        rivals[title.kind] = title.rank == ranks[title.kind] ? i : NO_COLUMN;
        of[title.kind] = title.rank == ranks[title.kind] ? of[title.kind] : i;
        ranks[title.kind] = title.rank;
    }
    bool has_axes = ranks[AXIS_X] && ranks[AXIS_Z];
    for (int kind = 0; kind <= TITLE_POSITION; kind++) {
        if (has_axes == (kind == TITLE_POSITION))
            of[kind] = NO_COLUMN;
        else if (rivals[kind] != NO_COLUMN)
            memcpy(map->repeated, (size_t[]){of[kind], rivals[kind]}, sizeof map->repeated);
    }
    /* Failing a known title, the name is in the first column that comes before the coordinates. */
    for (size_t i = 0; of[TITLE_NAME] == NO_COLUMN && i < row->count && i != of[TITLE_POSITION] &&
                       i < of[AXIS_X] && i < of[AXIS_Y] && i < of[AXIS_Z];
         i++)
        if (row->cells[i].length > 0 && i != of[TITLE_DIMENSION] && i != of[TITLE_WORLD])
            of[TITLE_NAME] = i;
    map->ends_with_height = tnt_title_ends_with_height(cell_at(row, of[TITLE_POSITION]));
    /* A title above the table may mention coordinates too. */
    return has_axes ||
           (ranks[TITLE_POSITION] && titled > 1 && separator != ' ' &&
            (ranks[TITLE_POSITION] > RANK_LOOSE || ranks[TITLE_NAME] || separator != ','));
}

/* A sentence may mention x and z, but it does not run x, y and z together or stop at a name. */
static bool reads_as_header(const column_map *map)
{
    const size_t *axes = map->of;
    bool has_y = axes[AXIS_Y] != NO_COLUMN;
    size_t apart = 0;
    for (int i = 0; has_y && i < AXES; i++)
        apart += axes[i] > axes[(i + 1) % AXES] ? axes[i] - axes[(i + 1) % AXES] : 0;
    return map->separator != ' ' || apart == 2 ||
           map->count <= 2U + has_y + (map->of[TITLE_NAME] != NO_COLUMN);
}

bool tnt_columns_find(cell_row *row, slice line, other_columns *others, column_map *map)
{
    const size_t *axes = map->of;
    slice trimmed = tnt_slice_trim(line);
    bool is_marked = slice_skip(&trimmed, "#");
    line = is_marked ? trimmed : line;
    const char *separator = slice_starts(line, "!") ? "!" SEPARATORS : SEPARATORS;
    bool is_certain = false;
    for (; *separator; separator++) {
        if (tnt_cells_split(row, line, *separator) != CELLS_SPLIT ||
            !map_titles(row, *separator, map))
            continue;
        is_certain = others && others->is_header(row);
        if (is_certain || reads_as_header(map))
            break;
    }
    if (!*separator)
        return false;
    /* A comment that gives the usual order binds the rows to nothing. */
    bool is_usual = axes[AXIS_X] <= axes[AXIS_Z] &&
                    (axes[AXIS_Y] == NO_COLUMN || axes[AXIS_Y] == axes[AXIS_X] + 1);
    if (!is_certain && is_marked && is_usual && slice_starts(line, " "))
        return false;
    if (others)
        tnt_cells_split(&others->titles, line, *separator);
    return true;
}

tnt_status tnt_columns_check(const cell_row *row, const column_map *map, tnt_message *error)
{
    size_t after_x = map->of[AXIS_X] + 1;
    if (map->repeated[0] != NO_COLUMN)
        return FAIL(error, repeated_column, NULL, tnt_slice_text(row->cells[map->repeated[0]]).text,
                    tnt_slice_text(row->cells[map->repeated[1]]).text);
    if (map->of[AXIS_Y] == NO_COLUMN && map->of[AXIS_Z] == after_x + 1 &&
        map->of[TITLE_NAME] != after_x)
        return FAIL(error, unknown_middle_column, NULL, tnt_slice_text(row->cells[after_x]).text);
    return TNT_OK;
}
