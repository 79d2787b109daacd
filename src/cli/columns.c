#include "columns.h"

#include <tntsolve/tntsolve.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MEASURING = 1, PRINTING = 2, GAP = 2, LABEL_WIDTH = 12 };

/* Kana, CJK, Hangul and full-width forms take two cells; their UTF-8 lead bytes tell. */
static size_t display_width(const char *text)
{
    size_t width = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_full_width = *at == 0xEF && (at[1] == 0xBC || (at[1] == 0xBD && at[2] <= 0xA0));
        bool wide = (*at >= 0xE3 && *at <= 0xED) || *at >= 0xF0 || is_full_width;
        width += (*at & 0xC0) == 0x80 ? 0 : wide ? 2 : 1;
    }
    return width;
}

table table_start(const char *alignment)
{
    return (table){.alignment = alignment};
}

bool table_pass(table *t)
{
    return ++t->pass <= PRINTING;
}

void table_cell(table *t, const char *text)
{
    size_t width = display_width(text);
    size_t *widest = &t->widths[t->column];
    bool to_right = t->alignment[t->column++] == 'r';
    if (t->pass == MEASURING) {
        *widest = width > *widest ? width : *widest;
        return;
    }
    t->owed += GAP + (to_right ? *widest - width : 0);
    if (width > 0) {
        printf("%*s%s", (int)t->owed, "", printable(text).text);
        t->owed = 0;
    }
    t->owed += to_right ? 0 : *widest - width;
}

void table_end_row(table *t)
{
    if (t->pass == PRINTING)
        putchar('\n');
    t->column = 0;
    t->owed = 0;
}

void table_row(table *t, const char *const *cells)
{
    for (; *cells; cells++)
        table_cell(t, *cells);
    table_end_row(t);
}

void print_labelled(const char *label, const char *format, ...)
{
    size_t width = display_width(label);
    printf("%*s%s%*s", GAP, "", label, width < LABEL_WIDTH ? (int)(LABEL_WIDTH - width) : 1, "");
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
    putchar('\n');
}

cell_text formatted(const char *format, ...)
{
    cell_text cell;
    va_list values;
    va_start(values, format);
    vsnprintf(cell.text, sizeof cell.text, format, values);
    va_end(values);
    return cell;
}

void make_printable(char *text)
{
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (*at == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
            at[0] = at[1] = '?';
        else if (*at < ' ' || *at == 0x7F)
            *at = '?';
    }
}

cell_text printable(const char *text)
{
    cell_text cell = formatted("%s", text);
    make_printable(cell.text);
    return cell;
}

cell_text whole(int64_t value)
{
    return decimal((double)value, 0);
}

cell_text decimal(double value, int places)
{
    cell_text cell;
    size_t length = tnt_number_format(value, cell.text);
    size_t digits = strcspn(cell.text, ".e");
    if (places >= ALL_PLACES ||
        (!strchr(cell.text, 'e') && length <= digits + 1 + (size_t)places && places > 0))
        return cell;
    snprintf(cell.text, sizeof cell.text, "%.*f", places, value);
    char *end = cell.text + strlen(cell.text);
    while (places > 0 && end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return strcmp(cell.text, "-0") == 0 ? (cell_text){"0"} : cell;
}

cell_text padded_decimal(double value, int places)
{
    cell_text cell;
    snprintf(cell.text, sizeof cell.text, "%.*f", places, value);
    if (cell.text[0] == '-' && !cell.text[strspn(cell.text, "-0.")])
        memmove(cell.text, cell.text + 1, strlen(cell.text));
    return cell;
}

cell_text coordinates(const double value[3], int places)
{
    cell_text cell;
    snprintf(cell.text, sizeof cell.text, "%.40s, %.40s, %.40s", decimal(value[0], places).text,
             decimal(value[1], places).text, decimal(value[2], places).text);
    return cell;
}
