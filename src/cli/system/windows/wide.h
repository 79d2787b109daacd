/* Between UTF-8 and the UTF-16 that Windows speaks. The caller frees each result. */
#ifndef CLI_WIDE_H
#define CLI_WIDE_H

#include <stddef.h>

wchar_t *widened(const char *text);
char *narrowed(const wchar_t *text);

#endif
