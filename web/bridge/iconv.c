/* As much of iconv as the library uses, from the browser's decoders. Emscripten's own lacks the
 * Shift_JIS of Windows, and its tables are large. A descriptor is the encoding's name. */
#include "page.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_CHARACTER = 4, SHORT_TEXT = 1024 };

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.

iconv_t iconv_open(const char *to, const char *from)
{
    (void)to; /* It is UTF-8. */
    char *name = strdup(strcmp(from, "CP932") == 0 ? "windows-31j" : from);
    return name ? name : (iconv_t)-1; // NOLINT(performance-no-int-to-ptr): as POSIX has it.
}

int iconv_close(iconv_t name)
{
    free(name);
    return 0;
}

/* Converts just `size` bytes, or nothing. */
static bool take(iconv_t name, size_t size, char **from, size_t *left, char **to, size_t *room)
{
    ptrdiff_t written = size <= *left ? host_decode(name, *from, size, *to, *room) : -1;
    if (written < 0)
        return false;
    *from += size;
    *left -= size;
    *to += written;
    *room -= (size_t)written;
    return true;
}

/* The browser does not say where it failed, so this takes one character and then ever more. A
 * short text is first tried whole. */
size_t iconv(iconv_t name, char **from, size_t *left, char **to, size_t *room)
{
    if (!from || (*left <= SHORT_TEXT && take(name, *left, from, left, to, room)))
        return 0;
    while (*left > 0) {
        size_t size = 1;
        while (!take(name, size, from, left, to, room))
            if (++size > LONGEST_CHARACTER)
                return (size_t)-1;
        while (take(name, size *= 2, from, left, to, room))
            continue;
    }
    return 0;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
