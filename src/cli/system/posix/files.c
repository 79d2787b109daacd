#include "system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static file_facts facts_of(const struct stat *about)
{
    return (file_facts){.exists = true,
                        .is_regular = S_ISREG(about->st_mode),
                        .is_folder = S_ISDIR(about->st_mode),
                        .size = about->st_size,
                        .device = (uint64_t)about->st_dev,
                        .number = about->st_ino,
                        .permissions = about->st_mode & 0777};
}

file_facts facts_of_path(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 ? facts_of(&about) : (file_facts){0};
}

file_facts facts_of_descriptor(int descriptor)
{
    struct stat about;
    return fstat(descriptor, &about) == 0 ? facts_of(&about) : (file_facts){0};
}

FILE *open_to_read(const char *path)
{
    return fopen(path, "rb");
}

ptrdiff_t read_within(int descriptor, char *buffer, size_t size, int milliseconds)
{
    struct pollfd waiting = {.fd = descriptor, .events = POLLIN};
    if (poll(&waiting, 1, milliseconds) > 0)
        return read(descriptor, buffer, size);
    errno = EAGAIN;
    return -1;
}

int open_to_write(const char *path)
{
    return open(path, O_WRONLY);
}

char *resolve_writable(const char *path)
{
    return access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

int create_draft(char *path, const file_facts *old)
{
    int descriptor = mkstemp(path);
    if (descriptor < 0)
        return -1;
    /* A closed standard error must not end the process with the draft left behind. */
    signal(SIGPIPE, SIG_IGN);
    /* Some file systems have no modes, which is no reason to fail. */
    fchmod(descriptor, old->exists ? (mode_t)old->permissions : new_file_mode());
    return descriptor;
}

ptrdiff_t write_some(int descriptor, const char *bytes, size_t length)
{
    return write(descriptor, bytes, length);
}

void start_flush(int descriptor)
{
#ifdef POSIX_FADV_DONTNEED
    posix_fadvise(descriptor, 0, 0, POSIX_FADV_DONTNEED);
#else
    (void)descriptor;
#endif
}

bool finish_flush(int descriptor)
{
    return fsync(descriptor) == 0;
}

bool close_descriptor(int descriptor)
{
    return close(descriptor) == 0;
}

bool replace_file(const char *draft, const char *path)
{
    return rename(draft, path) == 0;
}

void remove_file(const char *path)
{
    unlink(path);
}
