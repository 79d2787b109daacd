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

/* Copies the user's text as valid UTF-8 that cannot steer a terminal, cut short if need be. */
static void copy_printable(char *to, size_t capacity, const char *from)
{
    const char *last = to + capacity - sizeof "...";
    for (size_t available = strlen(from); available > 0;) {
        size_t length = tnt_utf8_length(from, available);
        bool printable = length > 0 && (unsigned char)*from >= ' ' && *from != 0x7F;
        length = printable ? length : 1;
        if (to + length > last) {
            memcpy(to, "...", sizeof "...");
            return;
        }
        memcpy(to, printable ? from : "?", length);
        to += length;
        from += length;
        available -= length;
    }
    *to = '\0';
}

/* The pieces are printable already. One that does not fit is left out, not cut in a character. */
static void fill_in_pattern(tnt_message *message, const char *pattern)
{
    size_t used = 0;
    for (const char *at = pattern; *at;) {
        const char *piece = at;
        size_t length = 1 + strcspn(at + 1, "{");
        if (at[0] == '{' && at[1] >= '0' && at[1] < '0' + TNT_MESSAGE_ARGUMENTS && at[2] == '}') {
            piece = message->arguments[at[1] - '0'];
            length = strlen(piece);
            at += 3;
        } else {
            at += length;
        }
        if (used + length >= sizeof message->text)
            break;
        memcpy(message->text + used, piece, length);
        used += length;
    }
    message->text[used] = '\0';
}

void tnt_message_fill(tnt_message *message, message_id id, const char *path,
                      const char *const *arguments)
{
    if (!message)
        return;
    message->code = CATALOGUE[id].code;
    message->pattern = CATALOGUE[id].pattern;
    message->line = message->column = 0;
    copy_printable(message->path, sizeof message->path, path ? path : "");
    for (size_t i = 0; i < TNT_MESSAGE_ARGUMENTS; i++)
        copy_printable(message->arguments[i], sizeof message->arguments[i],
                       *arguments ? *arguments++ : "");
    fill_in_pattern(message, message->pattern);
}

void tnt_message_translate(tnt_message *message, tnt_translator translate, void *context)
{
    const char *pattern = message->pattern ? translate(message->pattern, context) : NULL;
    if (pattern)
        fill_in_pattern(message, pattern);
}

tnt_message *tnt_warning_add(warning_list *warnings)
{
    return warnings->count < MAX_WARNINGS ? &warnings->items[warnings->count++] : NULL;
}
