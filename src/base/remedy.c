#include "base/remedy.h"

#include <string.h>

enum { OFFERS = TNT_MESSAGE_ARGUMENTS - 1 };

static const struct {
    const char *code;
    const char *remedies;
} TABLE[] = {
#define REMEDY(code, remedies) {#code, remedies},
#include "base/remedies.def"
#undef REMEDY
};

/* As much as fits, terminated. snprintf is too slow for a list of misses. */
static size_t copy_cut(char *to, size_t capacity, const char *from, size_t length)
{
    length = length < capacity ? length : capacity - 1;
    memcpy(to, from, length);
    to[length] = '\0';
    return length;
}

static const char *offers_in(const tnt_message *message)
{
    bool is_shown = message->pattern && strstr(message->pattern, "{5}");
    return is_shown ? "" : message->arguments[OFFERS];
}

bool tnt_has_offer(const tnt_message *message)
{
    return *offers_in(message) != '\0';
}

void tnt_offer(tnt_message *message, const char *name, const char *value)
{
    if (!message)
        return;
    char *offers = message->arguments[OFFERS];
    size_t used = strlen(offers);
    const char *pieces[] = {used > 0 && offers[used - 1] != '|' ? " " : "", name, "=", value};
    for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++)
        used += copy_cut(offers + used, sizeof *message->arguments - used, pieces[i],
                         strlen(pieces[i]));
}

void tnt_offer_another(tnt_message *message)
{
    char *offers = message->arguments[OFFERS];
    size_t used = strlen(offers);
    if (used > 0)
        copy_cut(offers + used, sizeof *message->arguments - used, "|", 1);
}

/* The alternative of that index, or else NULL, with the index lowered by as many as there are. */
static const char *find_alternative(const char *list, size_t *index)
{
    for (; *list && *index > 0; --*index) {
        list += strcspn(list, "|");
        list += *list == '|';
    }
    return *list ? list : NULL;
}

static void read_alternative(const char *at, const tnt_message *message, tnt_remedy *remedy)
{
    while (*at && *at != '|' && remedy->count < TNT_REMEDY_SETTINGS) {
        size_t i = remedy->count++;
        size_t length = strcspn(at, "= |");
        copy_cut(remedy->names[i], sizeof *remedy->names, at, length);
        at += length + (at[length] == '=');
        length = strcspn(at, " |");
        if (*at == '{')
            memcpy(remedy->values[i], message->arguments[at[1] - '0'], sizeof *remedy->values);
        else
            copy_cut(remedy->values[i], sizeof *remedy->values, at, length);
        at += length + (at[length] == ' ');
    }
}

bool tnt_message_remedy(const tnt_message *message, size_t index, tnt_remedy *remedy)
{
    const char *found = find_alternative(offers_in(message), &index);
    for (size_t i = 0; !found && message->code && i < sizeof TABLE / sizeof *TABLE; i++)
        if (*message->code == *TABLE[i].code && strcmp(message->code, TABLE[i].code) == 0)
            found = find_alternative(TABLE[i].remedies, &index);
    remedy->count = 0;
    if (found)
        read_alternative(found, message, remedy);
    return found != NULL;
}
