/* The game treats the four directions differently, so a cannon is fired before and after it is
 * turned, and any difference becomes a warning of the spec's. */
#include "format/spec/turn_settings.h"

#include "base/words.h"
#include "mount/mount.h"
#include "replay/facings.h"
#include "replay/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAME_LANDING 0.01

static tnt_status read_setting(const char *setting, const char *value, cannon_stance *stance,
                               tnt_message *error)
{
    static const char *const TURNS[] = {"90", "180", "270", NULL};
    static const char *const MIRRORS[] = {"x", "z", NULL};
    bool is_turn = strcmp(setting, "turn") == 0;
    int index = 0;
    turning how = NO_TURNING;
    if (strcmp(value, "none") != 0) {
        TRY(tnt_word_choose(value, is_turn ? TURNS : MIRRORS, NULL, &index, error));
        how = is_turn ? (turning){false, index + 1} : (turning){true, 2 * index};
    }
    *(is_turn ? &stance->turn : &stance->mirror) = how;
    stance->how = turning_then(stance->mirror, stance->turn);
    return TNT_OK;
}

static tnt_status compare_shots(const tnt_spec *unturned, const tnt_spec *turned,
                                warning_list *warnings, tnt_message *error)
{
    plain_shot before;
    plain_shot after;
    TRY(tnt_fire_plainly(unturned, &before, error));
    if (!before.is_fired)
        return TNT_OK;
    TRY(tnt_fire_plainly(turned, &after, error));
    if (!after.is_fired) {
        SAY(tnt_warning_add(warnings), turned_throws_nothing, "blocks", NULL);
        return TNT_OK;
    }
    vec3 expected = tnt_place_turned(turned->stance.how, turned->stance.pivot, before.landing);
    double apart = vec3_length(vec3_sub(after.landing, expected));
    if (apart > SAME_LANDING)
        SAY(tnt_warning_add(warnings), turned_lands_elsewhere, "blocks", BRIEF(apart));
    bool loads = false;
    bool loaded = false;
    TRY(tnt_cannon_loads(turned, after.landing, &loads, error));
    if (!loads)
        TRY(tnt_cannon_loads(unturned, before.landing, &loaded, error));
    if (loaded && turned->info.is_machine)
        SAY(tnt_warning_add(warnings), turned_fails_trial, "blocks", NULL);
    else if (loaded)
        SAY(tnt_warning_add(warnings), turned_may_not_load, "blocks", NULL);
    return TNT_OK;
}

/* The spec's other warnings are kept, and those of an earlier turn are not. */
static tnt_status gather_warnings(const tnt_spec *spec, const tnt_spec *unturned, tnt_spec *turned,
                                  tnt_message *error)
{
    warning_list *warnings = turned->warnings = calloc(1, sizeof *warnings);
    if (!warnings)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < spec->info.warning_count; i++)
        if (strncmp(spec->info.warnings[i].code, "turned_", strlen("turned_")) != 0)
            warnings->items[warnings->count++] = spec->info.warnings[i];
    const block *far = tnt_far_block(unturned);
    if (far)
        SAY(tnt_warning_add(warnings), turned_far_block, "blocks", tnt_cell_name(far->cell).text);
    if (spec->blocks.count > 0)
        TRY(compare_shots(unturned, turned, warnings, error));
    turned->info.warnings = warnings->items;
    turned->info.warning_count = warnings->count;
    return TNT_OK;
}

static tnt_status set_stance(tnt_spec *spec, const char *setting, const char *value,
                             tnt_message *error)
{
    cannon_stance wanted = spec->stance;
    TRY(read_setting(setting, value, &wanted, error));
    if (spec->mount.has_site)
        return turning_is_none(wanted.how) ? TNT_OK : FAIL(error, site_needs_no_turn, NULL, NULL);
    TRY(tnt_find_pivot(spec, &wanted.pivot, error));
    wanted.has_pivot = true;
    tnt_spec *unturned = NULL;
    tnt_spec *turned = NULL;
    tnt_status status = tnt_spec_turned(spec, NO_TURNING, wanted.pivot, &unturned, error);
    if (status == TNT_OK)
        status = tnt_spec_turned(spec, wanted.how, wanted.pivot, &turned, error);
    if (status == TNT_OK)
        status = gather_warnings(spec, unturned, turned, error);
    if (status == TNT_OK) {
        tnt_spec old = *spec;
        *spec = *turned;
        spec->stance = wanted;
        *turned = old;
    }
    tnt_spec_free(unturned);
    tnt_spec_free(turned);
    return status;
}

tnt_status tnt_set_turn(tnt_spec *spec, const char *value, tnt_message *error)
{
    return set_stance(spec, "turn", value, error);
}

tnt_status tnt_set_mirror(tnt_spec *spec, const char *value, tnt_message *error)
{
    return set_stance(spec, "mirror", value, error);
}

tnt_status tnt_scene_set(tnt_scene *scene, const char *setting, const char *value,
                         tnt_message *error)
{
    if (strcmp(setting, "turn") != 0 && strcmp(setting, "mirror") != 0)
        return FAIL(error, unknown_setting, NULL, setting);
    char plain[TNT_NUMBER_SIZE];
    snprintf(plain, sizeof plain, "%s", value ? value : "");
    tnt_text_narrow(plain);
    cannon_stance wanted = scene->stance;
    TRY(read_setting(setting, plain, &wanted, error));
    if (!wanted.has_pivot)
        wanted.pivot = vec3_floor(scene->entities[scene->watch].position);
    wanted.has_pivot = true;

    turning by = turning_then(turning_undone(scene->stance.how), wanted.how);
    for (const scene_entity *e = scene->entities; e < scene->entities + scene->entity_count; e++)
        TRY(tnt_check_turned(tnt_place_turned(by, wanted.pivot, e->position), MAX_COORDINATE,
                             error));
    block_set turned = {0};
    tnt_status status = tnt_blocks_turned(&scene->blocks, false, by, wanted.pivot, &turned, error);
    tnt_blocks_release(status == TNT_OK ? &scene->blocks : &turned);
    TRY(status);
    scene->blocks = turned;
    scene->stance = wanted;
    for (scene_entity *e = scene->entities; e < scene->entities + scene->entity_count; e++) {
        e->position = tnt_place_turned(by, wanted.pivot, e->position);
        e->velocity = turned_vector(by, e->velocity);
    }
    return TNT_OK;
}
