/* A zip of functions, each of which starts the next. Only pack.c puts a user's text in a path. */
#include "format/export/formats.h"
#include "format/json/write.h"

#include <stdio.h>

void tnt_add_description(zip_writer *zip, game_release game, const char *title)
{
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
    tnt_json_put_string(&json, "description", title);
    tnt_json_close(&json, '}');
    tnt_json_close(&json, '}');
    tnt_zip_add(zip, "pack.mcmeta", &text);
}

void tnt_add_function(zip_writer *zip, game_release game, const char *name, text_buffer *text)
{
    char path[sizeof(function_name) + 40];
    snprintf(path, sizeof path, "data/tntsolve/%s/%s.mcfunction",
             game >= RELEASE(1, 21, 0) ? "function" : "functions", name);
    tnt_zip_add(zip, path, text);
}

function_name tnt_function_name(const char *folder, const char *name)
{
    function_name whole;
    snprintf(whole.text, sizeof whole.text, "%.48s%.47s", folder, name);
    return whole;
}

/* Where one shot's functions go. */
typedef struct {
    zip_writer *zip;
    const shot_setup *setup;
    const char *folder; /* Of its steps: empty, or ending in a slash. */
} shot_functions;

static function_name step_name(const shot_functions *f, const char *step)
{
    return tnt_function_name(f->folder, step);
}

static void add_step(const shot_functions *f, const char *step, text_buffer *text)
{
    tnt_add_function(f->zip, f->setup->game, step_name(f, step).text, text);
}

static void put_call(const shot_functions *f, const char *step, text_buffer *text)
{
    PUT(text, "function tntsolve:", step_name(f, step).text, "\n");
}

static void put_schedule(const shot_functions *f, const char *step, int ticks, text_buffer *text)
{
    PUT(text, "schedule function tntsolve:", step_name(f, step).text, " ", EXACT(ticks), "t\n");
}

/* `entry` loads the chunks, and the step `waiting` runs the step `next` once they are there. */
static void add_start(const shot_functions *f, const char *entry, const char *waiting,
                      const char *next)
{
    bool can_wait = f->setup->game >= CAN_WAIT_FOR_CHUNKS;
    text_buffer text = {0};
    tnt_script_forceload(f->setup, "add", &text);
    put_schedule(f, waiting, can_wait ? 1 : BLIND_WAIT_TICKS, &text);
    tnt_add_function(f->zip, f->setup->game, entry, &text);

    char again[sizeof(function_name) + 48];
    snprintf(again, sizeof again, "return run schedule function tntsolve:%s 1t",
             step_name(f, waiting).text);
    if (can_wait)
        tnt_script_unless_loaded(f->setup, again, &text);
    put_call(f, next, &text);
    add_step(f, waiting, &text);
}

static void add_release(const shot_functions *f, const char *step)
{
    text_buffer text = {0};
    tnt_script_forceload(f->setup, "remove", &text);
    add_step(f, step, &text);
}

/* Its "shoot" goes on from `text`. */
static void add_summoning(const shot_functions *f, const char *entry, text_buffer *text)
{
    add_start(f, entry, "wait", "shoot");
    tnt_script_build(f->setup, text);
    tnt_script_summon(f->setup, text);
    put_schedule(f, "release", f->setup->loaded_ticks, text);
    add_step(f, "shoot", text);
    add_release(f, "release");
}

/* Adds to `text` what places and loads the machine. Returns the step that `text` then is, for the
 * caller to finish. */
static const char *put_placing(const shot_functions *f, text_buffer *text)
{
    tnt_script_place(f->setup, text);
    if (places_quietly(f->setup))
        return "build";
    put_schedule(f, "load", SETTLING_TICKS, text);
    add_step(f, "build", text);
    tnt_script_load(f->setup, text);
    return "load";
}

static void add_placing(const shot_functions *f)
{
    text_buffer text = {0};
    add_start(f, "place", "wait", "build");
    const char *last = put_placing(f, &text);
    put_call(f, "release", &text);
    add_step(f, last, &text);
    add_release(f, "release");
}

