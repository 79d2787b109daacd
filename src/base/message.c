#include "base/message.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *code;
    const char *pattern;
} CATALOGUE[] = {
#define MESSAGE(code, pattern) {#code, pattern},
#include "base/messages.def"
#undef MESSAGE
};

static const char *const PHRASES[PHRASE_COUNT] = {[PHRASE_TEXT] = WORDS("the text \"{0}\""),
                                                  [PHRASE_LIST] = WORDS("a list of {0}"),
                                                  [PHRASE_BYTE] = WORDS("the byte {0}")};

/* A bit for each argument that the library words itself. The user's text is never bare in these. */
static const unsigned char PHRASED[sizeof CATALOGUE / sizeof *CATALOGUE] = {
    [MSG_json_syntax] = 1 | 2, [MSG_json_ends_early] = 1, [MSG_expected_number] = 1,
    [MSG_expected_text] = 1,   [MSG_expected_list] = 1,   [MSG_expected_object] = 1,
    [MSG_expected_three] = 1,  [MSG_expected_range] = 1,  [MSG_out_of_range] = 1,
    [MSG_not_text] = 1,        [MSG_not_modelled] = 2,    [MSG_part_not_modelled] = 4,
    [MSG_fitted_at_limit] = 1};

/* Copies the user's text as valid UTF-8 that cannot steer a terminal, cut short if need be. */
static void copy_printable(char *to, size_t capacity, const char *from)
{
    const char *last = to + capacity - sizeof "...";
    for (size_t available = strlen(from); available > 0;) {
        size_t length = tnt_utf8_length(from, available);
        bool printable = length > 0 && tnt_control_length(from) == 0;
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

/* A list's every row may have warnings, and nearly all of their text is plain. */
static inline void copy_plain_first(char *to, size_t capacity, const char *from)
{
    size_t length = 0;
    for (; from[length] >= ' ' && from[length] <= '~' && length < capacity - sizeof "..."; length++)
        to[length] = from[length];
    to[length] = '\0';
    if (from[length])
        copy_printable(to + length, capacity - length, from + length);
}

/* The pieces are printable already. One that does not fit is left out, not cut in a character. */
static void fill_in_pattern(tnt_message *message, const char *pattern)
{
    size_t used = 0;
    for (const char *at = pattern, *end = at + strlen(at); at < end;) {
        const char *piece = at;
        size_t length = 0;
        if (at[0] == '{' && at[1] >= '0' && at[1] < '0' + TNT_MESSAGE_ARGUMENTS && at[2] == '}') {
            piece = message->arguments[at[1] - '0'];
            length = strlen(piece);
            at += 3;
        } else {
            const char *brace = memchr(at + 1, '{', (size_t)(end - at - 1));
            at = brace ? brace : end;
            length = (size_t)(at - piece);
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
    copy_plain_first(message->path, sizeof message->path, path ? path : "");
    for (size_t i = 0; i < TNT_MESSAGE_ARGUMENTS; i++)
        copy_plain_first(message->arguments[i], sizeof message->arguments[i],
                         *arguments ? *arguments++ : "");
    fill_in_pattern(message, message->pattern);
}

static void fill_in_phrase(char *text, size_t size, const char *pattern, const char *value,
                           size_t length)
{
    const char *slot = strstr(pattern, "{0}");
    if (slot)
        snprintf(text, size, "%.*s%.*s%s", (int)(slot - pattern), pattern, (int)length, value,
                 slot + strlen("{0}"));
    else
        snprintf(text, size, "%s", pattern);
}

void tnt_phrase_fill(char *text, size_t size, phrase_id id, const char *value)
{
    fill_in_phrase(text, size, PHRASES[id], value, strlen(value));
}

/* A message holds only text, so a phrase's value is found again by what surrounds it. */
static void translate_phrase(char *text, size_t size, const char *english, tnt_translator translate,
                             void *context)
{
    const char *pattern = english;
    size_t length = strlen(english);
    for (phrase_id id = 0; id < PHRASE_COUNT; id++) {
        size_t before = strcspn(PHRASES[id], "{");
        const char *after = PHRASES[id] + before + strlen("{0}");
        if (length >= before + strlen(after) && strncmp(english, PHRASES[id], before) == 0) {
            pattern = PHRASES[id];
            english += before;
            length -= before + strlen(after);
            break;
        }
    }
    const char *wording = translate(pattern, context);
    if (wording && strcmp(wording, pattern) != 0)
        fill_in_phrase(text, size, wording, english, length);
}

static unsigned phrased_arguments(const tnt_message *message)
{
    for (size_t id = 0; id < sizeof PHRASED; id++)
        if (PHRASED[id] && strcmp(message->pattern, CATALOGUE[id].pattern) == 0)
            return PHRASED[id];
    return 0;
}

void tnt_message_translate(tnt_message *message, tnt_translator translate, void *context)
{
    const char *pattern = message->pattern ? translate(message->pattern, context) : NULL;
    if (!pattern)
        return;
    tnt_message worded = *message;
    unsigned phrased = phrased_arguments(message);
    for (unsigned i = 0; i < TNT_MESSAGE_ARGUMENTS; i++)
        if (phrased >> i & 1)
            translate_phrase(worded.arguments[i], sizeof worded.arguments[i], message->arguments[i],
                             translate, context);
    fill_in_pattern(&worded, pattern);
    memcpy(message->text, worded.text, sizeof message->text);
}

tnt_message *tnt_warning_add(warning_list *warnings)
{
    return warnings->count < MAX_WARNINGS ? &warnings->items[warnings->count++] : NULL;
}
