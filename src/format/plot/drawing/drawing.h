/* What every picture is drawn with. The canvas is an SVG that grows downwards: headings, wrapped
 * text, shapes and legends. A chart is a pair of axes on it, which looks at the world from above or
 * from a side. */
#ifndef TNT_DRAWING_H
#define TNT_DRAWING_H

#include "format/plot/drawing/styles.h"
#include "spec/spec.h"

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
void tnt_add_heading(canvas *c, const char *english);
void tnt_add_paragraph(canvas *c, style s, const char *text);
void tnt_add_key(canvas *c, style s, const char *text);
void tnt_add_lettered_key(canvas *c, const char *letter, const char *text);

/* Takes a band of the picture, and returns its top. */
double tnt_add_space(canvas *c, double height);

typedef struct {
    span x, y;
} extent;

#define EMPTY_EXTENT ((extent){{INFINITY, -INFINITY}, {INFINITY, -INFINITY}})

typedef struct {
    canvas *canvas;
    bool is_map;  /* Seen from above: x and z at one scale, with north up. */
    vec3 origin;  /* Otherwise, distance is measured from here, */
    vec3 heading; /* along this level direction, or along any if it is zero. */
    extent shown; /* In blocks. */
    extent frame; /* In pixels. */
} chart;

static inline chart chart_above(canvas *c)
{
    return (chart){.canvas = c, .is_map = true, .shown = EMPTY_EXTENT};
}

static inline chart chart_beside(canvas *c, vec3 origin, vec3 heading)
{
    return (chart){.canvas = c, .origin = origin, .heading = heading, .shown = EMPTY_EXTENT};
}

/* Before the axes are drawn, these widen them. */
void tnt_chart_include(chart *ch, vec3 place);
void tnt_chart_include_around(chart *ch, vec3 place, double radius);
void tnt_chart_include_target(chart *ch, const tnt_spec *spec, vec3 near);
void tnt_chart_include_heights(chart *ch, const tnt_spec *spec);

/* Takes room on the canvas, and shows at least `least_span` blocks each way. */
void tnt_chart_draw_axes(chart *ch, double least_span);

point tnt_chart_pixel(const chart *ch, vec3 place);
bool tnt_chart_shows(const chart *ch, point pixel);

/* What is drawn between these is cut off at the frame. */
void tnt_chart_clip(const chart *ch);
void tnt_chart_unclip(const chart *ch);

/* A box, grown by `radius` blocks with round corners. */
void tnt_chart_region(const chart *ch, style s, const box3 *box, vec3 near, double radius);

/* These add their own keys. `near` picks the part of a wide target to show. */
void tnt_chart_mark(const chart *ch, style s, vec3 place, const char *english);
void tnt_chart_target(const chart *ch, const tnt_spec *spec, vec3 near);
void tnt_chart_heights(const chart *ch, const tnt_spec *spec);

#endif
