/* Numbers as spreadsheets write them: decimal commas, grouped thousands, typographic signs. */
#include "base/narrow.h"
#include "format/text/typed.h"

enum { LONGEST_NUMBER = 96 };

typedef struct {
    char text[LONGEST_NUMBER + 1];
    size_t length;
} plain_text;

static bool to_ascii(slice cell, plain_text *plain)
{
    for (plain->length = 0; cell.length > 0 && plain->length < LONGEST_NUMBER;) {
        narrowed next = narrow_first(cell.at, cell.length);
        plain->text[plain->length++] = next.ascii;
        cell = (slice){cell.at + next.length, cell.length - next.length};
    }
    slice trimmed = tnt_slice_trim((slice){plain->text, plain->length});
    memmove(plain->text, trimmed.at, trimmed.length);
    plain->length = trimmed.length;
    plain->text[plain->length] = '\0';
    return cell.length == 0;
}

static size_t digits_at(const char *text)
{
    return strspn(text, DIGITS);
}

/* How many times `mark` and exactly three digits follow a first group of one to three. */
static size_t count_groups(const char *text, char mark, const char **rest)
{
    text += *text == '-' || *text == '+';
    size_t first = digits_at(text);
    size_t groups = 0;
    for (*rest = text + first; **rest == mark && digits_at(*rest + 1) == 3; *rest += 4)
        groups++;
    return first >= 1 && first <= 3 && *text != '0' ? groups : 0;
}

/* The mark that groups thousands in `text`: 0 if none does, and '?' if it may be a decimal mark. */
static char grouping_mark(const char *text, const number_style *style)
{
    for (const char *mark = ",. '"; *mark; mark++) {
        const char *rest = NULL;
        size_t groups = count_groups(text, *mark, &rest);
        /* Between commas, "5 120" is more likely the middle of "300,5 120,5". */
        if (groups == 0 || *rest == *mark || (*mark == ' ' && style->separator == ','))
            continue;
        if (groups > 1 || *rest == '.' || *rest == ',' || *mark == ' ' || *mark == '\'')
            return *mark;
        if (*rest || style->decimal_mark == *mark)
            return 0;
        /* A spreadsheet separates cells with semicolons where its decimal mark is a comma. */
        char usual = style->separator == ';' ? ',' : '.';
        if (*mark == usual)
            return style->decimal_mark && style->separator != ',' ? '?' : 0;
        bool is_spreadsheet = style->separator == ';' || style->separator == ',';
        return (char)(style->decimal_mark && is_spreadsheet ? *mark : '?');
    }
    return 0;
}

cell_kind tnt_cell_read(slice cell, number_style *style, double origin, span *range)
{
    if (cell.length == 0)
        return CELL_TEXT;
    if (style->decimal_mark == '.' && tnt_number_parse(cell.at, cell.length, &range->lo)) {
        range->hi = range->lo;
        return CELL_NUMBER;
    }
    plain_text plain;
    /* Two commas in a row would pass for a range. */
    if (!to_ascii(cell, &plain) || strstr(plain.text, ",,"))
        return CELL_TEXT;
    char grouping = grouping_mark(plain.text, style);
    if (grouping == '?')
        return CELL_AMBIGUOUS;

    const char *mark = strpbrk(plain.text, grouping == '.' ? "," : grouping == ',' ? "." : ".,");
    const char *rest = NULL;
    bool settles_style = mark && digits_at(mark + 1) > 0 &&
                         (grouping || count_groups(plain.text, *mark, &rest) == 0);
    char decimal_mark = (char)(mark ? *mark : 0);
    size_t length = 0;
    for (size_t i = 0; i < plain.length; i++)
        if (!grouping || plain.text[i] != grouping)
            plain.text[length++] = (char)(plain.text[i] == ',' ? '.' : plain.text[i]);
    if (!tnt_typed_axis((slice){plain.text, length}, origin, range))
        return CELL_TEXT;
    if (settles_style)
        style->decimal_mark = decimal_mark;
    return CELL_NUMBER;
}

tnt_status tnt_cell_refuse(slice cell, cell_kind kind, const char *column, tnt_message *error)
{
    if (cell.length == 0)
        return FAIL(error, empty_cell, column, NULL);
    if (kind == CELL_AMBIGUOUS)
        return FAIL(error, ambiguous_number, column, tnt_slice_text(cell).text);
    return FAIL(error, bad_number, column, tnt_slice_text(cell).text);
}

static bool is_unknown_height(slice cell)
{
    tnt_slice_take(&cell, "-?");
    return cell.length == 0;
}

tnt_status tnt_cells_read_target(const slice cells[AXES], number_style *style, vec3 origin,
                                 tnt_target *target, tnt_message *error)
{
    /* A later cell may settle how an earlier one is written, so a failure is tried again. */
    for (int step = 0, pending = 0; step < (pending ? 2 * AXES : AXES); step++) {
        int axis = step % AXES;
        span range = {-INFINITY, INFINITY};
        cell_kind kind = axis == AXIS_Y && is_unknown_height(cells[axis])
                             ? CELL_NUMBER
                             : tnt_cell_read(cells[axis], style, origin.axis[axis], &range);
        if (kind != CELL_NUMBER && step >= AXES)
            return tnt_cell_refuse(cells[axis], kind, (char[2]){"xyz"[axis]}, error);
        pending += kind != CELL_NUMBER;
        target->min[axis] = range.lo;
        target->max[axis] = range.hi;
    }
    return TNT_OK;
}
