#include "terminal/terminal.h"

#include <stdarg.h>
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
    size_t last = strlen(t->alignment) - 1;
    bool to_right = t->alignment[t->column < last ? t->column : last] == 'r';
    t->column++;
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
