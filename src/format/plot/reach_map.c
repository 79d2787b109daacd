/* tnt_plot_reach: the firing table as a map, shaded by the fewest charges that get there. */
#include "format/plot/drawing/drawing.h"
#include "solve/solve.h"

#include <stdlib.h>

enum { MOST_ROWS = 300000 };
#define TILE 4.0 /* Pixels. */

typedef struct {
    vec3 place;
    double charges;
} landing;

typedef struct {
    const tnt_spec *spec;
    bool is_sample;
    bool is_narrowed; /* To fewer charges than the spec allows. */
    size_t count;
    landing *landings;
    span charges;
    vec3 farthest;
} landing_list;

static landing_list no_landings(const tnt_spec *spec)
{
    return (landing_list){
        .spec = spec, .charges = {INFINITY, -INFINITY}, .farthest = spec_start(spec)};
}

static tnt_status gather(landing_list *all, tnt_message *error)
{
    tnt_table *table = NULL;
    TRY(tnt_table_sample(all->spec, MOST_ROWS, &table, error));
    all->is_sample = tnt_table_is_sample(table);
    all->landings = malloc(MOST_ROWS * sizeof *all->landings);
    double longest = 0;
    for (const tnt_table_row *row;
         all->landings && all->count < MOST_ROWS && (row = tnt_table_next(table));) {
        all->landings[all->count++] =
            (landing){vec3_load(row->landing), (double)row->total_charges};
        all->charges = span_including(all->charges, (double)row->total_charges);
        if (row->range > longest) {
            longest = row->range;
            all->farthest = vec3_load(row->landing);
        }
    }
    tnt_table_free(table);
    return all->landings ? TNT_OK : OUT_OF_MEMORY(error);
}

/* Enough for a few times the way to the target, and for twice the cannon's present load. */
static double charges_that_matter(const landing_list *all)
{
    const tnt_spec *spec = all->spec;
    vec3 start = spec_start(spec);
    double loaded = 0;
    for (size_t k = 0; k < spec->stack_count; k++)
        if (quantity_is_set(&spec->stacks[k].count))
            loaded += quantity_value(&spec->stacks[k].count);
    box3 target = target_box(&spec->info.target);
    double way = spec->info.has_target ? level_distance(box_nearest(&target, start), start) : 0;
    double longest = level_distance(all->farthest, start);
    double needed = longest > 0 ? all->charges.hi * way / longest : 0;
    return ceil(greater(2 * loaded, 3 * needed));
}

/* A count that is all but unlimited would shrink the target and the cannon to one dot. `narrowed`
 * has to outlive the list. */
static tnt_status gather_what_matters(landing_list *all, tnt_spec *narrowed, tnt_message *error)
{
    TRY(gather(all, error));
    double most = charges_that_matter(all);
    if (most <= all->charges.lo || 4 * most > all->charges.hi)
        return TNT_OK;
    *narrowed = *all->spec;
    narrowed->max_charges = most;
    free(all->landings);
    *all = no_landings(narrowed);
    all->is_narrowed = true;
    return gather(all, error);
}

static bool fires_along_one_line(const landing_list *all)
{
    vec3 start = spec_start(all->spec);
    vec3 way = vec3_sub(all->farthest, start);
    double slack = 0.002 * square(level_distance(all->farthest, start));
    for (size_t i = 0; i < all->count; i++)
        if (fabs(vec3_cross(vec3_sub(all->landings[i].place, start), way).y) > slack)
            return false;
    return true;
}

static double charges_per_shade(const landing_list *all)
{
    return ceil((all->charges.hi - all->charges.lo + 1) / SHADES);
}

static void add_shade_keys(canvas *c, const landing_list *all)
{
    for (unsigned shade = 0; all->count > 0 && shade < SHADES; shade++) {
        double least = all->charges.lo + shade * charges_per_shade(all);
        double most = lesser(least + charges_per_shade(all) - 1, all->charges.hi);
        if (least <= most)
            tnt_add_key(c, STYLE_SHADE + shade,
                        PHRASE(c, least == most ? WORDS("{0} TNT") : WORDS("{0}–{1} TNT"),
                               BRIEF(least), BRIEF(most)));
    }
    tnt_add_space(c, 0);
}

