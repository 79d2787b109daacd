/* Prints the seconds that the library takes to replay the design or scene on standard input.
 * An argument adds a volley of that many shots. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <tntsolve/tntsolve.h>

int main(int argc, char **argv)
{
    long shots = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    static char text[TNT_MAX_SPEC_BYTES];
    size_t length = fread(text, 1, sizeof text, stdin);
    tnt_message error;
    tnt_scene *scene = NULL;
    tnt_spec *spec = NULL;
    tnt_status status = tnt_scene_parse(text, length, &scene, &error);
    if (status == TNT_OK && !scene)
        status = tnt_spec_parse(text, length, &spec, &error);

    clock_t start = clock();
    int replays = 0;
    for (; status == TNT_OK && clock() - start < CLOCKS_PER_SEC / 4; replays++) {
        tnt_flight *flight = NULL;
        status = scene   ? tnt_scene_replay(scene, &flight, &error)
                 : shots ? tnt_replay_spread(spec, shots, 1, &flight, &error)
                         : tnt_replay(spec, &flight, &error);
        tnt_flight_free(flight);
    }
    if (status == TNT_OK)
        printf("%g\n", (double)(clock() - start) / CLOCKS_PER_SEC / replays);
    else
        fprintf(stderr, "%s\n", error.text);
    tnt_scene_free(scene);
    tnt_spec_free(spec);
    return status != TNT_OK;
}
