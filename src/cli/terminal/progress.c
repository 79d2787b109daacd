#include "terminal/terminal.h"

#include <time.h>

#define BAR_WIDTH 20

static double now(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

progress_line progress_start(void)
{
    bool on_terminal = is_terminal(STANDARD_ERROR);
    return (progress_line){on_terminal, false, now(), on_terminal ? 0.1 : 1};
}

double progress_seconds(const progress_line *line)
{
    return now() - line->started;
}

bool progress_is_due(const progress_line *line)
{
    return progress_seconds(line) >= line->next_time;
}

void progress_show(progress_line *line, double share, const char *text)
{
    line->next_time = progress_seconds(line) + (line->on_terminal ? 0.1 : 10);
    char bar[BAR_WIDTH + 16] = "";
    share = share > 1 ? 1 : share;
    if (share >= 0)
        snprintf(bar, sizeof bar, "[%-*.*s] %3d%% ", BAR_WIDTH, (int)(share * BAR_WIDTH),
                 "####################", (int)(share * 100));
    fprintf(stderr, line->on_terminal ? "\r%s%s\033[K" : "%s%s\n", bar, text);
    line->is_drawn = line->on_terminal;
}

void progress_clear(progress_line *line)
{
    if (line->is_drawn)
        fputs("\r\033[K", stderr);
    line->is_drawn = false;
}
