/* Where shots with random kicks land, from above. */
#include "format/plot/pictures.h"

void tnt_picture_spread(canvas *c, const tnt_spec *spec, const tnt_spread *spread)
{
    vec3 mean = vec3_load(spread->mean);
    bool has_target = !isnan(spread->hit_chance);
    tnt_add_heading(c, WORDS("The spread of shots"));
    tnt_add_paragraph(
        c, STYLE_TEXT,
        PHRASE(c, has_target ? WORDS("Shots: {0}, chance of a hit {1}%") : WORDS("Shots: {0}"),
               BRIEF(spread->shots),
               ROUNDED(has_target ? round(1000 * spread->hit_chance) / 10 : 0)));

    chart ch = chart_above(c);
    tnt_chart_include_around(&ch, mean, spread->radius_95);
    for (size_t i = 0; i < spread->sample_count; i++)
        tnt_chart_include(&ch, vec3_load(spread->sample[i]));
    tnt_chart_include_target(&ch, spec, mean);
    tnt_chart_draw_axes(&ch, 0.1);

    tnt_chart_target(&ch, spec, mean);
    for (size_t i = 0; i < spread->sample_count; i++)
        tnt_draw_mark(c, STYLE_SHOT, tnt_chart_pixel(&ch, vec3_load(spread->sample[i])));
    tnt_add_key(c, STYLE_SHOT,
                PHRASE(c,
                       (int64_t)spread->sample_count < spread->shots
                           ? WORDS("landings of the first {0} shots")
                           : WORDS("landing"),
                       BRIEF(spread->sample_count)));
    tnt_chart_region(&ch, STYLE_RADIUS, &(box3){mean, mean}, mean, spread->radius_95);
    tnt_chart_mark(&ch, STYLE_MEAN, mean, WORDS("mean landing"));
    tnt_add_key(c, STYLE_RADIUS,
                PHRASE(c, WORDS("95% land within {0}"), ROUNDED(spread->radius_95)));
}
