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
    char path[96];
    snprintf(path, sizeof path, "data/tntsolve/%s/%s.mcfunction",
             game >= RELEASE(1, 21, 0) ? "function" : "functions", name);
    tnt_zip_add(zip, path, text);
}

/* `entry` loads the chunks, and `waiting` runs `next` once they are there. */
static void add_start(zip_writer *zip, const shot_setup *setup, const char *entry,
                      const char *waiting, const char *next)
{
    bool can_wait = setup->game >= CAN_WAIT_FOR_CHUNKS;
    text_buffer text = {0};
    tnt_script_forceload(setup, "add", &text);
    PUT(&text, "schedule function tntsolve:", waiting, " ", EXACT(can_wait ? 1 : BLIND_WAIT_TICKS),
        "t\n");
    add_function(zip, setup->game, entry, &text);

    char again[80];
    snprintf(again, sizeof again, "return run schedule function tntsolve:%s 1t", waiting);
    if (can_wait)
        tnt_script_unless_loaded(setup, again, &text);
    PUT(&text, "function tntsolve:", next, "\n");
    add_function(zip, setup->game, waiting, &text);
}

static void add_release(zip_writer *zip, const shot_setup *setup, const char *name)
{
    text_buffer text = {0};
    tnt_script_forceload(setup, "remove", &text);
    add_function(zip, setup->game, name, &text);
}

static void add_summoning(zip_writer *zip, const shot_setup *setup)
{
    text_buffer text = {0};
    add_start(zip, setup, "fire", "wait", "shoot");
    tnt_script_build(setup, &text);
    tnt_script_summon(setup, &text);
    PUT(&text, "schedule function tntsolve:release ", EXACT(setup->loaded_ticks), "t\n");
    add_function(zip, setup->game, "shoot", &text);
    add_release(zip, setup, "release");
}

static void add_placing(zip_writer *zip, const shot_setup *setup)
{
    text_buffer text = {0};
    add_start(zip, setup, "place", "wait", "build");
    tnt_script_place(setup, &text);
    if (!places_quietly(setup)) {
        PUT(&text, "schedule function tntsolve:load ", EXACT(SETTLING_TICKS), "t\n");
        add_function(zip, setup->game, "build", &text);
        tnt_script_load(setup, &text);
    }
    tnt_text_put(&text, "function tntsolve:release\n");
    add_function(zip, setup->game, places_quietly(setup) ? "build" : "load", &text);
    add_release(zip, setup, "release");
}

/* The earliest presses are made at once, and each later one by a function of its own. */
static tnt_status add_press(zip_writer *zip, const shot_setup *setup, size_t index, int delay,
                            text_buffer *at_once, tnt_message *error)
{
    vec3 cell = setup->spec->machine.presses[index].cell;
    placed_switch found;
    if (!tnt_find_switch(setup, cell, &found)) {
        const block *b = tnt_blocks_at(&setup->spec->blocks, cell);
        return FAIL(error, nothing_to_press, "presses", tnt_cell_name(cell).text,
                    b && b->state ? b->state : "air");
    }
    char later[32];
    char letting_go[32];
    snprintf(later, sizeof later, "press_%zu", index + 1);
    snprintf(letting_go, sizeof letting_go, "let_go_%zu", index + 1);
    text_buffer text = {0};
    tnt_script_press(&found, letting_go, delay > 0 ? &text : at_once);
    if (delay > 0) {
        PUT(at_once, "schedule function tntsolve:", later, " ", EXACT(delay), "t\n");
        add_function(zip, setup->game, later, &text);
    }
    if (found.held_ticks > 0) {
        tnt_script_let_go(&found, &text);
        add_function(zip, setup->game, letting_go, &text);
    }
    return TNT_OK;
}

static tnt_status add_presses(zip_writer *zip, const shot_setup *setup, tnt_message *error)
{
    const machine_inputs *inputs = &setup->spec->machine;
    int first = MAX_TICKS;
    for (size_t i = 0; i < inputs->press_count; i++)
        first = (int)lesser(first, inputs->presses[i].tick);
    text_buffer text = {0};
    tnt_status status = TNT_OK;
    for (size_t i = 0; status == TNT_OK && i < inputs->press_count; i++)
        status = add_press(zip, setup, i, inputs->presses[i].tick - first, &text, error);
    add_function(zip, setup->game, "press", &text);
    return status;
}

/* The chunks are asked for again, in case the placing has released some meanwhile. */
static tnt_status add_firing(zip_writer *zip, const shot_setup *placing, tnt_message *error)
{
    shot_setup setup = *placing;
    TRY(tnt_follow_machine(&setup, error));
    text_buffer text = {0};
    add_start(zip, &setup, "fire", "wait_to_shoot", "shoot");
    tnt_script_forceload(&setup, "add", &text);
    PUT(&text, "function tntsolve:press\nschedule function tntsolve:release_flight ",
        EXACT(setup.loaded_ticks), "t\n");
    add_function(zip, setup.game, "shoot", &text);
    add_release(zip, &setup, "release_flight");
    return add_presses(zip, &setup, error);
}

tnt_status tnt_write_datapack(const shot_setup *setup, text_buffer *out, tnt_message *error)
{
    zip_writer zip = {.out = out};
    add_description(&zip, setup);
    (setup->spec->info.is_machine ? add_placing : add_summoning)(&zip, setup);
    tnt_status status =
        setup->spec->machine.press_count > 0 ? add_firing(&zip, setup, error) : TNT_OK;
    tnt_zip_finish(&zip);
    return status;
}
