/* Charts: projecting the world, fitting the axes, and what several pictures show on them. */
#include "format/plot/drawing/drawing.h"

#include "shot/cannon.h"

#define PADDING 16.0 /* Pixels between the frame and what it holds, so that markers fit. */
#define LABEL_GAP 6.0

static double size_of(span s)
{
    return s.hi - s.lo;
}

static span grown(span s, double by)
{
    return (span){s.lo - by, s.hi + by};
}

static span at_least(span s, double size)
{
    return grown(s, greater(size - size_of(s), 0) / 2);
}

static bool looks_all_round(const chart *ch)
{
    return !ch->is_map && vec3_equal(ch->heading, VEC3_ZERO);
}

static point project(const chart *ch, vec3 place)
{
    if (ch->is_map)
        return (point){place.x, place.z};
    return (point){looks_all_round(ch) ? level_distance(place, ch->origin)
                                       : vec3_dot(vec3_sub(place, ch->origin), ch->heading),
                   place.y};
}

/* From the side, a box shows as its cut along the heading, through its point nearest to `near`. */
static extent project_box(const chart *ch, const box3 *box, vec3 near)
{
    if (ch->is_map)
        return (extent){{box->lo.x, box->hi.x}, {box->lo.z, box->hi.z}};
    span heights = {box->lo.y, box->hi.y};
    if (looks_all_round(ch)) {
        box3 around = box_moved(box, vec3_scale(ch->origin, -1));
        return (extent){{project(ch, box_nearest(box, ch->origin)).x,
                         level_distance(box_farthest(&around), VEC3_ZERO)},
                        heights};
    }
    vec3 through = box_nearest(box, near);
    span cut = {-INFINITY, INFINITY};
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        double way = ch->heading.axis[axis];
        if (fabs(way) < 1e-6)
            continue;
        double a = (box->lo.axis[axis] - through.axis[axis]) / way;
        double b = (box->hi.axis[axis] - through.axis[axis]) / way;
        cut = (span){greater(cut.lo, lesser(a, b)), lesser(cut.hi, greater(a, b))};
    }
    double along = project(ch, through).x;
    return (extent){{along + cut.lo, along + cut.hi}, heights};
}

void tnt_chart_include_around(chart *ch, vec3 place, double radius)
{
    point p = project(ch, place);
    ch->shown.x = span_including(span_including(ch->shown.x, p.x - radius), p.x + radius);
    ch->shown.y = span_including(span_including(ch->shown.y, p.y - radius), p.y + radius);
}

void tnt_chart_include(chart *ch, vec3 place)
{
    tnt_chart_include_around(ch, place, 0);
}

/* Something far off would squeeze the rest into a corner. */
static void include_if_near(span *shown, double value)
{
    if (outside(value, shown->lo, shown->hi) <= greater(size_of(*shown), 8))
        *shown = span_including(*shown, value);
}

void tnt_chart_include_target(chart *ch, const tnt_spec *spec, vec3 near)
{
    if (!spec || !spec->info.has_target)
        return;
    box3 box = target_box(&spec->info.target);
    extent whole = project_box(ch, &box, near);
    double tolerance = spec->info.tolerance;
    tnt_chart_include(ch, box_nearest(&box, near));
    include_if_near(&ch->shown.x, whole.x.lo - tolerance);
    include_if_near(&ch->shown.x, whole.x.hi + tolerance);
    include_if_near(&ch->shown.y, whole.y.lo - tolerance);
    include_if_near(&ch->shown.y, whole.y.hi + tolerance);
}

void tnt_chart_include_heights(chart *ch, const tnt_spec *spec)
{
    if (!spec || ch->is_map)
        return;
    include_if_near(&ch->shown.y, spec->ground);
    include_if_near(&ch->shown.y, spec->floor);
    include_if_near(&ch->shown.y, spec->ceiling);
}

static point pixel_of(const chart *ch, point p)
{
    double across = (p.x - ch->shown.x.lo) / size_of(ch->shown.x);
    double up = (p.y - ch->shown.y.lo) / size_of(ch->shown.y);
    return (point){ch->frame.x.lo + across * size_of(ch->frame.x),
                   ch->frame.y.lo + (ch->is_map ? up : 1 - up) * size_of(ch->frame.y)};
}

point tnt_chart_pixel(const chart *ch, vec3 place)
{
    return pixel_of(ch, project(ch, place));
}

bool tnt_chart_shows(const chart *ch, point pixel)
{
    return outside(pixel.x, ch->frame.x.lo, ch->frame.x.hi) == 0 &&
           outside(pixel.y, ch->frame.y.lo, ch->frame.y.hi) == 0;
}

