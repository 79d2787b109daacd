#include "format/text/system/convert.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* `length` is the bytes that it took: 0 if it is bad or unfinished. */
typedef struct {
    size_t length;
    wchar_t units[2];
} character;

static character from_utf16(const unsigned char *bytes, size_t length, bool is_big_endian)
{
    character c = {0};
    for (size_t i = 0; i < 2 && 2 * i + 2 <= length; i++)
        c.units[i] = (wchar_t)(bytes[2 * i + !is_big_endian] << 8 | bytes[2 * i + is_big_endian]);
    if (IS_SURROGATE_PAIR(c.units[0], c.units[1]))
        c.length = 4;
    else if (length >= 2 && !IS_HIGH_SURROGATE(c.units[0]) && !IS_LOW_SURROGATE(c.units[0]))
        c.length = 2;
    return c;
}

/* Windows reads the bytes that a code page leaves undefined as these, where iconv refuses them. */
static bool is_filler(wchar_t unit)
{
    return (unit >= 0x80 && unit <= 0x9F) || (unit >= 0xF8F0 && unit <= 0xF8F3);
}

static character from_code_page(const char *bytes, size_t length, UINT page)
{
    character c = {.length = IsDBCSLeadByteEx(page, (BYTE)*bytes) ? 2 : 1};
    if (page == CP_UTF8)
        c.length = tnt_utf8_length(bytes, length);
    if (c.length > length ||
        !MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, (int)c.length, c.units, 2) ||
        is_filler(c.units[0]))
        c.length = 0;
    return c;
}

enum { UTF16_LITTLE = 1200, UTF16_BIG = 1201, ISO_8859 = 28590, UTF8_BYTES = 4 };

struct converter {
    UINT page;
};

/* Windows has numbers where iconv has names. 0 for a name that has none here. */
static UINT page_named(const char *encoding)
{
    static const struct {
        const char *name; /* One with `is_prefix` is followed by a number, which `page` adds to. */
        bool is_prefix;
        UINT page;
    } PAGES[] = {{"CP", true, 0},
                 {"WINDOWS-", true, 0},
                 {"ISO-8859-", true, ISO_8859},
                 {"UTF-8", false, CP_UTF8},
                 {"UTF-16", false, UTF16_LITTLE},
                 {"UTF-16LE", false, UTF16_LITTLE},
                 {"UTF-16BE", false, UTF16_BIG},
                 {"LATIN1", false, ISO_8859 + 1},
                 {"SHIFT_JIS", false, 932},
                 {"GBK", false, 936},
                 {"GB2312", false, 936},
                 {"EUC-KR", false, 949},
                 {"BIG5", false, 950},
                 {"KOI8-R", false, 20866}};
    for (size_t i = 0; i < sizeof PAGES / sizeof *PAGES; i++) {
        size_t length = strlen(PAGES[i].name);
        if (_strnicmp(encoding, PAGES[i].name, length + !PAGES[i].is_prefix) == 0)
            return PAGES[i].page + (UINT)strtoul(encoding + length, NULL, 10);
    }
    return 0;
}

converter *tnt_converter_open(const char *encoding)
{
    UINT page = page_named(encoding);
    bool is_known = page == UTF16_LITTLE || page == UTF16_BIG || (page && IsValidCodePage(page));
    converter *c = is_known ? malloc(sizeof *c) : NULL;
    if (c)
        c->page = page;
    return c;
}

void tnt_converter_close(converter *c)
{
    free(c);
}

/* A character at a time, because Windows does not say where a conversion failed. */
size_t tnt_converter_run(converter *c, const char *bytes, size_t length, bool is_last, char **to,
                         const char *limit)
{
    (void)is_last;
    size_t used = 0;
    while (used < length && limit - *to >= UTF8_BYTES) {
        const char *at = bytes + used;
        character next =
            c->page == UTF16_LITTLE || c->page == UTF16_BIG
                ? from_utf16((const unsigned char *)at, length - used, c->page == UTF16_BIG)
                : from_code_page(at, length - used, c->page);
        if (next.length == 0)
            break;
        *to += WideCharToMultiByte(CP_UTF8, 0, next.units, next.length == 4 ? 2 : 1, *to,
                                   UTF8_BYTES, NULL, NULL);
        used += next.length;
    }
    return used;
}
