#include "model/releases.h"

#include "base/words.h"

#include <stdio.h>
#include <string.h>

/* Releases in a row that share a pack format. Before 1.13 nothing is exported that needs one. */
typedef struct {
    game_release first;
    int count;
    int pack_format;
    int data_versions[5];
} release_run;

static const release_run RUNS[] = {
    {RELEASE(1, 8, 0), 10, 0, {0}},
    {RELEASE(1, 9, 0), 5, 0, {0}},
    {RELEASE(1, 10, 0), 3, 0, {0}},
    {RELEASE(1, 11, 0), 3, 0, {0}},
    {RELEASE(1, 12, 0), 3, 0, {0}},
    {RELEASE(1, 13, 0), 3, 4, {1519, 1628, 1631}},
    {RELEASE(1, 14, 0), 5, 4, {1952, 1957, 1963, 1968, 1976}},
    {RELEASE(1, 15, 0), 3, 5, {2225, 2227, 2230}},
    {RELEASE(1, 16, 0), 2, 5, {2566, 2567}},
    {RELEASE(1, 16, 2), 4, 6, {2578, 2580, 2584, 2586}},
    {RELEASE(1, 17, 0), 2, 7, {2724, 2730}},
    {RELEASE(1, 18, 0), 2, 8, {2860, 2865}},
    {RELEASE(1, 18, 2), 1, 9, {2975}},
    {RELEASE(1, 19, 0), 4, 10, {3105, 3117, 3120, 3218}},
    {RELEASE(1, 19, 4), 1, 12, {3337}},
    {RELEASE(1, 20, 0), 2, 15, {3463, 3465}},
    {RELEASE(1, 20, 2), 1, 18, {3578}},
    {RELEASE(1, 20, 3), 2, 26, {3698, 3700}},
    {RELEASE(1, 20, 5), 2, 41, {3837, 3839}},
    {RELEASE(1, 21, 0), 2, 48, {3953, 3955}},
    {RELEASE(1, 21, 2), 2, 57, {4080, 4082}},
    {RELEASE(1, 21, 4), 1, 61, {4189}},
    {RELEASE(1, 21, 5), 1, 71, {4325}},
    {RELEASE(1, 21, 6), 1, 80, {4435}},
    {RELEASE(1, 21, 7), 2, 81, {4438, 4440}},
    {RELEASE(1, 21, 9), 2, 88, {4554, 4556}},
    {RELEASE(1, 21, 11), 1, 94, {4671}},
    {RELEASE(26, 1, 0), 3, 101, {4786, 4788, 4790}},
    {RELEASE(26, 2, 0), 1, 107, {4903}},
    {RELEASE(26, 3, 0), 1, 121, {5023}},
};
enum { RUN_COUNT = sizeof RUNS / sizeof *RUNS, MAX_PARTS = 4 };

static const release_run *run_of(game_release release)
{
    for (const release_run *run = RUNS; run < RUNS + RUN_COUNT; run++)
        if (release >= run->first && release < run->first + run->count)
            return run;
    return NULL;
}

int tnt_data_version(game_release release)
{
    const release_run *run = run_of(release);
    return run ? run->data_versions[release - run->first] : 0;
}

int tnt_pack_format(game_release release)
{
    const release_run *run = run_of(release);
    return run ? run->pack_format : 0;
}

game_release tnt_release_of_data(int data_version)
{
    game_release release = 0;
    for (const release_run *run = RUNS; run < RUNS + RUN_COUNT; run++)
        for (int i = 0; run->data_versions[0] > 0 && i < run->count; i++) {
            release = run->first + i;
            if (run->data_versions[i] >= data_version)
                return release;
        }
    return release;
}

/* Splits "1.20.1" into its numbers. Returns how many, or 0 if it is not of that shape. */
static int split_version(const char *name, int parts[MAX_PARTS])
{
    for (int count = 0; count < MAX_PARTS; name++) {
        size_t digits = strspn(name, "0123456789");
        if (digits == 0 || digits > 3)
            return 0;
        for (; digits > 0; digits--)
            parts[count] = parts[count] * 10 + (*name++ - '0');
        count++;
        if (*name != '.')
            return *name ? 0 : count;
    }
    return 0;
}

static bool names_bedrock(const char *name)
{
    char lower[64] = {0};
    for (size_t i = 0; i + 1 < sizeof lower && name[i]; i++)
        lower[i] = tnt_lower(name[i]);
    return strstr(lower, "bedrock") || strstr(lower, "pocket") || strstr(lower, "mcpe") ||
           strcmp(lower, "be") == 0;
}

tnt_status tnt_game_parse(const char *name, const char *path, game_release *release,
                          tnt_message *error)
{
    int parts[MAX_PARTS] = {0};
    int count = split_version(name, parts);
    /* Bedrock numbers its updates in tens, as in 1.21.50, and its builds with a fourth part. */
    if (names_bedrock(name) || count == 4 || (count == 3 && parts[0] == 1 && parts[2] >= 20))
        return FAIL(error, bedrock, path, name);
    game_release wanted = RELEASE(parts[0], parts[1], parts[2]);
    if (count >= 2 && parts[1] < 100 && parts[2] < 100 && run_of(wanted)) {
        *release = wanted;
        return TNT_OK;
    }
    const release_run *last = &RUNS[RUN_COUNT - 1];
    return FAIL(error, unknown_game, path, name, tnt_game_name(RUNS[0].first).text,
                tnt_game_name(last->first + last->count - 1).text);
}

number_text tnt_game_name(game_release release)
{
    number_text name;
    int length =
        snprintf(name.text, sizeof name.text, "%d.%d", release / 10000, release / 100 % 100);
    if (release % 100 != 0)
        snprintf(name.text + length, sizeof name.text - (size_t)length, ".%d", release % 100);
    return name;
}
