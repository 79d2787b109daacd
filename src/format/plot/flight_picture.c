/* A flight, from the side and from above. */
#include "format/plot/pictures.h"
#include "shot/cannon.h"

enum { MOST_TICK_MARKS = 20, REMEMBERED_BLOCKS = 4093 };

static vec3 end_of(const trail *t)
{
    return t->places[t->count - 1];
}

static void include_flight(chart *ch, const flight_view *view)
{
    for (size_t i = 0; i < view->flown.count; i++)
        tnt_chart_include(ch, view->flown.places[i]);
    for (size_t i = 0; i < view->formulas.count; i++)
        tnt_chart_include(ch, view->formulas.places[i]);
    for (size_t k = 0; view->shot && k < view->shot->charge_count; k++)
        if (view->shot->charges[k]->count > 0)
            tnt_chart_include(ch, vec3_load(view->shot->charges[k]->position));
    tnt_chart_include_target(ch, view->spec, end_of(&view->flown));
    tnt_chart_include_heights(ch, view->spec);
}

static double pixels_between(point a, point b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y);
}

/* Ticks that fall on the same pixel are left out, so that a long flight makes a small file. */
static void draw_trail(const chart *ch, style s, const trail *t, const char *english)
{
    if (t->count == 0)
        return;
    point last = {-INFINITY, 0};
    tnt_svg(ch->canvas, "<polyline class='%s' points='", tnt_style_class(s));
    for (size_t i = 0; i < t->count; i++) {
        point at = tnt_chart_pixel(ch, t->places[i]);
        if (pixels_between(at, last) < 1.5 && i + 1 < t->count)
            continue;
        tnt_svg(ch->canvas, "%f,%f ", at.x, at.y);
        last = at;
    }
    tnt_svg(ch->canvas, "'/>\n");
    tnt_add_key(ch->canvas, s, PHRASE(ch->canvas, english, NULL));
}

static void draw_tick_marks(const chart *ch, const trail *t)
{
    size_t stride = 10;
    while (t->count > stride * MOST_TICK_MARKS)
        stride *= 10;
    if (t->count + t->first_tick <= stride + 1)
        return;
    for (size_t i = stride - t->first_tick % stride; i + 1 < t->count; i += stride)
        tnt_draw_mark(ch->canvas, STYLE_TICK, tnt_chart_pixel(ch, t->places[i]));
    tnt_add_key(ch->canvas, STYLE_TICK,
                PHRASE(ch->canvas, WORDS("every {0} ticks"), BRIEF(stride)));
}

/* From the side, only the blocks in the shot's own plane. */
static bool is_in_view(const chart *ch, const block *b, vec3 middle)
{
    double aside = vec3_cross(vec3_sub(middle, ch->origin), ch->heading).y;
    return b->collision.count > 0 && (ch->is_map || fabs(aside) < 1) &&
           tnt_chart_shows(ch, tnt_chart_pixel(ch, middle));
}

static void draw_blocks(const chart *ch, const block_set *blocks)
{
    /* Many blocks may fall on one pixel, and one of them is enough. */
    uint32_t drawn[REMEMBERED_BLOCKS] = {0};
    bool any = false;
    vec3 half = ch->is_map ? vec3_of(0.5, 0, 0.5) : vec3_scale(ch->heading, 0.5);
    tnt_chart_clip(ch);
    block_scan scan = tnt_blocks_near(blocks, &blocks->cells);
    for (const block *b = tnt_blocks_next(&scan); b; b = tnt_blocks_next(&scan)) {
        vec3 middle = vec3_add(scan.cell, vec3_of(0.5, 0.5, 0.5));
        /* From above, the terrain would cover the map. */
        if (!is_in_view(ch, b, middle) || (ch->is_map && b->is_terrain))
            continue;
        vec3 low = vec3_sub(middle, half);
        vec3 high = vec3_add(middle, half);
        low.y = INFINITY;
        high.y = -INFINITY;
        for (size_t j = 0; j < b->collision.count; j++) {
            low.y = lesser(low.y, scan.cell.y + b->collision.boxes[j].lo.y);
            high.y = greater(high.y, scan.cell.y + b->collision.boxes[j].hi.y);
        }
        point at = tnt_chart_pixel(ch, middle);
        uint32_t key = (uint32_t)at.y << 16 | (uint32_t)at.x;
        if (drawn[key % REMEMBERED_BLOCKS] != key)
            tnt_draw_box(ch->canvas, STYLE_BLOCK, tnt_chart_pixel(ch, low),
                         tnt_chart_pixel(ch, high));
        drawn[key % REMEMBERED_BLOCKS] = key;
        any = true;
    }
    tnt_chart_unclip(ch);
    if (any)
        tnt_add_key(ch->canvas, STYLE_BLOCK, PHRASE(ch->canvas, WORDS("blocks"), NULL));
}

