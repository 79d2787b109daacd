/* Preloaded into a program, makes one of its calls fail as a full memory or disk would.
 *
 *   FAULT_KIND    "memory" for allocations; "file" for creating, writing, closing and renaming
 *   FAULT_FIRST   the first call of that kind to fail, from 1; 0 fails none and lists them all
 *   FAULT_LAST    the last to fail
 *   FAULT_REPORT  a file for lines of "call PLACE", "failed OWNER" and "leaked OWNER"
 *
 * Calls with one PLACE came through the same lines of the program itself. An OWNER is the caller's
 * binary. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define CALLER __builtin_return_address(0)
#define NEXT(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

typedef enum { NOTHING, MEMORY, FILES } fault_kind;
enum { MOST_BLOCKS = 1 << 16, DEEPEST = 48, LARGEST_PROGRAM = 1 << 26 };

static fault_kind kind;
static long first, last;
static atomic_long calls;
static int report;
static void (*next_free)(void *); /* Looked up once, since dlsym itself frees. */
static _Thread_local bool is_busy;

static pthread_mutex_t blocks_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    void *address, *caller;
} blocks[MOST_BLOCKS];
static size_t block_count;

static void note(const char *event, const char *detail)
{
    char line[512];
    int length = snprintf(line, sizeof line, "%s %.400s\n", event, detail);
    NEXT(write)(report, line, (size_t)length);
}

static const char *owner_of(void *code)
{
    Dl_info found;
    return dladdr(code, &found) ? basename(found.dli_fname) : "unknown";
}

static void note_place(void)
{
    void *frames[DEEPEST];
    uint64_t hash = 0;
    for (int i = backtrace(frames, DEEPEST); i-- > 0;) {
        long long from_entry = (long long)((uintptr_t)frames[i] - getauxval(AT_ENTRY));
        if (llabs(from_entry) < LARGEST_PROGRAM)
            hash = hash * 1000003 + (uint64_t)from_entry;
    }
    char place[24];
    snprintf(place, sizeof place, "%llx", (unsigned long long)hash);
    note("call", place);
}

static bool fails(fault_kind of_call, void *caller)
{
    if (of_call != kind || is_busy)
        return false;
    long number = ++calls;
    is_busy = true;
    if (first == 0)
        note_place();
    else if (number == first)
        note("failed", owner_of(caller));
    is_busy = false;
    if (number < first || number > last)
        return false;
    errno = kind == MEMORY ? ENOMEM : ENOSPC;
    return true;
}

static void *remember(void *address, void *caller)
{
    if (!address || kind == NOTHING || is_busy)
        return address;
    pthread_mutex_lock(&blocks_lock);
    if (block_count == MOST_BLOCKS)
        abort();
    blocks[block_count].address = address;
    blocks[block_count++].caller = caller;
    pthread_mutex_unlock(&blocks_lock);
    return address;
}

static void forget(uintptr_t address)
{
    if (!address || kind == NOTHING)
        return;
    pthread_mutex_lock(&blocks_lock);
    for (size_t i = block_count; i-- > 0;) {
        if ((uintptr_t)blocks[i].address == address) {
            blocks[i] = blocks[--block_count];
            break;
        }
    }
    pthread_mutex_unlock(&blocks_lock);
}

__attribute__((constructor)) static void start(void)
{
    const char *path = getenv("FAULT_REPORT");
    const char *name = getenv("FAULT_KIND");
    const char *from = getenv("FAULT_FIRST");
    const char *to = getenv("FAULT_LAST");
    if (!path || !name || !from || !to)
        abort();
    next_free = NEXT(free);
    report = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    first = strtol(from, NULL, 10);
    last = strtol(to, NULL, 10);
    kind = strcmp(name, "memory") == 0 ? MEMORY : FILES;
}

__attribute__((destructor)) static void finish(void)
{
    kind = NOTHING;
    for (size_t i = 0; i < block_count; i++)
        note("leaked", owner_of(blocks[i].caller));
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved. */

static void *allocate(size_t size, void *caller)
{
    return fails(MEMORY, caller) ? NULL : remember(NEXT(malloc)(size), caller);
}

void *malloc(size_t size)
{
    return allocate(size, CALLER);
}

void *calloc(size_t count, size_t size)
{
    return fails(MEMORY, CALLER) ? NULL : remember(NEXT(calloc)(count, size), CALLER);
}

void *realloc(void *old, size_t size)
{
    if (fails(MEMORY, CALLER))
        return NULL;
    forget((uintptr_t)old);
    return remember(NEXT(realloc)(old, size), CALLER);
}

/* The copy belongs to the caller, not to the C library. */
char *strdup(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = allocate(size, CALLER);
    return copy ? memcpy(copy, text, size) : NULL;
}

void free(void *address)
{
    forget((uintptr_t)address);
    if (next_free)
        next_free(address);
}

int mkstemp(char *pattern)
{
    return fails(FILES, CALLER) ? -1 : NEXT(mkstemp64)(pattern);
}

/* Every write is a short one, so that a failure can come in the middle of a text. */
ssize_t write(int descriptor, const void *bytes, size_t length)
{
    size_t part = kind == FILES && length > 64 ? length - 64 : length;
    return fails(FILES, CALLER) ? -1 : NEXT(write)(descriptor, bytes, part);
}

int fsync(int descriptor)
{
    return fails(FILES, CALLER) ? -1 : NEXT(fsync)(descriptor);
}

int close(int descriptor)
{
    int result = NEXT(close)(descriptor);
    return fails(FILES, CALLER) ? -1 : result;
}

int rename(const char *from, const char *to)
{
    return fails(FILES, CALLER) ? -1 : NEXT(rename)(from, to);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
