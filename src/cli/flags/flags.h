/* The command line. flags.def lists the flags. */
#ifndef CLI_FLAGS_H
#define CLI_FLAGS_H

#include "terminal/terminal.h"

typedef enum {
#define FLAG(id, ...) FLAG_##id,
#define SETTING FLAG
#include "flags/flags.def"
#undef FLAG
#undef SETTING
    FLAG_COUNT
} flag;

/* Flags that commands take together. */
enum {
    SHOT_FLAGS = 1, /* The game, and where and when the projectile flies. */
    TARGET_FLAGS = 2,
    CHOICE_FLAGS = 4, /* Which designs a search may choose, and prefers. */
    MOUNT_FLAGS = 8,
    ANSWER_FLAGS = 16, /* Those of a search for one answer. */
    DESIGN_FLAGS = SHOT_FLAGS | TARGET_FLAGS,
    SPEC_FLAGS = DESIGN_FLAGS | CHOICE_FLAGS,
};

typedef struct {
    const char *name;
    const char *value; /* What --help calls its value; NULL if it takes none. */
    const char *help;
    const char *alias; /* Another spelling, with its dashes; or NULL. */
    unsigned group;
    bool is_setting;
} flag_description;

extern const flag_description FLAGS[FLAG_COUNT];

enum { MAX_FILES = 2 };

typedef struct {
    const char *values[FLAG_COUNT]; /* NULL if absent; "" for a flag without a value. */
    size_t file_count;
    const char *files[MAX_FILES]; /* The first is NULL for a list that comes alone. */
} arguments;

/* What a command needs of its spec, which flags must give if no file does. */
typedef enum { ANY_SPEC, PLACED_STACK, WHOLE_DESIGN } spec_need;

typedef struct {
    const char *name;
    const char *files; /* As the usage line shows them. */
    size_t least_files, most_files;
    spec_need needs;
    bool takes_list;        /* As its second file, which may come alone. */
    bool takes_config_name; /* In place of a file. */
    unsigned groups;
    const flag *flags, *except; /* Beyond its groups, and left out of them: a FLAG_LIST, or NULL. */
    const char *summary;
    const char *examples;
    int (*run)(const arguments *args);
} command;

#define FLAG_LIST(...) ((const flag[]){__VA_ARGS__, FLAG_COUNT})

bool takes_flag(const command *cmd, flag which);

/* These return an exit code, having said what is wrong if it is not 0. */
int parse_arguments(const command *cmd, char *const *words, arguments *args);

/* Leaves `*value` as it was if the flag is absent. */
int whole_flag(const arguments *args, flag which, uint64_t least, uint64_t most, uint64_t *value);

int apply_settings(const arguments *args, tnt_spec *spec);

/* --mirror and --turn, on the spec or else on the scene. */
int apply_turning(const arguments *args, tnt_spec *spec, tnt_scene *scene);

/* The options that --top, --work-limit and --sensitivity ask for. */
int load_options(const arguments *args, tnt_options *options);

enum { MAX_THREADS = 256 };

/* What --threads asks for, or else one for each core. */
int load_thread_count(const arguments *args, size_t *count);

/* Given a range, a command that searches nothing would fire the value that the design had before.
 */
int check_one_shot(const arguments *args);

#endif
