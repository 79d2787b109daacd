/* The options of pictures, which the command never sets. */
#include "judge.h"

#include <string.h>

static const char DESIGN[] =
    "{\"charges\": [{\"count\": 8, \"offset\": [2, 1, 0]}], \"ticks\": 40}";

static tnt_status plot(const tnt_plot_options *options, char **svg, tnt_message *error)
{
    tnt_spec *spec = NULL;
    tnt_flight *flight = NULL;
    assert_int_equal(tnt_spec_parse(DESIGN, strlen(DESIGN), &spec, NULL), TNT_OK);
    assert_int_equal(tnt_simulate(spec, &flight, NULL), TNT_OK);
    tnt_status status = tnt_plot_flight(spec, flight, options, svg, error);
    tnt_flight_free(flight);
    tnt_spec_free(spec);
    return status;
}

static const char *translate(const char *english, void *context)
{
    return strncmp(english, "Charges: {0}, T = {1}", 21) == 0 ? context : NULL;
}

TEST(a_translation_is_filled_in_and_stays_text)
{
    tnt_plot_options options = TNT_PLOT_OPTIONS_DEFAULT;
    options.translate = translate;
    options.translate_context = "{1} gt <装薬> {0}";
    char *svg = NULL;
    assert_int_equal(plot(&options, &svg, NULL), TNT_OK);
    assert_non_null(strstr(svg, ">40 gt &lt;装薬&gt; 8<"));
    assert_non_null(strstr(svg, ">The flight from above<"));
    tnt_text_free(svg);
}

TEST(only_the_pictures_asked_for_are_drawn)
{
    tnt_plot_options options = TNT_PLOT_OPTIONS_DEFAULT;
    options.pictures = TNT_PICTURE_ABOVE | TNT_PICTURE_MOUNT;
    options.width = 320;
    char *svg = NULL;
    assert_int_equal(plot(&options, &svg, NULL), TNT_OK);
    assert_non_null(strstr(svg, "<title>The flight from above</title>"));
    assert_non_null(strstr(svg, "viewBox='0 0 320 "));
    tnt_text_free(svg);

    options.pictures = TNT_PICTURE_MOUNT | TNT_PICTURE_SPREAD;
    assert_int_equal(plot(&options, &svg, NULL), TNT_OK);
    assert_null(svg);
}

TEST(a_width_past_the_limits_is_an_error)
{
    tnt_plot_options options = TNT_PLOT_OPTIONS_DEFAULT;
    options.width = 279;
    char *svg = NULL;
    tnt_message error;
    assert_int_equal(plot(&options, &svg, &error), TNT_ERR_INPUT);
    assert_string_equal(error.path, "width");
    assert_null(svg);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_translation_is_filled_in_and_stays_text),
        cmocka_unit_test(only_the_pictures_asked_for_are_drawn),
        cmocka_unit_test(a_width_past_the_limits_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