/* The least of 1, 2 and 5 times a power of ten that is at least `least`. */
static double round_step(double least)
{
    double power = 0.001;
    while (5 * power < least)
        power *= 10;
    return power * (power >= least ? 1 : 2 * power >= least ? 2 : 5);
}

static double widest_label(span s, double step)
{
    double widest = 0;
    for (int i = 0; i < 2; i++) {
        widest = greater(widest, tnt_text_width(ROUNDED((ceil(s.lo / step) + i) * step)));
        widest = greater(widest, tnt_text_width(ROUNDED((floor(s.hi / step) - i) * step)));
    }
    return widest;
}

static span padded(span s, double pixels)
{
    return grown(s, size_of(s) * PADDING / (pixels - 2 * PADDING));
}

/* Fits the axes to a frame that starts at `left`, and returns the step between upright ticks. */
static double fit_frame(chart *ch, extent data, double left)
{
    const canvas *c = ch->canvas;
    double width = c->width - MARGIN - left;
    double natural = (width - 2 * PADDING) * size_of(data.y) / size_of(data.x) + 2 * PADDING;
    double height = round(ch->is_map ? clamp(natural, 150, clamp(0.55 * width, 260, 460))
                                     : clamp(0.38 * width, 190, 340));
    ch->frame = (extent){{left, left + width}, {c->bottom, c->bottom + height}};
    ch->shown = (extent){padded(data.x, width), padded(data.y, height)};
    if (ch->is_map) {
        double scale = greater(size_of(ch->shown.x) / width, size_of(ch->shown.y) / height);
        ch->shown =
            (extent){at_least(ch->shown.x, scale * width), at_least(ch->shown.y, scale * height)};
    }
    return round_step(size_of(ch->shown.y) * clamp(height / 7, 26, 42) / height);
}

static void draw_ticks(const chart *ch, bool is_upright, double step)
{
    canvas *c = ch->canvas;
    const extent *f = &ch->frame;
    span values = is_upright ? ch->shown.y : ch->shown.x;
    tnt_svg(c, "<g class='%s'>\n", is_upright ? "y-axis" : "x-axis");
    for (int64_t i = (int64_t)ceil(values.lo / step); (double)i * step <= values.hi; i++) {
        double value = (double)i * step;
        number_text label = tnt_number_rounded(value, 3);
        point at = pixel_of(ch, (point){value, value});
        if (is_upright) {
            tnt_draw_line(c, STYLE_GRID, (point){f->x.lo, at.y}, (point){f->x.hi, at.y});
            tnt_draw_text(c, STYLE_NOTE, (point){f->x.lo - LABEL_GAP, at.y}, "end", label.text);
        } else {
            double x = lesser(at.x, c->width - 2 - tnt_text_width(label.text) / 2);
            tnt_draw_line(c, STYLE_GRID, (point){at.x, f->y.lo}, (point){at.x, f->y.hi});
            if (at.x - x < LABEL_GAP)
                tnt_draw_text(c, STYLE_NOTE, (point){x, f->y.hi + 12}, "middle", label.text);
        }
    }
    tnt_svg(c, "</g>\n");
}

void tnt_chart_draw_axes(chart *ch, double least_span)
{
    canvas *c = ch->canvas;
    tnt_add_space(c, 8);
    tnt_add_paragraph(
        c, STYLE_NOTE,
        PHRASE(c, ch->is_map ? WORDS("z (blocks), north is up") : WORDS("height y (blocks)"),
               NULL));
    tnt_add_space(c, 5);

    /* Far from the origin, a double cannot tell close ticks apart. */
    double farthest =
        greater(greater(-ch->shown.x.lo, ch->shown.x.hi), greater(-ch->shown.y.lo, ch->shown.y.hi));
    least_span = greater(least_span, farthest * 1e-10);
    extent data = {at_least(ch->shown.x, least_span), at_least(ch->shown.y, least_span)};
    double y_step = fit_frame(ch, data, 3 * MARGIN);
    double labels = greater(widest_label(ch->shown.y, y_step), 24);
    y_step = fit_frame(ch, data, round(MARGIN + labels + LABEL_GAP));
    double per_pixel = size_of(ch->shown.x) / size_of(ch->frame.x);
    double x_step = round_step(per_pixel * 42);
    while (x_step < per_pixel * (widest_label(ch->shown.x, x_step) + 12))
        x_step = round_step(1.5 * x_step);

    draw_ticks(ch, false, x_step);
    draw_ticks(ch, true, y_step);
    const extent *f = &ch->frame;
    tnt_draw_box(c, STYLE_FRAME, (point){f->x.lo, f->y.lo}, (point){f->x.hi, f->y.hi});
    tnt_draw_text(c, STYLE_NOTE, (point){f->x.hi, f->y.hi + 29}, "end",
                  PHRASE(c,
                         ch->is_map            ? WORDS("x (blocks)")
                         : looks_all_round(ch) ? WORDS("range (blocks)")
                                               : WORDS("distance along the shot (blocks)"),
                         NULL));
    tnt_add_space(c, size_of(f->y) + 40);
}

