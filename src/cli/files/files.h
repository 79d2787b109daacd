/* Files in and out. Each function that returns an int returns an exit code. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "flags/flags.h"

/* paths.c. Refuses a command that would write over what it reads, or write one file twice. */
int check_paths(const arguments *args);
int check_plot_path(const arguments *args); /* Its part for --plot, which must be given. */

/* input.c */

typedef struct {
    const char *path;
    FILE *file;
    int failure;      /* The errno of a failed read. */
    bool may_be_spec; /* It is a list that came alone, and has not been read yet. */
    bool is_spec;
} input;

/* "-" is standard input. */
int open_input(input *in, const char *path);

/* A tnt_read_callback, whose context is an input. */
ptrdiff_t read_input(char *buffer, size_t size, void *context);

/* Reports a failed read, or else the reader's `status`. */
int close_input(input *in, tnt_status status, const tnt_message *error);

/* Runs `job` on the first file, or else the default spec, with the flags applied. The file may be a
 * schematic; what was assumed of it is reported after the job. */
int with_spec(const arguments *args, int (*job)(const arguments *args, tnt_spec *spec));

/* Likewise, but a scene goes to `scene_job`. */
int with_spec_or_scene(const arguments *args, int (*job)(const arguments *args, tnt_spec *spec),
                       int (*scene_job)(const arguments *args, tnt_scene *scene));

/* lone_list.c: a list that comes without a spec. */

/* Opens the second file. */
int open_list(input *in, const arguments *args);

/* A pipe cannot be looked at beforehand, so each read passes through here. Returns `count`, or -1
 * if the first has brought a spec. */
ptrdiff_t screen_for_spec(input *in, const char *bytes, ptrdiff_t count);
int spec_is_no_list(const char *path);

bool lone_list_is_spec(const arguments *args);

/* Refuses one that is. */
int check_lone_list(const arguments *args);

/* terrain.c */

/* The settings, and then the terrain. */
int apply_spec_flags(const arguments *args, tnt_spec *spec);

/* Gives --terrain to the spec or, if that is NULL, to the scene. */
int apply_terrain(const arguments *args, tnt_spec *spec, tnt_scene *scene);

/* configs.c: the ready configs, which are the files of configs/, built into the command. */

/* The text of the config called NAME or configs/NAME.json, or NULL. */
const char *ready_config(const char *name);

/* The name that `path` is probably a slip for, or NULL. */
const char *nearest_ready_config(const char *path);

/* A paragraph of --help. */
void show_ready_configs(void);

/* output.c. A file is written under another name and renamed when it is whole, so a failure or an
 * interruption leaves the old one as it was. */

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

/* Puts the file in place if `keep` and the writing's `code` is EXIT_DONE, and otherwise discards
 * it. Returns the first failure. */
int close_output(output *out, int code, bool keep);

/* Opens, writes and closes. After an interrupt, it spares the old output. */
int save_bytes(const char *path, const char *bytes, size_t length);

/* Takes text from the library, where NULL means that memory ran out, and frees it. */
int save_text(const char *path, char *text);

/* Refuses a spec that would not read back. `shot` may be NULL. */
int save_spec(const char *path, const tnt_spec *spec, const tnt_shot *shot);

/* plots.c. Each does nothing without --plot. Call them after the answer is out, so that a failure
 * cannot lose it. */

int plot_shot(const arguments *args, const tnt_spec *spec, const tnt_shot *shot);
int plot_reach(const arguments *args, const tnt_spec *spec);
int plot_hit_map(const arguments *args, const tnt_hit_map *map);

/* `spec` is NULL for a scene. */
int plot_flight(const arguments *args, const tnt_spec *spec, const tnt_flight *flight);

#endif
