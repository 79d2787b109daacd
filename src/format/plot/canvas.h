/* An SVG that grows downwards: headings, wrapped text, shapes and legends. */
#ifndef TNT_CANVAS_H
#define TNT_CANVAS_H

#include "base/message.h"
#include "format/plot/styles.h"
#include "model/vec3.h"

#define MARGIN 16.0
#define LINE_HEIGHT 17.0

typedef struct {
    double x, y;
} point;

/* Returned by value, so that it can stand in an argument list. */
typedef struct {
    char text[sizeof((tnt_message *)0)->text];
} phrase;

typedef struct {
    tnt_plot_options options;
    double width;
    double bottom;   /* Of what is drawn so far. */
    double legend_x; /* Where the legend's last row ends; 0 if none is open. */
    text_buffer body, title;
} canvas;

/* On failure there is nothing to release. */
tnt_status tnt_canvas_begin(canvas *c, const tnt_plot_options *options, tnt_message *error);

/* Releases the canvas. `*svg` is NULL if it has no picture. */
tnt_status tnt_canvas_finish(canvas *c, char **svg, tnt_message *error);

static inline bool canvas_wants(const canvas *c, unsigned picture)
{
    return !c->options.pictures || (c->options.pictures & picture);
}

/* Translates a pattern and fills it in. The arguments are strings; pass NULL for none. */
#define PHRASE(c, english, ...)                                                                    \
    tnt_phrase(c, english, (const char *const[]){__VA_ARGS__, NULL}).text
phrase tnt_phrase(const canvas *c, const char *english, const char *const *arguments);

/* Adds markup. The format has only %f, for pixels, and %s, which is escaped. */
__attribute__((format(printf, 2, 3))) void tnt_svg(canvas *c, const char *format, ...);

/* In pixels, erring on the wide side, since the font is the viewer's. */
double tnt_text_width(const char *text);

/* `at.y` is the text's middle; `anchor` is "start", "middle" or "end". */
void tnt_draw_text(canvas *c, style s, point at, const char *anchor, const char *text);
void tnt_draw_mark(canvas *c, style s, point at);
void tnt_draw_line(canvas *c, style s, point from, point to);
void tnt_draw_box(canvas *c, style s, point corner, point opposite);

/* These wrap their text, and go below all else. */
void tnt_add_heading(canvas *c, const char *text);
void tnt_add_paragraph(canvas *c, style s, const char *text);
void tnt_add_key(canvas *c, style s, const char *text);
void tnt_add_lettered_key(canvas *c, const char *letter, const char *text);

/* Takes a band of the picture, and returns its top. */
double tnt_add_space(canvas *c, double height);

#endif
