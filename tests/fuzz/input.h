/* What a harness is given, and how it fails. */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include <tntsolve/tntsolve.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

_Noreturn void fault(const char *what, const char *detail);

static inline void require(bool holds, const char *what)
{
    if (!holds)
        fault(what, "");
}

typedef struct {
    const char *at;
    size_t length;
} portion;

/* A harness that needs a second input takes it from before the first form feed. Removes that part
 * from `input` and returns it, or returns `otherwise` if there is none. */
portion take_preamble(portion *input, const char *otherwise);

/* Cuts a copy of `text` at its line feeds, into at most `most` lines. Free the copy. */
char *split_lines(portion text, char **lines, size_t most);

typedef struct {
    portion rest;
    bool in_pieces; /* Hand the bytes over a few at a time, as a pipe may. */
} source;

ptrdiff_t read_source(char *buffer, size_t size, void *context);

#endif
