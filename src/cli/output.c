#include "output.h"

#include "complain.h"
#include "language.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Returns false with errno set. */
static bool open_draft(output *out, const struct stat *old)
{
    static const char SUFFIX[] = ".XXXXXX";
    if (old && access(out->path, W_OK) != 0)
        return false;
    out->replaces_file = old != NULL;
    out->final_path = old ? realpath(out->path, NULL) : strdup(out->path);
    if (!out->final_path)
        return false;
    size_t size = strlen(out->final_path) + sizeof SUFFIX;
    out->draft_path = malloc(size);
    if (!out->draft_path)
        return false;
    snprintf(out->draft_path, size, "%s%s", out->final_path, SUFFIX);
    out->descriptor = mkstemp(out->draft_path);
    if (out->descriptor < 0)
        return false;
    /* A closed standard error must not end the process with the draft left behind. */
    signal(SIGPIPE, SIG_IGN);
    /* Some file systems have no modes, which is no reason to fail. */
    fchmod(out->descriptor, old ? old->st_mode & 0777 : new_file_mode());
    return true;
}

int open_output(output *out, const char *path)
{
    if (!path || strcmp(path, "-") == 0) {
        *out = (output){.path = tr("standard output"),
                        .descriptor = STDOUT_FILENO,
                        .is_terminal = isatty(STDOUT_FILENO)};
        return EXIT_DONE;
    }
    *out = (output){.path = path, .descriptor = -1};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        out->descriptor = open(path, O_WRONLY);
    else
        open_draft(out, exists ? &old : NULL);
    if (out->descriptor >= 0)
        return EXIT_DONE;
    int code = complain_about_file("write", path, errno);
    close_output(out, false);
    return code;
}

/* Starts the disk on what has been written, so that the final fsync has little left to wait for. */
static void flush_behind(output *out, size_t length)
{
    const size_t stride = 4 << 20;
    out->unflushed += length;
    if (!out->draft_path || out->unflushed < stride)
        return;
#ifdef POSIX_FADV_DONTNEED
    posix_fadvise(out->descriptor, lseek(out->descriptor, 0, SEEK_CUR) - (off_t)stride, 0,
                  POSIX_FADV_DONTNEED);
#endif
    out->unflushed = 0;
}

int write_output(output *out, const char *bytes, size_t length)
{
    flush_behind(out, length);
    while (length > 0) {
        ssize_t written = write(out->descriptor, bytes, length);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return complain_about_file("write", out->path, errno);
        bytes += written;
        length -= (size_t)written;
    }
    return EXIT_DONE;
}

void spare_old_output(output *out)
{
    if (!out->replaces_file)
        return;
    fprintf(stderr, tr("tntsolve: %s is unchanged; the rows so far are in %s\n"), out->path,
            out->draft_path);
    free(out->draft_path);
    out->draft_path = NULL;
}

int close_output(output *out, bool keep)
{
    bool is_draft = out->draft_path && out->descriptor >= 0;
    int failure = keep && is_draft && fsync(out->descriptor) != 0 ? errno : 0;
    if (out->descriptor >= 0 && out->descriptor != STDOUT_FILENO && close(out->descriptor) != 0)
        failure = errno;
    if (keep && is_draft && !failure && rename(out->draft_path, out->final_path) != 0)
        failure = errno;
    if (is_draft && (!keep || failure))
        unlink(out->draft_path);
    free(out->draft_path);
    free(out->final_path);
    *out = (output){.path = out->path, .descriptor = -1};
    return keep && failure ? complain_about_file("write", out->path, failure) : EXIT_DONE;
}

int save_bytes(const char *path, const char *bytes, size_t length)
{
    output out;
    CHECK(open_output(&out, path));
    int code = write_output(&out, bytes, length);
    int closing = close_output(&out, code == EXIT_DONE);
    return code == EXIT_DONE ? closing : code;
}

int save_text(const char *path, char *text)
{
    if (!text)
        return complain_out_of_memory();
    int code = save_bytes(path, text, strlen(text));
    tnt_text_free(text);
    return code;
}

int print_text(char *text)
{
    return save_text(NULL, text);
}
