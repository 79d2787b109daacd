/* The hits and misses of a target list, from above. */
#include "format/plot/drawing/drawing.h"
#include "shot/cannon.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_KEPT = 2048, MOST_NAMED = 30 };

/* Every `stride`th place, so that a long list is thinned evenly. */
typedef struct {
    uint64_t seen, stride;
    size_t count;
    vec3 places[MOST_KEPT];
} thinned_list;

typedef struct {
    vec3 place;
    char name[MAX_NAME_BYTES + 1];
} named_place;

struct tnt_hit_map {
    vec3 start;
    thinned_list hits, misses;
    named_place named[MOST_NAMED];
};

tnt_status tnt_hit_map_create(const tnt_spec *spec, tnt_hit_map **map, tnt_message *error)
{
    *map = calloc(1, sizeof **map);
    if (!*map)
        return OUT_OF_MEMORY(error);
    (*map)->start = spec_start(spec);
    (*map)->hits.stride = (*map)->misses.stride = 1;
    return TNT_OK;
}

void tnt_hit_map_free(tnt_hit_map *map)
{
    free(map);
}

static void keep(thinned_list *list, vec3 place)
{
    if (list->seen++ % list->stride != 0)
        return;
    if (list->count == MOST_KEPT) {
        list->count /= 2;
        list->stride *= 2;
        for (size_t i = 0; i < list->count; i++)
            list->places[i] = list->places[2 * i];
    }
    list->places[list->count++] = place;
}

static uint64_t target_count(const tnt_hit_map *map)
{
    return map->hits.seen + map->misses.seen;
}

void tnt_hit_map_add(tnt_hit_map *map, const char *name, const tnt_target *target, bool hit)
{
    box3 box = target_box(target);
    vec3 place = box_nearest(&box, map->start);
    if (target_count(map) < MOST_NAMED) {
        named_place *named = &map->named[target_count(map)];
        named->place = place;
        snprintf(named->name, sizeof named->name, "%s", name ? name : "");
    }
    keep(hit ? &map->hits : &map->misses, place);
}

static void draw_list(const chart *ch, style s, const thinned_list *list, const char *english)
{
    canvas *c = ch->canvas;
    for (size_t i = 0; i < list->count; i++)
        tnt_draw_mark(c, s, tnt_chart_pixel(ch, list->places[i]));
    phrase key = tnt_phrase(c, english, (const char *const[]){BRIEF(list->seen), NULL});
    tnt_add_key(c, s,
                list->stride == 1
                    ? key.text
                    : PHRASE(c, WORDS("{0} (1 in {1} is drawn)"), key.text, BRIEF(list->stride)));
}

/* A name is left out if it would leave the frame or cover an earlier one. */
static void draw_names(const chart *ch, const tnt_hit_map *map)
{
    const double gap = 8;
    extent taken[MOST_NAMED];
    size_t count = 0;
    for (const named_place *n = map->named; n < map->named + target_count(map); n++) {
        point at = tnt_chart_pixel(ch, n->place);
        double width = tnt_text_width(n->name);
        bool is_right = at.x + gap + width < ch->frame.x.hi;
        double left = is_right ? at.x + gap : at.x - gap - width;
        extent e = {{left, left + width}, {at.y - 7, at.y + 7}};
        bool fits = width > 0 && left > ch->frame.x.lo;
        for (const extent *t = taken; t < taken + count; t++)
            fits &= e.x.hi < t->x.lo || e.x.lo > t->x.hi || e.y.hi < t->y.lo || e.y.lo > t->y.hi;
        if (!fits)
            continue;
        taken[count++] = e;
        tnt_draw_text(ch->canvas, STYLE_TEXT, (point){is_right ? e.x.lo : e.x.hi, at.y},
                      is_right ? "start" : "end", n->name);
    }
}

static void draw_map(canvas *c, const tnt_hit_map *map)
{
    tnt_add_heading(c, WORDS("Hits and misses from above"));
    chart ch = chart_above(c);
    tnt_chart_include(&ch, map->start);
    for (size_t i = 0; i < map->hits.count; i++)
        tnt_chart_include(&ch, map->hits.places[i]);
    for (size_t i = 0; i < map->misses.count; i++)
        tnt_chart_include(&ch, map->misses.places[i]);
    tnt_chart_draw_axes(&ch, 4);
    draw_list(&ch, STYLE_HIT, &map->hits, WORDS("hits: {0}"));
    draw_list(&ch, STYLE_MISS, &map->misses, WORDS("misses: {0}"));
    tnt_chart_mark(&ch, STYLE_START, map->start, WORDS("cannon"));
    if (target_count(map) <= MOST_NAMED)
        draw_names(&ch, map);
}

tnt_status tnt_plot_hit_map(const tnt_hit_map *map, const tnt_plot_options *options, char **svg,
                            tnt_message *error)
{
    *svg = NULL;
    canvas c;
    TRY(tnt_canvas_begin(&c, options, error));
    if (canvas_wants(&c, TNT_PICTURE_ABOVE))
        draw_map(&c, map);
    return tnt_canvas_finish(&c, svg, error);
}
