#ifndef CLI_HANDLE_H
#define CLI_HANDLE_H

#include <io.h>
#include <windows.h>

static inline HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT(performance-no-int-to-ptr) */
}

#endif