/* The earliest presses are made at once, and each later one by a function of its own. */
static tnt_status add_press(const shot_functions *f, size_t index, int delay, text_buffer *at_once,
                            tnt_message *error)
{
    vec3 cell = f->setup->spec->machine.presses[index].cell;
    placed_switch found;
    if (!tnt_find_switch(f->setup, cell, &found)) {
        const block *b = tnt_blocks_at(&f->setup->spec->blocks, cell);
        return FAIL(error, nothing_to_press, "presses", tnt_cell_name(cell).text,
                    b && b->state ? b->state : "air");
    }
    char later[32];
    char letting_go[32];
    snprintf(later, sizeof later, "press_%zu", index + 1);
    snprintf(letting_go, sizeof letting_go, "let_go_%zu", index + 1);
    text_buffer text = {0};
    tnt_script_press(&found, step_name(f, letting_go).text, delay > 0 ? &text : at_once);
    if (delay > 0) {
        put_schedule(f, later, delay, at_once);
        add_step(f, later, &text);
    }
    if (found.held_ticks > 0) {
        tnt_script_let_go(&found, &text);
        add_step(f, letting_go, &text);
    }
    return TNT_OK;
}

static tnt_status add_presses(const shot_functions *f, tnt_message *error)
{
    const machine_inputs *inputs = &f->setup->spec->machine;
    int first = MAX_TICKS;
    for (size_t i = 0; i < inputs->press_count; i++)
        first = (int)lesser(first, inputs->presses[i].tick);
    text_buffer text = {0};
    tnt_status status = TNT_OK;
    for (size_t i = 0; status == TNT_OK && i < inputs->press_count; i++)
        status = add_press(f, i, inputs->presses[i].tick - first, &text, error);
    add_step(f, "press", &text);
    return status;
}

/* The chunks are asked for again, in case the placing has released some meanwhile. */
static tnt_status add_shooting(const shot_functions *f, tnt_message *error)
{
    text_buffer text = {0};
    tnt_script_forceload(f->setup, "add", &text);
    put_call(f, "press", &text);
    put_schedule(f, "release_flight", f->setup->loaded_ticks, &text);
    add_step(f, "shoot", &text);
    add_release(f, "release_flight");
    return add_presses(f, error);
}

static tnt_status add_firing(zip_writer *zip, const shot_setup *placing, tnt_message *error)
{
    shot_setup setup = *placing;
    TRY(tnt_follow_machine(&setup, error));
    const shot_functions f = {zip, &setup, ""};
    add_start(&f, "fire", "wait_to_shoot", "shoot");
    return add_shooting(&f, error);
}

tnt_status tnt_write_datapack(const shot_setup *setup, text_buffer *out, tnt_message *error)
{
    zip_writer zip = {.out = out};
    const shot_functions f = {&zip, setup, ""};
    tnt_add_description(&zip, setup->game, setup->title);
    if (setup->spec->info.is_machine)
        add_placing(&f);
    else
        add_summoning(&f, "fire", &(text_buffer){0});
    tnt_status status =
        setup->spec->machine.press_count > 0 ? add_firing(&zip, setup, error) : TNT_OK;
    tnt_zip_finish(&zip);
    return status;
}

tnt_status tnt_add_listed_shot(zip_writer *zip, const shot_setup *placing, const char *name,
                               bool clears, tnt_message *error)
{
    const int ticks_before_press = 10;
    shot_setup setup = *placing;
    if (setup.spec->info.is_machine)
        TRY(tnt_follow_machine(&setup, error));
    function_name entry = tnt_function_name(FIRING_FOLDER, name);
    function_name folder = tnt_function_name(tnt_function_name("steps/", name).text, "/");
    const shot_functions f = {zip, &setup, folder.text};
    text_buffer text = {0};
    if (clears)
        tnt_text_put(&text, "function tntsolve:" CLEARING_FUNCTION "\n");
    if (!setup.spec->info.is_machine) {
        add_summoning(&f, entry.text, &text);
        return TNT_OK;
    }
    add_start(&f, entry.text, "wait", "build");
    const char *last = put_placing(&f, &text);
    put_schedule(&f, "shoot", ticks_before_press, &text);
    add_step(&f, last, &text);
    return add_shooting(&f, error);
}
