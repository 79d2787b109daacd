/* All that the command needs of POSIX or of Windows. Text and paths are UTF-8 on both. A function
 * that fails returns false, NULL or -1, and sets errno. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

/* The process. */

/* Readies the standard streams, and returns the arguments to use in place of main's. NULL if memory
 * ran out. */
char **start_process(char **argv);
long count_cores(void);
bool is_terminal(int descriptor);

/* `note` gets Ctrl-C and its like as a signal's number. A second one ends the process. */
void catch_interrupts(void (*note)(int number));

/* Ends the process as the interrupt that was noted would have. */
void end_by_interrupt(int number);

/* Files. */

typedef struct {
    bool exists;
    bool is_regular, is_folder;
    int64_t size;
    uint64_t device, number;
    unsigned permissions;
} file_facts;

/* Where `exists` is false, errno says why. */
file_facts facts_of_path(const char *path);
file_facts facts_of_descriptor(int descriptor);

static inline bool is_same_regular_file(file_facts a, file_facts b)
{
    return a.is_regular && b.is_regular && a.device == b.device && a.number == b.number;
}

FILE *open_to_read(const char *path);

/* Fails with EAGAIN when nothing has come in that time. */
ptrdiff_t read_within(int descriptor, char *buffer, size_t size, int milliseconds);

/* For what cannot be replaced, such as a pipe. */
int open_to_write(const char *path);

/* Where an existing file really is, provided that it may be written. The caller frees it. */
char *resolve_writable(const char *path);

/* Makes a new file to replace `old`, filling in the XXXXXX that `path` ends with. */
int create_draft(char *path, const file_facts *old);

ptrdiff_t write_some(int descriptor, const char *bytes, size_t length);

/* A hint to start the disk on what has been written, and to reuse the memory of what it has taken:
 * fresh memory for a long file costs more than writing it. */
void start_flush(int descriptor);
bool finish_flush(int descriptor);
bool close_descriptor(int descriptor);

/* In one step: `path` is at every moment the old file or the new. */
bool replace_file(const char *draft, const char *path);
void remove_file(const char *path);

/* The catalogue of the user's language. */

/* `program` is argv[0], and may be NULL. */
void open_catalogue(const char *program);
void close_catalogue(void);

/* Each gives the English where the catalogue has nothing. */
__attribute__((format_arg(1))) const char *tr(const char *english);
__attribute__((format_arg(1), format_arg(2))) const char *tr_count(const char *one,
                                                                   const char *many, int64_t count);

#endif
