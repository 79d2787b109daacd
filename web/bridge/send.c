#include "page.h"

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
