/* What the page's worker calls, and what it is sent back. Each function that returns false has sent
 * an "error". Texts that a user may have dropped in come with their length, since they may hold
 * NUL. */
#ifndef PAGE_H
#define PAGE_H

#include <tntsolve/tntsolve.h>

/* Emscripten exports what is marked as used. */
#define FOR_WORKER __attribute__((used))

/* The worker supplies these four; see imports.js. */
void host_send(const char *part, const char *bytes, size_t length);
const char *host_translate(const char *english, void *context);
/* Returns whether the page was told, which it is a few times a second. */
bool host_progress(double fraction);
/* Writes UTF-8. Returns its length, or -1 if a character is bad or unfinished, or does not fit. */
ptrdiff_t host_decode(const char *encoding, const char *bytes, size_t length, char *to,
                      size_t room);

/* Sends a file's bytes back as UTF-8. */
FOR_WORKER bool page_decode(const char *bytes, size_t length);

/* Takes the default spec. */
FOR_WORKER bool page_start_afresh(void);
/* A spec, a schematic, another calculator's config or a log. The rest are as for `import`, and may
 * be empty or 0. */
FOR_WORKER bool page_load(const char *bytes, size_t length, const char *game, const char *from,
                          const char *cannon, const char *at, const char *press,
                          const char *velocity, size_t shot, bool has_ticks);
FOR_WORKER bool page_set(const char *setting, const char *value);
FOR_WORKER bool page_set_terrain(const char *bytes, size_t length, const char *at);
FOR_WORKER bool page_check_design(void);
FOR_WORKER bool page_solve(double work_limit);

/* These only ask, and send no error. */
FOR_WORKER bool page_has_target(void);
FOR_WORKER bool page_is_proven(void);
FOR_WORKER bool page_fit_was_cut_short(void);

/* Sends what a machine does as it stands. */
FOR_WORKER bool page_fire_as_built(int width);

/* Sends the last result, and the solution of that rank as a design and in pictures. */
FOR_WORKER bool page_present(size_t rank, int width, bool wants_replay, int spread_shots);
FOR_WORKER bool page_draw_reach(int width);

FOR_WORKER bool page_solve_list(const char *text, size_t length, bool centre, double work_limit,
                                int width);
/* With `is_area`, the target stands in for the list. `effort` is the share of the default
 * evaluations to spend. */
FOR_WORKER bool page_optimize(const char *text, size_t length, bool is_area, bool centre,
                              double effort, double work_limit, int width);
/* An `effort` under 1 stops the fit at that share of the default work limit. */
FOR_WORKER bool page_calibrate(const char *text, size_t length, bool centre, double effort);
FOR_WORKER bool page_export(const char *design, size_t length, const char *kind);

/* The rest is for the bridge's own files. */

typedef struct {
    tnt_spec *spec;
    tnt_solver *solver;
    const tnt_result *result;
} page_problem;

extern page_problem problem;

typedef struct {
    const char *text;
    size_t length, position;
} text_source;

ptrdiff_t read_text(char *buffer, size_t size, void *source);

/* Frees the text. */
void send_text(const char *part, char *text);
/* As the "design", or else why it would not read back, as "unsaved". `shot` may be NULL. */
void send_design(const tnt_spec *spec, const tnt_shot *shot);
/* The blocks and their shapes, if it has any. */
void send_scene(const char *part, tnt_spec *design);
/* What the library knows of a shot that its JSON leaves out. */
void send_outline(const tnt_shot *shot, const tnt_spec_info *info);
/* Takes the rows that the writer holds. */
void send_rows(const char *part, tnt_row_writer *writer);
bool send_map(const tnt_hit_map *map, int width);
void send_messages(const char *part, const tnt_message *messages, size_t count);
bool succeeded(tnt_status status, const tnt_message *error);
tnt_plot_options plot_options(int width, unsigned pictures);

#endif
