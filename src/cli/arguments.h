/* The command line. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include <tntsolve/tntsolve.h>

/* The flags that override a spec come first, in the order in which they apply. */
typedef enum {
    FLAG_GAME,
    FLAG_DIMENSION,
    FLAG_ENCODING,
    FLAG_FROM,
    FLAG_SITE,
    FLAG_BLOCKS,
    FLAG_WITHOUT,
    FLAG_TARGET,
    FLAG_CENTRE,
    FLAG_VARY,
    FLAG_TICKS,
    FLAG_DELAY,
    FLAG_MAX_CHARGES,
    FLAG_TOLERANCE,
    FLAG_MINIMIZE,
    FLAG_FLOOR,
    FLAG_CEILING,
    FLAG_GROUND,
    FLAG_LOOSE,
    SPEC_FLAG_COUNT,
    FLAG_TOP = SPEC_FLAG_COUNT,
    FLAG_WORK_LIMIT,
    FLAG_SAVE,
    FLAG_PLOT,
    FLAG_THREADS,
    FLAG_CANNON,
    FLAG_SHOT,
    FLAG_VELOCITY,
    FLAG_HEIGHT,
    FLAG_SENSITIVITY,
    FLAG_CSV,
    FLAG_AS,
    FLAG_SHOTS,
    FLAG_SEED,
    FLAG_OUTPUT,
    FLAG_JSON,
    FLAG_HELP,
    FLAG_COUNT
} flag;

#define FLAG_BIT(name) (UINT64_C(1) << (unsigned)(name))
#define KIT_FLAGS (FLAG_BIT(FLAG_BLOCKS) | FLAG_BIT(FLAG_WITHOUT))
#define MOUNT_FLAGS (KIT_FLAGS | FLAG_BIT(FLAG_SITE))
#define SPEC_FLAGS ((FLAG_BIT(FLAG_LOOSE) - 1) & ~MOUNT_FLAGS)
#define AIMING_FLAGS                                                                               \
    (FLAG_BIT(FLAG_TARGET) | FLAG_BIT(FLAG_CENTRE) | FLAG_BIT(FLAG_TOLERANCE) |                    \
     FLAG_BIT(FLAG_MINIMIZE))
/* Those that mean something when nothing is searched. */
#define DESIGN_FLAGS                                                                               \
    (SPEC_FLAGS & ~(FLAG_BIT(FLAG_VARY) | FLAG_BIT(FLAG_MINIMIZE) | FLAG_BIT(FLAG_MAX_CHARGES)))

typedef struct {
    const char *name;
    const char *value; /* What --help calls its value; NULL if it takes none. */
    const char *help;
} flag_description;

extern const flag_description FLAGS[FLAG_COUNT];

enum { MAX_FILES = 2 };

typedef struct {
    const char *values[FLAG_COUNT]; /* NULL if absent; "" for a flag without a value. */
    size_t file_count;
    const char *files[MAX_FILES];
} arguments;

typedef struct {
    const char *name;
    const char *files; /* As the usage line shows them. */
    size_t least_files, most_files;
    uint64_t flags;
    const char *summary;
    const char *examples;
    int (*run)(const arguments *args);
} command;

/* These return an exit code, having said what is wrong if it is not 0. */
int parse_arguments(const command *cmd, char *const *words, arguments *args);

/* Leaves `*value` as it was if the flag is absent. */
int whole_flag(const arguments *args, flag which, uint64_t least, uint64_t most, uint64_t *value);

#endif
