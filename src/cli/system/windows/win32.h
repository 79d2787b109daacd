/* What the files for Windows share. */
#ifndef CLI_WIN32_H
#define CLI_WIN32_H

#include "system/system.h"

#include <io.h>
#include <windows.h>

static inline HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT(performance-no-int-to-ptr) */
}

bool is_console(int descriptor);

/* Until exit, shows as UTF-8 whatever standard output and standard error send to a console. */
void relay_to_console(void);

/* Between UTF-8 and the UTF-16 that Windows speaks. The caller frees each result. */
wchar_t *widened(const char *text);
char *narrowed(const wchar_t *text);

#endif
