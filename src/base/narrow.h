/* Full-width forms, as an IME types them, and typographic ones, as ASCII. */
#ifndef TNT_NARROW_H
#define TNT_NARROW_H

#include <tntsolve/tntsolve.h>

typedef struct {
    char ascii;    /* The first byte itself, if the character stands for nothing in ASCII. */
    size_t length; /* The bytes that `ascii` replaces. */
} narrowed;

narrowed tnt_narrow_lookalike(const char *bytes, size_t available);

/* `available` is at least 1. */
static inline narrowed narrow_first(const char *bytes, size_t available)
{
    return *bytes & 0x80 ? tnt_narrow_lookalike(bytes, available) : (narrowed){*bytes, 1};
}

#endif
