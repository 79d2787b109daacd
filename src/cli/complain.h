/* Errors and warnings, on standard error, and the exit codes that go with them. */
#ifndef CLI_COMPLAIN_H
#define CLI_COMPLAIN_H

#include <tntsolve/tntsolve.h>

enum { EXIT_DONE = 0, EXIT_MISSED = 1, EXIT_BAD_INPUT = 2, EXIT_SYSTEM = 3 };

#define CHECK(call)                                                                                \
    do {                                                                                           \
        int checked = (call);                                                                      \
        if (checked != EXIT_DONE)                                                                  \
            return checked;                                                                        \
    } while (0)

/* From now on, write each error as one line of JSON, and speak English. */
void complain_in_json(void);

/* Each returns the exit code. `source` is a file or a flag, and may be NULL. `format` is
 * English, and is translated here. */
int complain(tnt_status status, const tnt_message *error, const char *source);
__attribute__((format(printf, 1, 2))) int complain_usage(const char *format, ...);
int complain_out_of_memory(void);

/* The error that the library gives for the same failure. */
tnt_status out_of_memory(tnt_message *error);

/* `action` is "read" or "write". */
int complain_about_file(const char *action, const char *path, int error_number);

/* For a missing file whose name is near that of a ready config. */
int complain_about_slip(const char *path, const char *config);

void warn_of(const tnt_message *warnings, size_t count);

/* Flushes standard output. Returns the errno of its first failure, or 0. */
int flush_printed(void);

#endif