/* A tile holds SHADES minus its shade, so that 0 is empty and the greatest wins. */
static void draw_tiles(const chart *ch, const uint8_t *tiles, size_t columns, size_t rows)
{
    for (unsigned shade = 0; shade < SHADES; shade++) {
        tnt_svg(ch->canvas, "<path class='%s' d='", tnt_style_class(STYLE_SHADE + shade));
        for (size_t row = 0; row < rows; row++) {
            const uint8_t *line = tiles + row * columns;
            for (size_t first = 0, end = 0; first < columns; first = end) {
                while (end < columns && line[end] == line[first])
                    end++;
                double width = TILE * (double)(end - first);
                if (line[first] == SHADES - shade)
                    tnt_svg(ch->canvas, "M%f %fh%fv%fh%fz", ch->frame.x.lo + TILE * (double)first,
                            ch->frame.y.lo + TILE * (double)row, width, TILE, -width);
            }
        }
        tnt_svg(ch->canvas, "'/>\n");
    }
}

static void shade_landings(const chart *ch, const landing_list *all)
{
    size_t columns = (size_t)((ch->frame.x.hi - ch->frame.x.lo) / TILE) + 1;
    size_t rows = (size_t)((ch->frame.y.hi - ch->frame.y.lo) / TILE) + 1;
    uint8_t *tiles = calloc(columns, rows);
    if (!tiles) {
        ch->canvas->body.failed = true;
        return;
    }
    for (const landing *l = all->landings; l < all->landings + all->count; l++) {
        point at = tnt_chart_pixel(ch, l->place);
        uint8_t *tile = &tiles[(size_t)((at.y - ch->frame.y.lo) / TILE) * columns +
                               (size_t)((at.x - ch->frame.x.lo) / TILE)];
        double shade = floor((l->charges - all->charges.lo) / charges_per_shade(all));
        *tile = (uint8_t)greater(*tile, SHADES - shade);
    }
    draw_tiles(ch, tiles, columns, rows);
    free(tiles);
}

static void draw_map(chart ch, const landing_list *all, const char *english)
{
    canvas *c = ch.canvas;
    vec3 start = spec_start(all->spec);
    tnt_add_heading(c, english);
    tnt_add_paragraph(c, STYLE_TEXT,
                      PHRASE(c,
                             all->count == 0 ? WORDS("No shot keeps to the limits")
                             : all->is_sample
                                 ? WORDS("Shaded by the fewest charges, in a sample of {0} shots")
                                 : WORDS("Shaded by the fewest charges, over every shot ({0})"),
                             BRIEF(all->count)));
    if (all->is_narrowed)
        tnt_add_paragraph(c, STYLE_NOTE,
                          PHRASE(c, WORDS("Only up to {0} TNT are shown; more carry further"),
                                 BRIEF(all->spec->max_charges)));
    tnt_chart_include(&ch, start);
    for (size_t i = 0; i < all->count; i++)
        tnt_chart_include(&ch, all->landings[i].place);
    tnt_chart_include_target(&ch, all->spec, start);
    tnt_chart_include_heights(&ch, all->spec);
    tnt_chart_draw_axes(&ch, 4);
    shade_landings(&ch, all);
    add_shade_keys(c, all);
    tnt_chart_heights(&ch, all->spec);
    tnt_chart_target(&ch, all->spec, start);
    tnt_chart_mark(&ch, STYLE_START, start, WORDS("cannon"));
}

tnt_status tnt_plot_reach(const tnt_spec *spec, const tnt_plot_options *options, char **svg,
                          tnt_message *error)
{
    *svg = NULL;
    canvas c;
    TRY(tnt_canvas_begin(&c, options, error));
    tnt_spec narrowed;
    landing_list all = no_landings(spec);
    tnt_status status = gather_what_matters(&all, &narrowed, error);
    if (status == TNT_OK) {
        if (canvas_wants(&c, TNT_PICTURE_ABOVE) && !fires_along_one_line(&all))
            draw_map(chart_above(&c), &all, WORDS("Reach from above, at any height"));
        if (canvas_wants(&c, TNT_PICTURE_SIDE))
            draw_map(chart_beside(&c, spec_start(spec), VEC3_ZERO), &all,
                     WORDS("Reach by range and height"));
        status = tnt_canvas_finish(&c, svg, error);
    }
    free(all.landings);
    return status;
}
