#include "page.h"

#include <stdio.h>
#include <string.h>

ptrdiff_t read_text(char *buffer, size_t size, void *source)
{
    text_source *from = source;
    size_t left = from->length - from->position;
    size_t count = size < left ? size : left;
    memcpy(buffer, from->text + from->position, count);
    from->position += count;
    return (ptrdiff_t)count;
}

void send_text(const char *part, char *text)
{
    if (text)
        host_send(part, text, strlen(text));
    tnt_text_free(text);
}

void send_design(const tnt_spec *spec, const tnt_shot *shot)
{
    tnt_message error;
    char *text = tnt_spec_json(spec, shot);
    if (!text || tnt_spec_check_saved(text, &error) == TNT_OK) {
        send_text("design", text);
    } else {
        send_messages("unsaved", &error, 1);
        tnt_text_free(text);
    }
}

void send_scene(const char *part, tnt_spec *design)
{
    if (!tnt_spec_get_info(design)->has_blocks)
        return;
    tnt_export *scene = NULL;
    tnt_message error;
    /* A design that names no release has the physics of this one, but an export wants it named. */
    if (tnt_export_create(design, "scene", &scene, &error) != TNT_OK &&
        strcmp(error.code, "export_needs_game") == 0 &&
        tnt_spec_set(design, "game", "1.21.10", NULL) == TNT_OK)
        tnt_export_create(design, "scene", &scene, NULL);
    if (scene)
        host_send(part, scene->bytes, scene->length);
    tnt_export_free(scene);
}

void send_outline(const tnt_shot *shot, const tnt_spec_info *info)
{
    static const char *const TIMINGS[] = {[TNT_TIMING_UNLIT] = "unlit",
                                          [TNT_TIMING_REPEATERS] = "repeaters",
                                          [TNT_TIMING_PISTONS] = "pistons",
                                          [TNT_TIMING_TOO_SHORT] = "too_short",
                                          [TNT_TIMING_TOO_LONG] = "too_long"};
    char text[256];
    int length = snprintf(text, sizeof text,
                          "{\"decimals\": %d, \"timing\": \"%s\", \"rays\": %d, "
                          "\"pistonPulse\": %d, \"isHit\": %s, \"tolerance\": %.17g}",
                          tnt_shot_decimals(shot, info), TIMINGS[shot->timing], TNT_EXPOSURE_RAYS,
                          TNT_PISTON_PULSE, shot->is_hit ? "true" : "false", info->tolerance);
    host_send("outline", text, (size_t)length);
    host_send("repeaters", (const char *)shot->repeaters, shot->repeater_count);
}

void send_rows(const char *part, tnt_row_writer *writer)
{
    size_t length = 0;
    const char *text = tnt_row_writer_take(writer, &length);
    if (text && length > 0)
        host_send(part, text, length);
}

bool send_map(const tnt_hit_map *map, int width)
{
    tnt_plot_options options = plot_options(width, 0);
    tnt_message error;
    char *svg = NULL;
    tnt_status status = tnt_plot_hit_map(map, &options, &svg, &error);
    send_text("map", svg);
    return succeeded(status, &error);
}

void send_messages(const char *part, const tnt_message *messages, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tnt_message translated = messages[i];
        tnt_message_translate(&translated, host_translate, NULL);
        send_text(part, tnt_message_json(&translated, NULL));
    }
}

bool succeeded(tnt_status status, const tnt_message *error)
{
    if (status != TNT_OK)
        send_messages("error", error, 1);
    return status == TNT_OK;
}

tnt_plot_options plot_options(int width, unsigned pictures)
{
    tnt_plot_options options = TNT_PLOT_OPTIONS_DEFAULT;
    options.width = width;
    options.pictures = pictures;
    options.translate = host_translate;
    return options;
}
