/* A line on standard error that shows a long job is alive. Quick jobs show nothing. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>

typedef struct {
    bool on_terminal; /* There the line is redrawn; elsewhere a new one comes now and then. */
    bool is_drawn;
    double started;
    double next_time;
} progress_line;

progress_line progress_start(void);
double progress_seconds(const progress_line *line);
bool progress_is_due(const progress_line *line);

/* `share` is from 0 to 1, or negative if unknown. */
void progress_show(progress_line *line, double share, const char *text);
void progress_clear(progress_line *line);

#endif
