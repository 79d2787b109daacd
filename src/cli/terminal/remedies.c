/* A message's remedies, worded as flags after its text. */
#include "terminal/terminal.h"

#include <string.h>

typedef struct {
    char text[1024];
} flag_words;

static bool needs_quotes(const char *value)
{
    return value[strcspn(value, " !\"#$&'()*;<>?[\\]^`{|}~")] != '\0';
}

static flag_words as_flags(const tnt_remedy *remedy)
{
    flag_words flags = {""};
    for (size_t i = 0; i < remedy->count; i++) {
        const char *value = remedy->values[i];
        const char *quote = !needs_quotes(value) ? "" : strchr(value, '\'') ? "\"" : "'";
        size_t used = strlen(flags.text);
        snprintf(flags.text + used, sizeof flags.text - used, "%s--%s%s%s%s%s", i > 0 ? " " : "",
                 remedy->names[i], *value ? " " : "", quote, value, quote);
    }
    return flags;
}

/* Leaves `text` as it is if the whole does not fit. */
static void join(char *text, size_t size, const char *format, const char *more)
{
    flag_words joined;
    int length = snprintf(joined.text, sizeof joined.text, format, text, more);
    if (length >= 0 && (size_t)length < size)
        memcpy(text, joined.text, (size_t)length + 1);
}

void add_remedies(tnt_message *message, tnt_translator translate)
{
    tnt_remedy remedy;
    if (!tnt_message_remedy(message, 0, &remedy))
        return;
    const char *after = remedy.values[0][0] ? N_("%s (try %s)") : N_("%s (use %s)");
    const char *between = N_("%s, or %s");
    flag_words all = as_flags(&remedy);
    for (size_t i = 1; tnt_message_remedy(message, i, &remedy); i++)
        join(all.text, sizeof all.text, translate ? translate(between, NULL) : between,
             as_flags(&remedy).text);
    join(message->text, sizeof message->text, translate ? translate(after, NULL) : after, all.text);
}

void add_row_with_remedies(tnt_row_writer *writer, const char *name, const tnt_target *target,
                           const tnt_result *result)
{
    tnt_result worded = *result;
    tnt_message reason;
    if (result->reason) {
        reason = *result->reason;
        add_remedies(&reason, NULL);
        worded.reason = &reason;
    }
    tnt_row_writer_add_result(writer, name, target, &worded);
}
