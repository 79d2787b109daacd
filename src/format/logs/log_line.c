/* Everything sought is ASCII, so the bytes around it may be in any encoding. */
#include "format/logs/log_line.h"

#include "spec/limits.h"

#include <stdlib.h>

#define DIGITS "0123456789"

enum { MAX_COUNTER_DIGITS = 18, MAX_NUMBER_LENGTH = 64 };

/* The length of the colour code that `text` starts with, or 0. */
static size_t colour_length(slice text)
{
    if (slice_starts(text, "\x1B[")) {
        size_t end = 2;
        while (end < text.length && text.at[end] && strchr(DIGITS ";", text.at[end]))
            end++;
        return end < text.length ? end + 1 : end;
    }
    /* The section sign in UTF-8, and in the Western, Japanese and Chinese code pages. */
    static const char *const SIGNS[] = {"\xC2\xA7", "\xA7", "\x81\x98", "\xA1\xEC"};
    for (size_t i = 0; i < sizeof SIGNS / sizeof *SIGNS; i++) {
        size_t width = strlen(SIGNS[i]);
        if (text.length > width && slice_starts(text, SIGNS[i]) && text.at[width] &&
            strchr(DIGITS "abcdefklmnorxABCDEFKLMNORX", text.at[width]))
            return width + 1;
    }
    return 0;
}

void tnt_log_strip_colours(slice line, text_buffer *plain)
{
    plain->length = 0;
    char *to = tnt_text_reserve(plain, line.length);
    if (!to)
        return;
    for (size_t at = 0; at < line.length;) {
        unsigned char c = (unsigned char)line.at[at];
        size_t code =
            c == 0x1B || c >= 0x80 ? colour_length((slice){line.at + at, line.length - at}) : 0;
        if (code == 0 && c != 0)
            to[plain->length++] = (char)c;
        at += code ? code : 1;
    }
    to[plain->length] = '\0';
}

/* The take functions skip leading spaces, and move `*at` past what they took. */
static void skip_spaces(const char **at)
{
    for (*at += strspn(*at, " \t"); strncmp(*at, "\xC2\xA0", 2) == 0; *at += strspn(*at, " \t"))
        *at += 2; /* Chat programs turn spaces into no-break spaces. */
}

static bool take(const char **at, const char *word)
{
    skip_spaces(at);
    if (strncmp(*at, word, strlen(word)) != 0)
        return false;
    *at += strlen(word);
    return true;
}

static bool take_counter(const char **at, int64_t *value)
{
    size_t length = strspn(*at, DIGITS);
    if (length == 0 || length > MAX_COUNTER_DIGITS)
        return false;
    *value = strtoll(*at, NULL, 10);
    *at += length;
    return true;
}

/* Carpet prints in the server's locale, so a comma between digits is the point. */
static bool take_number(const char **at, double *value)
{
    skip_spaces(at);
    char text[MAX_NUMBER_LENGTH];
    size_t length = 0;
    for (bool has_point = false; length < sizeof text; length++) {
        char c = (*at)[length];
        if (c == ',' && !has_point && (*at)[length + 1] >= '0' && (*at)[length + 1] <= '9')
            c = '.';
        if (!c || !strchr(DIGITS "+-.eE", c))
            break;
        has_point |= c == '.';
        text[length] = c;
    }
    *at += length;
    return length < sizeof text && tnt_number_parse(text, length, value);
}

/* Entity data has a "d" after each number. */
static bool take_vector(const char **at, const char *suffix, double limit, vec3 *vector)
{
    for (int axis = 0; axis < AXES; axis++)
        if (!take(at, axis == 0 ? "[" : ",") || !take_number(at, &vector->axis[axis]) ||
            !take(at, suffix) || fabs(vector->axis[axis]) > limit)
            return false;
    return take(at, "]");
}

static bool take_flight(const char **at, logged_blast *blast)
{
    vec3 kick;
    return take(at, "P") && take_vector(at, "", MAX_COORDINATE, &blast->primed) &&
           take_vector(at, "", MAX_SPEED, &kick) && take(at, "E") &&
           take_vector(at, "", MAX_COORDINATE, &blast->feet);
}

