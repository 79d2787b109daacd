#include "format/export/versions.h"

/* Releases in a row that share a pack format. Every release that game.c knows must be here. */
typedef struct {
    game_release first;
    int pack_format;
    int data_versions[5];
} release_run;

static const release_run RUNS[] = {
    {RELEASE(1, 13, 0), 4, {1519, 1628, 1631}},
    {RELEASE(1, 14, 0), 4, {1952, 1957, 1963, 1968, 1976}},
    {RELEASE(1, 15, 0), 5, {2225, 2227, 2230}},
    {RELEASE(1, 16, 0), 5, {2566, 2567}},
    {RELEASE(1, 16, 2), 6, {2578, 2580, 2584, 2586}},
    {RELEASE(1, 17, 0), 7, {2724, 2730}},
    {RELEASE(1, 18, 0), 8, {2860, 2865}},
    {RELEASE(1, 18, 2), 9, {2975}},
    {RELEASE(1, 19, 0), 10, {3105, 3117, 3120, 3218}},
    {RELEASE(1, 19, 4), 12, {3337}},
    {RELEASE(1, 20, 0), 15, {3463, 3465}},
    {RELEASE(1, 20, 2), 18, {3578}},
    {RELEASE(1, 20, 3), 26, {3698, 3700}},
    {RELEASE(1, 20, 5), 41, {3837, 3839}},
    {RELEASE(1, 21, 0), 48, {3953, 3955}},
    {RELEASE(1, 21, 2), 57, {4080, 4082}},
    {RELEASE(1, 21, 4), 61, {4189}},
    {RELEASE(1, 21, 5), 71, {4325}},
    {RELEASE(1, 21, 6), 80, {4435}},
    {RELEASE(1, 21, 7), 81, {4438, 4440}},
    {RELEASE(1, 21, 9), 88, {4554, 4556}},
    {RELEASE(1, 21, 11), 94, {4671}},
    {RELEASE(26, 1, 0), 101, {4786, 4788, 4790}},
    {RELEASE(26, 2, 0), 107, {4903}},
    {RELEASE(26, 3, 0), 121, {5023}},
};

static const release_run *run_of(game_release release)
{
    const release_run *run = RUNS + sizeof RUNS / sizeof *RUNS - 1;
    while (run > RUNS && run->first > release)
        run--;
    return run;
}

int tnt_data_version(game_release release)
{
    const release_run *run = run_of(release);
    return run->data_versions[release - run->first];
}

int tnt_pack_format(game_release release)
{
    return run_of(release)->pack_format;
}
