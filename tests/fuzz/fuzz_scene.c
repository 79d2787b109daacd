/* The input is a scene. */
#include "exercise.h"

#include "replay/scene.h"

/* The most TNT that a replay takes, a million, rightly needs seconds. */
static bool is_slow(const tnt_scene *scene)
{
    double count = 0;
    for (size_t i = 0; i < scene->entity_count; i++)
        count += scene->entities[i].count;
    return count > 10000 && scene->blocks.count > 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tnt_scene *scene = NULL;
    tnt_flight *flight = NULL;
    tnt_message error;
    if (accepted(tnt_scene_parse((const char *)data, size, &scene, &error), &error) && scene &&
        !is_slow(scene) && accepted(tnt_scene_replay(scene, &flight, &error), &error))
        exercise_flight(NULL, flight);
    tnt_scene_free(scene);
    return 0;
}
