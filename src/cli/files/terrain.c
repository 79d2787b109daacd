#include "files/files.h"

#include <string.h>

int apply_terrain(const arguments *args, tnt_spec *spec, tnt_scene *scene)
{
    const char *path = args->values[FLAG_TERRAIN];
    const char *at = args->values[FLAG_TERRAIN_AT];
    if (!path)
        return at ? usage_error("--terrain-at places a schematic; give --terrain too") : EXIT_DONE;
    input in;
    tnt_message error;
    CHECK(open_input(&in, path));
    tnt_status status = spec ? tnt_spec_set_terrain(spec, read_input, &in, at, &error)
                             : tnt_scene_set_terrain(scene, read_input, &in, at, &error);
    /* Only a fault in the corner has a key. */
    if (status != TNT_OK && !in.failure && strcmp(error.path, "terrain.at") == 0) {
        error.path[0] = '\0';
        in.path = "--terrain-at";
    }
    return close_input(&in, status, &error);
}

int apply_spec_flags(const arguments *args, tnt_spec *spec)
{
    CHECK(apply_settings(args, spec));
    CHECK(apply_terrain(args, spec, NULL));
    return apply_turning(args, spec, NULL);
}