void tnt_chart_clip(const chart *ch)
{
    const extent *f = &ch->frame;
    tnt_svg(ch->canvas, "<svg x='%f' y='%f' width='%f' height='%f' viewBox='%f %f %f %f'>\n",
            f->x.lo, f->y.lo, size_of(f->x), size_of(f->y), f->x.lo, f->y.lo, size_of(f->x),
            size_of(f->y));
}

void tnt_chart_unclip(const chart *ch)
{
    tnt_svg(ch->canvas, "</svg>\n");
}

/* Endless sides end just out of sight. */
static span cut_to(span s, span shown, double radius)
{
    span room = grown(shown, radius + size_of(shown) / 10);
    return grown((span){clamp(s.lo, room.lo, room.hi), clamp(s.hi, room.lo, room.hi)}, radius);
}

static void draw_extent(const chart *ch, style s, extent e, double radius)
{
    const double thinnest = 0.2; /* A rect with no width has no outline either. */
    e = (extent){cut_to(e.x, ch->shown.x, radius), cut_to(e.y, ch->shown.y, radius)};
    point a = pixel_of(ch, (point){e.x.lo, e.y.lo});
    point b = pixel_of(ch, (point){e.x.hi, e.y.hi});
    tnt_chart_clip(ch);
    tnt_svg(ch->canvas, "<rect class='%s' x='%f' y='%f' width='%f' height='%f' rx='%f' ry='%f'/>\n",
            tnt_style_class(s), a.x, lesser(a.y, b.y), greater(b.x - a.x, thinnest),
            greater(fabs(b.y - a.y), thinnest),
            radius * size_of(ch->frame.x) / size_of(ch->shown.x),
            radius * size_of(ch->frame.y) / size_of(ch->shown.y));
    tnt_chart_unclip(ch);
}

void tnt_chart_region(const chart *ch, style s, const box3 *box, vec3 near, double radius)
{
    draw_extent(ch, s, project_box(ch, box, near), radius);
}

void tnt_chart_mark(const chart *ch, style s, vec3 place, const char *english)
{
    tnt_draw_mark(ch->canvas, s, tnt_chart_pixel(ch, place));
    tnt_add_key(ch->canvas, s, PHRASE(ch->canvas, english, NULL));
}

void tnt_chart_target(const chart *ch, const tnt_spec *spec, vec3 near)
{
    if (!spec || !spec->info.has_target)
        return;
    canvas *c = ch->canvas;
    box3 box = target_box(&spec->info.target);
    extent seen = project_box(ch, &box, near);
    if (isinf(size_of(seen.x)) && isinf(size_of(seen.y)))
        return;
    draw_extent(ch, STYLE_TOLERANCE, seen, spec->info.tolerance);
    if (size_of(seen.x) < 1e-3 * size_of(ch->shown.x) &&
        size_of(seen.y) < 1e-3 * size_of(ch->shown.y)) {
        tnt_chart_mark(ch, STYLE_TARGET, box_nearest(&box, near), WORDS("target"));
    } else {
        draw_extent(ch, STYLE_TARGET_BOX, seen, 0);
        tnt_add_key(c, STYLE_TARGET_BOX, PHRASE(c, WORDS("target"), NULL));
    }
    tnt_add_key(c, STYLE_TOLERANCE, PHRASE(c, WORDS("tolerance {0}"), BRIEF(spec->info.tolerance)));
}

static void draw_height(const chart *ch, style s, double y, const char *english)
{
    if (outside(y, ch->shown.y.lo, ch->shown.y.hi) > 0)
        return;
    double at = pixel_of(ch, (point){0, y}).y;
    if (s == STYLE_GROUND)
        draw_extent(ch, s, (extent){{-INFINITY, INFINITY}, {-INFINITY, y}}, 0);
    else
        tnt_draw_line(ch->canvas, s, (point){ch->frame.x.lo, at}, (point){ch->frame.x.hi, at});
    tnt_add_key(ch->canvas, s, PHRASE(ch->canvas, english, ROUNDED(y)));
}

void tnt_chart_heights(const chart *ch, const tnt_spec *spec)
{
    if (!spec || ch->is_map)
        return;
    draw_height(ch, STYLE_GROUND, spec->ground, WORDS("ground, y = {0}"));
    draw_height(ch, STYLE_FLOOR, spec->floor, WORDS("floor, y = {0}"));
    draw_height(ch, STYLE_CEILING, spec->ceiling, WORDS("ceiling, y = {0}"));
}
