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
    if (args->values[FLAG_SITE] && args->values[FLAG_OFFSET])
        return usage_error("--site builds a mount, which decides the offset; leave out --offset");
    if (args->values[FLAG_SITE] && args->values[FLAG_FROM])
        return usage_error("--site and --from both place the projectile; give one");
    return EXIT_DONE;
}

static bool gives_range(const arguments *args, flag f)
{
    const char *value = args->values[f];
    bool is_quantity =
        f == FLAG_COUNT_OF_CHARGES || f == FLAG_OFFSET || f == FLAG_TICKS || f == FLAG_DELAY;
    return is_quantity && value &&
           (strstr(value, "..") || (f == FLAG_OFFSET && strpbrk(value, "*nN") /* any, null */));
}

/* --vary frees the cannon as built, and what follows it limits the search. One T is such a limit,
 * unless flags describe the whole cannon. */
static bool is_as_built(const arguments *args, flag f)
{
    bool is_all_flags = !args->files[0] && args->values[FLAG_OFFSET];
    if (f == FLAG_TICKS || f == FLAG_DELAY)
        return is_all_flags && !gives_range(args, f);
    if (f == FLAG_COUNT_OF_CHARGES || f == FLAG_OFFSET || f == FLAG_REPEATERS)
        return !gives_range(args, f);
    return f < FLAG_VARY;
}

static int apply_some(const arguments *args, bool as_built, tnt_spec *spec)
{
    tnt_message error;
    for (flag f = 0; f < FLAG_COUNT; f++)
        if (FLAGS[f].is_setting && args->values[f] && is_as_built(args, f) == as_built)
            CHECK(report_error(tnt_spec_set(spec, FLAGS[f].name, args->values[f], &error), &error,
                               formatted("--%s", FLAGS[f].name).text));
    return EXIT_DONE;
}

int apply_settings(const arguments *args, tnt_spec *spec)
{
    CHECK(check_mount_flags(args, spec));
    CHECK(apply_some(args, true, spec));
    return apply_some(args, false, spec);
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

int check_one_shot(const arguments *args)
{
    for (flag f = 0; f < FLAG_COUNT; f++)
        if (gives_range(args, f))
            return usage_error("this command fires one shot, so --%s takes one value; table "
                               "takes a range",
                               FLAGS[f].name);
    return EXIT_DONE;
}
