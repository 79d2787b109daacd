/* Nearly every change of bytes breaks a file's syntax. These keep it, and so get past the reader.
 */
#include "../support/random.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

static const char *const NUMBERS[] = {
    "0",          "-0",        "1",         "-1",       "2",      "8",          "-8",     "0.5",
    "1.5",        "7.9999999", "0.06125",   "0.000011", "1e-6",   "1e-7",       "1e-160", "5e-324",
    "80",         "600",       "2040",      "10000",    "100000", "1e6",        "-1e6",   "1e7",
    "29999999.5", "33000000",  "-33000000", "1e9",      "-1e9",   "2147483648", "1e19",   "1e308"};

static const char *const QUANTITIES[] = {"null",
                                         "{\"now\":1}",
                                         "{\"min\":0,\"max\":1}",
                                         "{\"min\":1,\"max\":5,\"now\":2}",
                                         "{\"max\":1e7}",
                                         "{\"min\":-8,\"max\":8,\"step\":1e-6}",
                                         "{\"min\":1,\"max\":9,\"step\":2}",
                                         "{\"choices\":[0,1]}"};

static const char *const MEMBERS[] = {"\"game\":\"1.8.9\",",
                                      "\"game\":\"1.21.4\",",
                                      "\"type\":\"ender_pearl\",",
                                      "\"type\":\"falling_block\",",
                                      "\"velocity\":[1,1,1],",
                                      "\"loose\":[\"x\"],",
                                      "\"ground\":64,",
                                      "\"floor\":60,",
                                      "\"ceiling\":70,",
                                      "\"exposure\":0.5,",
                                      "\"distance\":2,",
                                      "\"switches\":[1,3],",
                                      "\"max_charges\":5,",
                                      "\"tolerance\":1,",
                                      "\"blast_height\":1,",
                                      "\"minimize\":\"miss\",",
                                      "\"minimize\":\"changes\",",
                                      "\"step\":1,",
                                      "\"now\":1,",
                                      "\"count\":2,",
                                      "\"fuse\":3,",
                                      "\"blocks\":[{\"at\":[1,64,0],\"block\":\"stone\"}],"};

typedef struct {
    char *text;
    size_t length, capacity;
    rng random;
} mutant;

static size_t below(mutant *m, size_t count)
{
    return (size_t)between(&m->random, 0, (int)count - 1);
}

#define ANY_OF(m, list) ((list)[below(m, sizeof(list) / sizeof *(list))])

static bool is_among(const mutant *m, size_t at, const char *characters)
{
    return at < m->length && m->text[at] && strchr(characters, m->text[at]);
}

/* The place of one of these characters, or the text's length. */
static size_t find_any(mutant *m, const char *characters)
{
    size_t at = below(m, m->length);
    while (at < m->length && !is_among(m, at, characters))
        at++;
    return at;
}

static bool replace(mutant *m, size_t start, size_t end, const char *with)
{
    size_t added = strlen(with);
    size_t length = m->length - (end - start) + added;
    if (start >= m->length || length > m->capacity)
        return false;
    memmove(m->text + start + added, m->text + end, m->length - end);
    memcpy(m->text + start, with, added);
    m->length = length;
    return true;
}

static bool replace_number(mutant *m, const char *with)
{
    size_t start = find_any(m, "0123456789");
    size_t end = start;
    while (start > 0 && is_among(m, start - 1, "0123456789.-e"))
        start--;
    while (is_among(m, end, "0123456789.-e"))
        end++;
    return replace(m, start, end, with);
}

/* Drops or repeats a line, or what a comma starts in a JSON list or object. */
static bool drop_or_repeat(mutant *m)
{
    size_t start = find_any(m, ",\n");
    size_t end = start + 1;
    const char *stops = is_among(m, start, ",") ? ",]}\n" : "\n";
    for (int depth = 0; end < m->length && (depth > 0 || !is_among(m, end, stops)); end++)
        depth += is_among(m, end, "[{") - is_among(m, end, "]}");
    if (start == m->length || below(m, 2))
        return replace(m, start, end, "");
    char copy[512];
    snprintf(copy, sizeof copy, "%.*s", (int)(end - start), m->text + start);
    return replace(m, start, start, copy);
}

static bool mutate(mutant *m)
{
    char number[16];
    size_t brace = find_any(m, "{");
    switch (below(m, 10)) {
    case 0:
    case 1:
        return replace_number(m, ANY_OF(m, NUMBERS));
    case 2:
        snprintf(number, sizeof number, "%g",
                 between(&m->random, -40, 300) / (below(m, 2) ? 1.0 : 4.0));
        return replace_number(m, number);
    case 3:
        return brace < m->length && replace_number(m, ANY_OF(m, QUANTITIES));
    case 4:
        return replace(m, brace + 1, brace + 1, ANY_OF(m, MEMBERS));
    case 5:
        return drop_or_repeat(m);
    default:
        return false;
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    mutant m = {(char *)data, size, capacity, {seed}};
    return size > 0 && mutate(&m) ? m.length : LLVMFuzzerMutate(data, size, capacity);
}
