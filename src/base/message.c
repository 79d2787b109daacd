#include "base/message.h"

#include "base/text.h"

#include <string.h>

static const struct {
    const char *code;
    const char *pattern;
} CATALOGUE[] = {
#define MESSAGE(code, pattern) {#code, pattern},
#include "base/messages.def"
#undef MESSAGE
};

/* Appends the user's text as valid UTF-8 that cannot steer a terminal, cut short if need be. */
static void append_printable(char *to, size_t capacity, const char *from, size_t available)
{
    size_t used = strlen(to);
    while (available > 0) {
        size_t length = tnt_utf8_length(from, available);
        bool printable = length > 0 && (unsigned char)*from >= ' ' && *from != 0x7F;
        if (!printable)
            length = 1;
        if (used + length + sizeof "..." > capacity) {
            if (used + sizeof "..." <= capacity)
                memcpy(to + used, "...", sizeof "...");
            return;
        }
        memcpy(to + used, printable ? from : "?", length);
        used += length;
        to[used] = '\0';
        from += length;
        available -= length;
    }
}

void tnt_message_fill(tnt_message *message, message_id id, const char *path,
                      const char *const *arguments)
{
    if (!message)
        return;
    *message = (tnt_message){.code = CATALOGUE[id].code, .pattern = CATALOGUE[id].pattern};
    if (path)
        append_printable(message->path, sizeof message->path, path, strlen(path));
    for (size_t i = 0; i < TNT_MESSAGE_ARGUMENTS && arguments[i]; i++)
        append_printable(message->arguments[i], sizeof message->arguments[i], arguments[i],
                         strlen(arguments[i]));

    for (const char *at = message->pattern; *at;) {
        const char *piece = at;
        size_t length = 1 + strcspn(at + 1, "{");
        if (at[0] == '{' && at[1] >= '0' && at[1] < '0' + TNT_MESSAGE_ARGUMENTS && at[2] == '}') {
            piece = message->arguments[at[1] - '0'];
            length = strlen(piece);
            at += 3;
        } else {
            at += length;
        }
        append_printable(message->text, sizeof message->text, piece, length);
    }
}

tnt_message *tnt_warning_add(warning_list *warnings)
{
    return warnings->count < MAX_WARNINGS ? &warnings->items[warnings->count++] : NULL;
}
