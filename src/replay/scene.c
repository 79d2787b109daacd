#include "replay/scene.h"

#include "replay/record.h"
#include "replay/warnings.h"

#include <stdlib.h>

void tnt_scene_free(tnt_scene *scene)
{
    if (!scene)
        return;
    tnt_blocks_release(&scene->blocks);
    free(scene->terrain.bytes);
    free(scene->entities);
    free(scene);
}

static tnt_status play(const tnt_scene *scene, world *w, flight_record *record, tnt_message *error)
{
    double tnt = 0;
    w->ground = scene->ground;
    w->blast_height = scene->blast_height;
    for (const scene_entity *e = scene->entities; e < scene->entities + scene->entity_count; e++) {
        if (is_thrown(e->type) && !scene->game)
            return FAIL(error, game_needed, "game", NULL);
        tnt += e->type == TNT_PRIMED_TNT ? e->count : 0;
        tnt_world_add(w, e->type, (int64_t)e->count, e->position, e->velocity, (int)e->fuse);
    }
    w->watched = &w->entities[scene->watch];
    TRY(tnt_check_replay_size((double)scene->entity_count, tnt, scene->ticks, "entities", error));
    TRY(tnt_record_make_room(record, scene->ticks, error));
    tnt_record_play(record, w, scene->ticks);
    tnt_warn_about_blocks(&record->warnings, w);
    tnt_warn_about_server(&record->warnings, w, tnt, &record->flight);
    return TNT_OK;
}

tnt_status tnt_scene_replay(const tnt_scene *scene, tnt_flight **flight, tnt_message *error)
{
    flight_record *record = calloc(1, sizeof *record);
    world w;
    tnt_status status = tnt_world_init(&w, scene->game ? scene->game : DEFAULT_RELEASE,
                                       &scene->blocks, scene->entity_count, error);
    if (status == TNT_OK)
        status = record ? play(scene, &w, record, error) : OUT_OF_MEMORY(error);
    tnt_world_release(&w);
    return tnt_record_finish(record, status, flight);
}
