#include "input.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* On standard output, because the fuzzer silences the command's complaints. */
void fault(const char *what, const char *detail)
{
    printf("fault: %s\n%s\n", what, detail);
    fflush(stdout);
    abort();
}

portion take_preamble(portion *input, const char *otherwise)
{
    const char *end = memchr(input->at, '\f', input->length);
    if (!end)
        return (portion){otherwise, strlen(otherwise)};
    portion preamble = {input->at, (size_t)(end - input->at)};
    *input = (portion){end + 1, input->length - preamble.length - 1};
    return preamble;
}

char *split_lines(portion text, char **lines, size_t most)
{
    char *copy = strndup(text.at, text.length);
    require(copy, "out of memory");
    char *next = copy;
    for (size_t i = 0; i < most && *next; i++) {
        lines[i] = next;
        next += strcspn(next, "\n");
        if (*next)
            *next++ = '\0';
    }
    return copy;
}

ptrdiff_t read_source(char *buffer, size_t size, void *context)
{
    static const size_t PIECES[] = {1, 3, 1, 7, 5, 61, 13};
    source *from = context;
    size_t count = from->rest.length;
    size_t piece = PIECES[count % (sizeof PIECES / sizeof *PIECES)];
    if (from->in_pieces && piece < count)
        count = piece;
    if (size < count)
        count = size;
    memcpy(buffer, from->rest.at, count);
    from->rest = (portion){from->rest.at + count, from->rest.length - count};
    return (ptrdiff_t)count;
}