static line_kind read_carpet_line(const char *line, logged_blast *blast)
{
    for (const char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#')) {
        const char *at = mark + 1;
        if (!take_counter(&at, &blast->index))
            continue;
        if (take(&at, "@") && take_counter(&at, &blast->tick) && take(&at, ":"))
            return take_flight(&at, blast) ? LINE_BLAST : LINE_DAMAGED;
        if (take(&at, "->") && take(&at, "["))
            return LINE_ROUNDED;
    }
    const char *brief = strstr(line, "P [");
    return brief && take_flight(&brief, blast) ? LINE_ROUNDED : LINE_OTHER;
}

/* Moves to the comma or bracket that ends a value, or to the end of the line. */
static void skip_value(const char **at)
{
    char quote = '\0';
    for (size_t depth = 0; **at; ++*at) {
        char c = **at;
        if (quote && c == '\\' && (*at)[1])
            ++*at;
        else if (quote)
            quote = (char)(c == quote ? '\0' : quote);
        else if (c == '"' || c == '\'')
            quote = c;
        else if (c == '{' || c == '[')
            depth++;
        else if (depth == 0 && (c == ',' || c == '}' || c == ']'))
            return;
        else if (c == '}' || c == ']')
            depth--;
    }
}

enum { KEY_POS = 1, KEY_MOTION = 2, KEY_FUSE = 4, KEY_HEALTH = 8, KEY_UNREADABLE = 16 };

/* Returns which key it was, or 0 for one that does not matter. */
static unsigned take_member(const char **at, logged_entity *entity)
{
    if (take(at, "Pos:"))
        return KEY_POS | (take_vector(at, "d", MAX_COORDINATE, &entity->feet) ? 0 : KEY_UNREADABLE);
    if (take(at, "Motion:"))
        return KEY_MOTION |
               (take_vector(at, "d", MAX_SPEED, &entity->velocity) ? 0 : KEY_UNREADABLE);
    if (take(at, "fuse:") || take(at, "Fuse:"))
        return KEY_FUSE | (take_number(at, &entity->fuse) ? 0 : KEY_UNREADABLE);
    if (take(at, "OnGround:"))
        entity->on_ground = take(at, "1b") || take(at, "true");
    return take(at, "Health:") ? KEY_HEALTH : 0;
}

/* Only the outermost keys count: a passenger has a Pos of its own. */
static line_kind take_entity(const char **at, logged_entity *entity)
{
    *entity = (logged_entity){0};
    unsigned keys = 0;
    do {
        keys |= take_member(at, entity);
        skip_value(at);
    } while (take(at, ","));
    bool is_whole = take(at, "}") && !(keys & KEY_UNREADABLE);
    if (!is_whole && (keys & (KEY_POS | KEY_MOTION)))
        return LINE_DAMAGED;
    if (!(keys & KEY_POS) || !(keys & KEY_MOTION))
        return LINE_OTHER;
    /* A creeper has a fuse too. */
    return (keys & KEY_FUSE) && !(keys & KEY_HEALTH) ? LINE_ENTITY : LINE_OTHER_ENTITY;
}

/* The sentence before the data is translated, so only the data is looked for. */
static line_kind read_data_line(const char *line, logged_entity *entity)
{
    for (const char *at = strchr(line, '{'); at; at = strchr(at, '{')) {
        at++;
        line_kind kind = take_entity(&at, entity);
        if (kind != LINE_OTHER)
            return kind;
    }
    vec3 vector;
    const char *last = strrchr(line, '[');
    return last && take_vector(&last, "d", MAX_COORDINATE, &vector) && !strchr(last, '}')
               ? LINE_BARE_VECTOR
               : LINE_OTHER;
}

line_kind tnt_log_read_line(const char *plain, logged_blast *blast, logged_entity *entity)
{
    line_kind kind = read_carpet_line(plain, blast);
    return kind == LINE_OTHER ? read_data_line(plain, entity) : kind;
}
