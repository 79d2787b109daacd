#include "terminal/terminal.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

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
    cell_text cell = formatted("%.*f", places, value);
    if (cell.text[0] == '-' && !cell.text[strspn(cell.text, "-0.")])
        memmove(cell.text, cell.text + 1, strlen(cell.text));
    return cell;
}

cell_text coordinates(const double value[3], int places)
{
    return formatted("%.40s, %.40s, %.40s", decimal(value[0], places).text,
                     decimal(value[1], places).text, decimal(value[2], places).text);
}

cell_text miss_text(double miss)
{
    int places = 2;
    while (places < 7 && miss * pow(10, places) < 100)
        places++;
    return decimal(miss, places);
}
