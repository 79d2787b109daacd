/* JSON to scene. */
#include "format/spec/values.h"
#include "replay/scene.h"

#include <stdlib.h>

enum { MAX_FUSE = 32767 };

static tnt_status read_entity(const json_field *field, scene_entity *e)
{
    static const char *const KEYS[] = {"type", "position", "velocity", "fuse", "count", NULL};
    json_field position = tnt_json_member(field, "position");
    json_field fuse = tnt_json_member(field, "fuse");
    int type = TNT_PRIMED_TNT;
    *e = (scene_entity){.count = 1, .fuse = FUSE_TICKS};
    TRY(tnt_json_object(field, KEYS));
    TRY(tnt_json_get_word(field, "type", TNT_PROJECTILE_NAMES, &type));
    e->type = (tnt_projectile)type;
    if (fuse.item && e->type != TNT_PRIMED_TNT)
        return FAIL_AT(&fuse, only_tnt_has_fuse, NULL);
    TRY(tnt_json_vector(&position, MAX_COORDINATE, &e->position));
    TRY(tnt_json_get_vector(field, "velocity", MAX_SPEED, &e->velocity));
    TRY(tnt_json_get_number(field, "fuse", (number_rule){0, MAX_FUSE, true}, &e->fuse));
    return tnt_json_get_number(field, "count", (number_rule){1, MAX_REPLAYED_TNT, true}, &e->count);
}

static tnt_status read_entities(const json_field *root, tnt_scene *scene)
{
    json_field list = tnt_json_member(root, "entities");
    TRY(tnt_json_list(&list, 1, MAX_REPLAYED_STACKS, &scene->entity_count));
    scene->entities = calloc(scene->entity_count, sizeof *scene->entities);
    if (!scene->entities)
        return OUT_OF_MEMORY(root->error);
    JSON_FOR_EACH (entry, &list, scene->entity_count)
        TRY(read_entity(&entry, &scene->entities[entry.index]));
    double last = (double)scene->entity_count - 1;
    double watch = last;
    TRY(tnt_json_get_number(root, "watch", (number_rule){0, last, true}, &watch));
    scene->watch = (size_t)watch;
    return TNT_OK;
}

static tnt_status read_scene(const json_field *root, json_document *document, tnt_scene *scene)
{
    static const char *const KEYS[] = {"format",       "name",     "notes", "game",  "ground",
                                       "blocks",       "entities", "watch", "ticks", "expect",
                                       "blast_height", "terrain",  NULL};
    double ticks = DEFAULT_SCENE_TICKS;
    TRY(tnt_read_format(root));
    TRY(tnt_json_object(root, KEYS));
    TRY(tnt_read_game(root, &scene->game));
    TRY(tnt_json_get_number(root, "ground", COORDINATE_RULE, &scene->ground));
    TRY(tnt_json_get_number(root, "blast_height", FRACTION_RULE, &scene->blast_height));
    TRY(tnt_json_get_number(root, "ticks", TICKS_RULE, &ticks));
    scene->ticks = (int)ticks;
    TRY(read_entities(root, scene));
    TRY(tnt_read_blocks(root, document, &scene->blocks));
    return tnt_read_terrain(root, &scene->terrain, &scene->blocks);
}

tnt_status tnt_scene_parse(const char *text, size_t length, tnt_scene **scene, tnt_message *error)
{
    *scene = NULL;
    json_document document;
    tnt_status status = tnt_json_parse_apart((slice){text, length}, "blocks", &document, error);
    json_field root = tnt_json_root(document.tree, error);
    if (tnt_json_member(&root, "entities").item || tnt_json_member(&root, "watch").item) {
        *scene = malloc(sizeof **scene);
        if (*scene)
            **scene = (tnt_scene){.ground = -INFINITY, .blast_height = GAME_BLAST_HEIGHT};
        status = *scene ? read_scene(&root, &document, *scene) : OUT_OF_MEMORY(error);
    }
    tnt_json_release(&document);
    if (status != TNT_OK) {
        tnt_scene_free(*scene);
        *scene = NULL;
    }
    return status;
}
