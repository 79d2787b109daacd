/* A pair of axes on a canvas, looking at the world from above or from a side. */
#ifndef TNT_CHART_H
#define TNT_CHART_H

#include "format/plot/canvas.h"
#include "spec/spec.h"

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

chart tnt_chart_above(canvas *c);
chart tnt_chart_beside(canvas *c, vec3 origin, vec3 heading);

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
void tnt_chart_mark(const chart *ch, style s, vec3 place, const char *key);
void tnt_chart_target(const chart *ch, const tnt_spec *spec, vec3 near);
void tnt_chart_heights(const chart *ch, const tnt_spec *spec);

#endif
