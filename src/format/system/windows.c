#include "format/system/convert.h"

#include <stdbool.h>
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
    if (c.length > length ||
        MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes, (int)c.length, c.units, 1) != 1 ||
        is_filler(c.units[0]))
        c.length = 0;
    return c;
}

/* A character at a time, because Windows does not say where a conversion failed. */
bool tnt_convert_to_utf8(const char *encoding, const char *bytes, size_t length, size_t *used,
                         char **to)
{
    UINT page = strncmp(encoding, "CP", 2) == 0 ? (UINT)strtoul(encoding + 2, NULL, 10) : 0;
    bool is_big_endian = strcmp(encoding, "UTF-16BE") == 0;
    if (page && !IsValidCodePage(page))
        return false;
    for (const char *at = bytes; at < bytes + length;) {
        size_t left = (size_t)(bytes + length - at);
        character c = page ? from_code_page(at, left, page)
                           : from_utf16((const unsigned char *)at, left, is_big_endian);
        if (c.length == 0)
            break;
        *to += WideCharToMultiByte(CP_UTF8, 0, c.units, c.length == 4 ? 2 : 1, *to,
                                   3 * (int)c.length, NULL, NULL);
        at += c.length;
        *used += c.length;
    }
    return true;
}
