/* A zip of four functions, each of which starts the next. No path in it comes from the spec. */
#include "format/export/archive.h"
#include "format/export/script.h"
#include "format/json/write.h"

#include <stdio.h>

static void add_description(zip_writer *zip, const export_source *source)
{
    game_release game = source->shot.spec->game;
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
    tnt_json_put_string(&json, "description", source->title);
    tnt_json_close(&json, '}');
    tnt_json_close(&json, '}');
    tnt_zip_add(zip, "pack.mcmeta", &text);
}

static void write_fire(const script *s, text_buffer *out)
{
    bool can_test = s->source->shot.spec->game >= CAN_WAIT_FOR_CHUNKS;
    tnt_script_forceload(s, "add", out);
    PUT(out, "schedule function tntsolve:wait ", EXACT(can_test ? 1 : BLIND_WAIT_TICKS), "t\n");
}

static void write_wait(const script *s, text_buffer *out)
{
    if (s->source->shot.spec->game >= CAN_WAIT_FOR_CHUNKS)
        tnt_script_unless_loaded(s, "return run schedule function tntsolve:wait 1t", out);
    tnt_text_put(out, "function tntsolve:shoot\n");
}

static void write_shoot(const script *s, text_buffer *out)
{
    tnt_script_build(s, out);
    tnt_script_summon(s, out);
    PUT(out, "schedule function tntsolve:release ", EXACT(s->chunks.ticks), "t\n");
}

static void write_release(const script *s, text_buffer *out)
{
    tnt_script_forceload(s, "remove", out);
}

static void add_function(zip_writer *zip, const script *s, const char *name,
                         void (*write)(const script *, text_buffer *))
{
    char path[64];
    snprintf(path, sizeof path, "data/tntsolve/%s/%s.mcfunction",
             s->source->shot.spec->game >= RELEASE(1, 21, 0) ? "function" : "functions", name);
    text_buffer text = {0};
    write(s, &text);
    tnt_zip_add(zip, path, &text);
}

tnt_status tnt_write_datapack(const export_source *source, text_buffer *out, tnt_message *error)
{
    script s;
    TRY(tnt_script_init(&s, source, error));
    zip_writer zip = {.out = out};
    add_description(&zip, source);
    add_function(&zip, &s, "fire", write_fire);
    add_function(&zip, &s, "wait", write_wait);
    add_function(&zip, &s, "shoot", write_shoot);
    add_function(&zip, &s, "release", write_release);
    tnt_zip_finish(&zip);
    return TNT_OK;
}
