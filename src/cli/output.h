/* Files out. A file is written under another name and renamed when it is whole, so a failure or an
 * interruption leaves the old one as it was. Each function returns an exit code. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <tntsolve/tntsolve.h>

typedef struct {
    const char *path;
    int descriptor;
    bool is_terminal;
    bool replaces_file;
    size_t unflushed;
    char *final_path; /* With links followed; NULL for a device, a pipe or standard output. */
    char *draft_path;
} output;

/* NULL and "-" are standard output. For a file, interrupts are deferred from here on. */
int open_output(output *out, const char *path);
int write_output(output *out, const char *bytes, size_t length);

/* For output that is incomplete: if it would replace a file, it keeps its draft name instead. */
void spare_old_output(output *out);

/* Puts the file in place if `keep`, and otherwise discards it. */
int close_output(output *out, bool keep);

/* Opens, writes and closes. */
int save_bytes(const char *path, const char *bytes, size_t length);

/* These take text from the library, where NULL means that memory ran out, and free it. */
int save_text(const char *path, char *text);
int print_text(char *text);

/* Refuses a spec that would not read back. `shot` may be NULL. */
int save_spec(const char *path, const tnt_spec *spec, const tnt_shot *shot);

#endif