static void draw_charges(const chart *ch, const tnt_shot *shot)
{
    if (!shot || shot->total_charges == 0)
        return;
    for (size_t k = 0; k < shot->charge_count; k++)
        if (shot->charges[k]->count > 0)
            tnt_draw_mark(ch->canvas, STYLE_CHARGES,
                          tnt_chart_pixel(ch, vec3_load(shot->charges[k]->position)));
    tnt_add_key(ch->canvas, STYLE_CHARGES, PHRASE(ch->canvas, WORDS("charges"), NULL));
}

static void draw_flight(chart *ch, const flight_view *view)
{
    vec3 end = end_of(&view->flown);
    include_flight(ch, view);
    tnt_chart_draw_axes(ch, 4);
    tnt_chart_heights(ch, view->spec);
    if (view->spec && has_blocks(&view->spec->blocks))
        draw_blocks(ch, &view->spec->blocks);
    tnt_chart_target(ch, view->spec, end);
    draw_trail(ch, STYLE_PATH, &view->flown,
               view->is_replay ? WORDS("replayed path") : WORDS("path by the formulas"));
    draw_trail(ch, STYLE_FORMULAS, &view->formulas, WORDS("by the formulas"));
    draw_tick_marks(ch, &view->flown);
    draw_charges(ch, view->shot);
    tnt_chart_mark(ch, STYLE_START, view->flown.places[0], WORDS("start"));
    tnt_chart_mark(ch, STYLE_LANDING, end, WORDS("landing"));
}

/* Towards the landing; for a shot straight up, towards the target; failing that, east. */
static vec3 heading_of(const flight_view *view)
{
    vec3 start = view->flown.places[0];
    vec3 goal = end_of(&view->flown);
    if (level_distance(start, goal) < 1e-6 && view->spec && view->spec->info.has_target) {
        box3 target = target_box(&view->spec->info.target);
        goal = box_nearest(&target, start);
    }
    goal.y = start.y;
    return level_distance(start, goal) < 1e-6 ? vec3_of(1, 0, 0) : vec3_unit(vec3_sub(goal, start));
}

void tnt_picture_side(canvas *c, const flight_view *view)
{
    const tnt_shot *shot = view->shot;
    tnt_add_heading(c, WORDS("The flight from the side"));
    if (shot)
        tnt_add_paragraph(c, STYLE_TEXT,
                          PHRASE(c, WORDS("Charges: {0}, T = {1}, range {2}, apex y = {3}"),
                                 BRIEF(shot->total_charges), BRIEF(shot->ticks),
                                 BRIEF(round(shot->range * 1000) / 1000), BRIEF(shot->apex)));
    chart ch = chart_beside(c, view->flown.places[0], heading_of(view));
    draw_flight(&ch, view);
}

void tnt_picture_above(canvas *c, const flight_view *view)
{
    vec3 end = end_of(&view->flown);
    double miss = view->shot ? view->shot->miss : NAN;
    tnt_add_heading(c, WORDS("The flight from above"));
    tnt_add_paragraph(c, STYLE_TEXT,
                      PHRASE(c,
                             isnan(miss) ? WORDS("Lands at {0}, {1}, {2}")
                                         : WORDS("Lands at {0}, {1}, {2}, with a miss of {3}"),
                             ROUNDED(end.x), ROUNDED(end.y), ROUNDED(end.z),
                             ROUNDED(isnan(miss) ? 0 : miss)));
    chart ch = chart_above(c);
    draw_flight(&ch, view);
}
