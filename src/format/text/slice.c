#include "format/text/slice.h"

#include "base/narrow.h"
#include "base/words.h"

#include <stdio.h>

/* The bytes of the space, plain or ideographic, that `text` starts or ends with. */
static size_t space_at_edge(slice text, bool at_end)
{
    static const char WIDE[] = "\u3000";
    const size_t wide = sizeof WIDE - 1;
    if (text.length > 0 && is_white_space(text.at[at_end ? text.length - 1 : 0]))
        return 1;
    return text.length >= wide &&
                   memcmp(text.at + (at_end ? text.length - wide : 0), WIDE, wide) == 0
               ? wide
               : 0;
}

slice tnt_slice_trim(slice text)
{
    for (size_t space = 0; (space = space_at_edge(text, true)) > 0;)
        text.length -= space;
    for (size_t space = 0; (space = space_at_edge(text, false)) > 0;)
        text = (slice){text.at + space, text.length - space};
    return text;
}

/* The cases of a letter differ in one bit, so most pairs are told apart at once. */
static bool same_letter(char a, char b)
{
    return a == b || ((a ^ b) == 0x20 && tnt_lower(a) == tnt_lower(b));
}

bool tnt_slice_is(slice text, const char *word)
{
    size_t i = 0;
    while (i < text.length && word[i] && same_letter(text.at[i], word[i]))
        i++;
    return i == text.length && !word[i];
}

int tnt_slice_index(slice text, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (tnt_slice_is(text, words[i]))
            return i;
    return -1;
}

static bool is_in(char c, const char *set)
{
    return c && strchr(set, c);
}

static slice take_run(slice *text, const char *set, bool of_members)
{
    slice taken = {text->at, 0};
    while (text->length > 0) {
        narrowed next = narrow_first(text->at, text->length);
        if (is_in(next.ascii, set) != of_members)
            break;
        taken.length += next.length;
        *text = (slice){text->at + next.length, text->length - next.length};
    }
    return taken;
}

slice tnt_slice_take(slice *text, const char *set)
{
    return take_run(text, set, true);
}

slice tnt_slice_take_until(slice *text, const char *set)
{
    return take_run(text, set, false);
}

slice tnt_slice_strip(slice text, const char *set)
{
    for (text = tnt_slice_trim(text); text.length > 0; text = tnt_slice_trim(text)) {
        bool at_start = is_in(*text.at, set);
        if (!at_start && !is_in(text.at[text.length - 1], set))
            break;
        text = (slice){text.at + at_start, text.length - 1};
    }
    return text;
}

bool tnt_slice_split(slice text, const char *separator, slice *before, slice *after)
{
    size_t width = strlen(separator);
    for (size_t i = 0; i + width <= text.length; i++) {
        if (text.at[i] == *separator && memcmp(text.at + i, separator, width) == 0) {
            *before = (slice){text.at, i};
            *after = (slice){text.at + i + width, text.length - i - width};
            return true;
        }
    }
    *before = text;
    *after = (slice){text.at + text.length, 0};
    return false;
}

short_text tnt_slice_text(slice text)
{
    short_text copy;
    snprintf(copy.text, sizeof copy.text, "%.*s", text.length < 60 ? (int)text.length : 60,
             text.at);
    return copy;
}
