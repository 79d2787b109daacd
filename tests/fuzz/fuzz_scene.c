/* The input is a scene. */
#include "exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tnt_scene *scene = NULL;
    tnt_flight *flight = NULL;
    tnt_message error;
    if (accepted(tnt_scene_parse((const char *)data, size, &scene, &error), &error) && scene &&
        accepted(tnt_scene_replay(scene, &flight, &error), &error))
        exercise_flight(NULL, flight);
    tnt_scene_free(scene);
    return 0;
}
