#include "flags/flags.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int whole_flag(const arguments *args, flag which, uint64_t least, uint64_t most, uint64_t *value)
{
    const char *text = args->values[which];
    if (!text)
        return EXIT_DONE;
    char *end = NULL;
    double number = strtod(text, &end);
    if (*end || number != floor(number) || !(number >= (double)least && number <= (double)most))
        return usage_error("--%s must be a whole number from %s to %s, not \"%s\"",
                           FLAGS[which].name, whole((int64_t)least).text, whole((int64_t)most).text,
                           text);
    *value = (uint64_t)number;
    return EXIT_DONE;
}

static int check_mount_flags(const arguments *args, const tnt_spec *spec)
{
    const char *vary = args->values[FLAG_VARY];
    bool has_mount = args->values[FLAG_SITE] || (vary && strstr(vary, "mount")) ||
                     tnt_spec_get_info(spec)->is_machine;
    if (!has_mount && (args->values[FLAG_BLOCKS] || args->values[FLAG_WITHOUT]))
        return usage_error("--blocks and --without choose a mount's blocks, so they need "
                           "--site, or mount in --vary");
    if (args->values[FLAG_SITE] && args->values[FLAG_FROM])
        return usage_error("--site and --from both place the projectile; give one");
    return EXIT_DONE;
}

int apply_settings(const arguments *args, tnt_spec *spec)
{
    CHECK(check_mount_flags(args, spec));
    tnt_message error;
    for (flag f = 0; f < FLAG_COUNT; f++)
        if (FLAGS[f].is_setting && args->values[f])
            CHECK(report_error(tnt_spec_set(spec, FLAGS[f].name, args->values[f], &error), &error,
                               formatted("--%s", FLAGS[f].name).text));
    return EXIT_DONE;
}

int apply_turning(const arguments *args, tnt_spec *spec, tnt_scene *scene)
{
    tnt_message error;
    for (flag f = FLAG_MIRROR; f <= FLAG_TURN; f++) {
        if (!args->values[f])
            continue;
        tnt_status status = spec ? tnt_spec_set(spec, FLAGS[f].name, args->values[f], &error)
                                 : tnt_scene_set(scene, FLAGS[f].name, args->values[f], &error);
        CHECK(report_error(status, &error, formatted("--%s", FLAGS[f].name).text));
    }
    return EXIT_DONE;
}

int load_options(const arguments *args, tnt_options *options)
{
    *options = (tnt_options)TNT_OPTIONS_DEFAULT;
    uint64_t top = options->top;
    CHECK(whole_flag(args, FLAG_TOP, 1, TNT_MAX_TOP, &top));
    options->top = (size_t)top;
    options->sensitivity = args->values[FLAG_SENSITIVITY] != NULL;
    return whole_flag(args, FLAG_WORK_LIMIT, 1, UINT64_C(1000000000000000000),
                      &options->work_limit);
}

int load_thread_count(const arguments *args, size_t *count)
{
    long cores = count_cores();
    uint64_t threads = cores < 1 ? 1 : cores > MAX_THREADS ? MAX_THREADS : (uint64_t)cores;
    CHECK(whole_flag(args, FLAG_THREADS, 1, MAX_THREADS, &threads));
    *count = (size_t)threads;
    return EXIT_DONE;
}

int check_one_flight_time(const arguments *args)
{
    for (flag f = FLAG_TICKS; f <= FLAG_DELAY; f++)
        if (args->values[f] && strstr(args->values[f], ".."))
            return usage_error("this command fires one shot, so --%s takes one value; table "
                               "takes a range",
                               FLAGS[f].name);
    return EXIT_DONE;
}
