#include "base/narrow.h"

#include <string.h>

narrowed tnt_narrow_lookalike(const char *bytes, size_t available)
{
    /* In kana mode, the keys - , . / type the marks on the second line. */
    static const struct {
        char from[4];
        char to;
    } LOOKALIKES[] = {{"\u2212", '-'}, {"\u2013", '-'}, {"\u2010", '-'}, {"\u2019", '\''},
                      {"\u301C", '~'}, {"\u30FC", '-'}, {"\u3001", ','}, {"\u3002", '.'},
                      {"\u30FB", '/'}, {"\u3000", ' '}, {"\uFF70", '-'}, {"\uFF64", ','},
                      {"\uFF61", '.'}, {"\u202F", ' '}, {"\u2009", ' '}, {"\u2011", '-'},
                      {"\u2012", '-'}, {"\u2014", '-'}, {"\u2015", '-'}, {"\uFE58", '-'},
                      {"\uFE63", '-'}};
    const unsigned char *at = (const unsigned char *)bytes;
    if (available >= 2 && at[0] == 0xC2 && at[1] == 0xA0)
        return (narrowed){' ', 2};
    if (available < 3 || (at[0] & 0xF0) != 0xE0)
        return (narrowed){*bytes, 1};
    /* U+FF01 to U+FF5E are ASCII's ! to ~. */
    if (at[0] == 0xEF && at[1] == 0xBC && at[2] >= 0x81 && at[2] <= 0xBF)
        return (narrowed){(char)(at[2] - 0x81 + '!'), 3};
    if (at[0] == 0xEF && at[1] == 0xBD && at[2] >= 0x80 && at[2] <= 0x9E)
        return (narrowed){(char)(at[2] - 0x80 + '`'), 3};
    for (size_t i = 0; i < sizeof LOOKALIKES / sizeof *LOOKALIKES; i++)
        if (memcmp(bytes, LOOKALIKES[i].from, 3) == 0)
            return (narrowed){LOOKALIKES[i].to, 3};
    return (narrowed){*bytes, 1};
}

void tnt_text_narrow(char *text)
{
    const char *end = text + strlen(text);
    for (const char *at = text; at < end;) {
        narrowed next = narrow_first(at, (size_t)(end - at));
        *text++ = next.ascii;
        at += next.length;
    }
    *text = '\0';
}
