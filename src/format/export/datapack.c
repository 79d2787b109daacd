/* A zip of functions, each of which starts the next. No path in it comes from the spec. */
#include "format/export/formats.h"
#include "format/json/write.h"

#include <stdio.h>

static void add_description(zip_writer *zip, const shot_setup *setup)
{
    game_release game = setup->spec->game;
    text_buffer text = {0};
    json_writer json = {.text = &text};
    tnt_json_open(&json, NULL, '{', JSON_SPREAD);
    tnt_json_open(&json, "pack", '{', JSON_SPREAD);
    if (game >= RELEASE(1, 21, 9)) {
        tnt_json_put_number(&json, "min_format", tnt_pack_format(game));
        tnt_json_put_number(&json, "max_format", tnt_pack_format(game));
    } else {
        tnt_json_put_number(&json, "pack_format", tnt_pack_format(game));
    }
    tnt_json_put_string(&json, "description", setup->title);
    tnt_json_close(&json, '}');
    tnt_json_close(&json, '}');
    tnt_zip_add(zip, "pack.mcmeta", &text);
}

static void add_function(zip_writer *zip, game_release game, const char *name, text_buffer *text)
{
    char path[64];
    snprintf(path, sizeof path, "data/tntsolve/%s/%s.mcfunction",
             game >= RELEASE(1, 21, 0) ? "function" : "functions", name);
    tnt_zip_add(zip, path, text);
}

static void add_shooting(zip_writer *zip, const shot_setup *setup)
{
    text_buffer text = {0};
    tnt_script_build(setup, &text);
    tnt_script_summon(setup, &text);
    PUT(&text, "schedule function tntsolve:release ", EXACT(setup->loaded_ticks), "t\n");
    add_function(zip, setup->game, "shoot", &text);
}

static void add_building(zip_writer *zip, const shot_setup *setup)
{
    text_buffer text = {0};
    tnt_script_place(setup, &text);
    if (!places_quietly(setup)) {
        PUT(&text, "schedule function tntsolve:load ", EXACT(SETTLING_TICKS), "t\n");
        add_function(zip, setup->game, "build", &text);
        tnt_script_load(setup, &text);
    }
    tnt_text_put(&text, "function tntsolve:release\n");
    add_function(zip, setup->game, places_quietly(setup) ? "build" : "load", &text);
}

tnt_status tnt_write_datapack(const shot_setup *setup, text_buffer *out, tnt_message *error)
{
    (void)error;
    game_release game = setup->spec->game;
    bool can_wait = game >= CAN_WAIT_FOR_CHUNKS;
    bool is_machine = setup->spec->info.is_machine;
    zip_writer zip = {.out = out};
    text_buffer text = {0};
    add_description(&zip, setup);

    tnt_script_forceload(setup, "add", &text);
    PUT(&text, "schedule function tntsolve:wait ", EXACT(can_wait ? 1 : BLIND_WAIT_TICKS), "t\n");
    add_function(&zip, game, is_machine ? "place" : "fire", &text);

    if (can_wait)
        tnt_script_unless_loaded(setup, "return run schedule function tntsolve:wait 1t", &text);
    PUT(&text, "function tntsolve:", is_machine ? "build\n" : "shoot\n");
    add_function(&zip, game, "wait", &text);

    (is_machine ? add_building : add_shooting)(&zip, setup);

    tnt_script_forceload(setup, "remove", &text);
    add_function(&zip, game, "release", &text);
    tnt_zip_finish(&zip);
    return TNT_OK;
}
