#include "files/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Returns its descriptor, or -1 with errno set. */
static int open_draft(output *out, const file_facts *old)
{
    static const char SUFFIX[] = ".XXXXXX";
    out->replaces_file = old->exists;
    out->final_path = old->exists ? resolve_writable(out->path) : strdup(out->path);
    if (!out->final_path)
        return -1;
    size_t size = strlen(out->final_path) + sizeof SUFFIX;
    out->draft_path = malloc(size);
    if (!out->draft_path)
        return -1;
    snprintf(out->draft_path, size, "%s%s", out->final_path, SUFFIX);
    defer_interrupts();
    return create_draft(out->draft_path, old);
}

int open_output(output *out, const char *path)
{
    if (!path || strcmp(path, "-") == 0) {
        *out = (output){.path = tr("standard output"),
                        .descriptor = STANDARD_OUTPUT,
                        .is_terminal = is_terminal(STANDARD_OUTPUT)};
        return EXIT_DONE;
    }
    *out = (output){.path = path, .descriptor = -1};
    file_facts old = facts_of_path(path);
    out->descriptor = old.exists && !old.is_regular ? open_to_write(path) : open_draft(out, &old);
    return out->descriptor >= 0 ? EXIT_DONE : close_output(out, write_error(path, errno), false);
}

/* Starts the disk on what has been written, so that the final flush has little left to wait for. */
static void flush_behind(output *out, size_t length)
{
    const size_t stride = 4 << 20;
    out->unflushed += length;
    if (!out->draft_path || out->unflushed < stride)
        return;
    start_flush(out->descriptor);
    out->unflushed = 0;
}

int write_output(output *out, const char *bytes, size_t length)
{
    flush_behind(out, length);
    while (length > 0) {
        ptrdiff_t written = write_some(out->descriptor, bytes, length);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return write_error(out->path, errno);
        bytes += written;
        length -= (size_t)written;
    }
    return EXIT_DONE;
}

void spare_old_output(output *out)
{
    if (!out->replaces_file)
        return;
    fprintf(stderr, tr("tntsolve: %s is unchanged; what was found so far is in %s\n"),
            printable(out->path).text, printable(out->draft_path).text);
    free(out->draft_path);
    out->draft_path = NULL;
}

int close_output(output *out, int code, bool keep)
{
    keep = keep && code == EXIT_DONE;
    bool is_draft = out->draft_path && out->descriptor >= 0;
    int failure = keep && is_draft && !finish_flush(out->descriptor) ? errno : 0;
    if (out->descriptor >= 0 && out->descriptor != STANDARD_OUTPUT &&
        !close_descriptor(out->descriptor))
        failure = errno;
    if (keep && is_draft && !failure && !replace_file(out->draft_path, out->final_path))
        failure = errno;
    if (is_draft && (!keep || failure))
        remove_file(out->draft_path);
    free(out->draft_path);
    free(out->final_path);
    *out = (output){.path = out->path, .descriptor = -1};
    return keep && failure ? write_error(out->path, failure) : code;
}

int save_bytes(const char *path, const char *bytes, size_t length)
{
    output out;
    bool is_unfinished = is_interrupted();
    CHECK(open_output(&out, path));
    int code = write_output(&out, bytes, length);
    if (code == EXIT_DONE && is_unfinished)
        spare_old_output(&out);
    return close_output(&out, code, true);
}

int save_text(const char *path, char *text)
{
    if (!text)
        return memory_error();
    int code = save_bytes(path, text, strlen(text));
    tnt_text_free(text);
    return code;
}

int save_spec(const char *path, const tnt_spec *spec, const tnt_shot *shot)
{
    tnt_message error;
    char *text = tnt_spec_json(spec, shot);
    int code = text ? report_error(tnt_spec_check_saved(text, &error), &error, path) : EXIT_DONE;
    if (code == EXIT_DONE)
        return save_text(path, text);
    tnt_text_free(text);
    return code;
}
