/* Everything sought is ASCII, so the bytes around it may be in any encoding. */
#include "format/import/logs/logs.h"

#include <stdlib.h>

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
static bool take_numbers(const char **at, const char *suffix, double limit, vec3 *vector)
{
    for (int axis = 0; axis < AXES; axis++)
        if (!take(at, axis == 0 ? "[" : ",") || !take_number(at, &vector->axis[axis]) ||
            !take(at, suffix) || fabs(vector->axis[axis]) > limit)
            return false;
    return true;
}

static bool take_vector(const char **at, const char *suffix, double limit, vec3 *vector)
{
    return take_numbers(at, suffix, limit, vector) && take(at, "]");
}

/* The priming kick follows the position: as a vector, or in the oldest logs as a fourth number. */
static bool take_flight(const char **at, logged_blast *blast)
{
    vec3 kick;
    return take(at, "P") && take_numbers(at, "", MAX_COORDINATE, &blast->primed) &&
           (take(at, ",") ? take_number(at, &kick.x) && take(at, "]")
                          : take(at, "]") && take_vector(at, "", MAX_SPEED, &kick)) &&
           take(at, "E") && take_vector(at, "", MAX_COORDINATE, &blast->feet);
}

/* Whether the last number before `end` has the decimals of a full log. */
static bool ends_precisely(const char *end)
{
    while (!strchr(DIGITS, end[-1]))
        end--;
    return strchr(DIGITS, end[-2]) != NULL;
}

static line_kind read_carpet_record(const char **at, logged_blast *blast)
{
    *blast = (logged_blast){0};
    if (**at == 'P') {
        const char *start = *at;
        if (take_flight(at, blast))
            return ends_precisely(*at) ? LINE_BLAST : LINE_ROUNDED;
        *at = start + 1;
        vec3 primed;
        return take_numbers(at, "", MAX_COORDINATE, &primed) ? LINE_DAMAGED : LINE_OTHER;
    }
    blast->is_timed = true;
    if (!take(at, "#") || !take_counter(at, &blast->index))
        return LINE_OTHER;
    if (take(at, "@") && take_counter(at, &blast->tick) && take(at, ":"))
        return take_flight(at, blast) ? LINE_BLAST : LINE_DAMAGED;
    return take(at, "->") && take(at, "[") ? LINE_ROUNDED : LINE_OTHER;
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

enum {
    KEY_POS = 1,
    KEY_MOTION = 2,
    KEY_UNREADABLE = 4,
    /* What tells the entities apart. */
    KEY_FUSE = 8,
    KEY_HEALTH = 16,
    KEY_PEARL = 32,
    KEY_BLOCK = 64
};

static bool take_truth(const char **at)
{
    return take(at, "1b") || take(at, "true");
}

static bool value_mentions(const char *at, const char *word)
{
    const char *end = at;
    skip_value(&end);
    return slice_contains(slice_between(at, end), word);
}

/* Returns which key it was, or 0 for one that does not matter. */
static unsigned take_member(const char **at, logged_entity *entity)
{
    if (take(at, "Pos:"))
        return KEY_POS | (take_vector(at, "d", MAX_COORDINATE, &entity->feet) ? 0 : KEY_UNREADABLE);
    if (take(at, "Motion:"))
        return KEY_MOTION |
               (take_vector(at, "d", MAX_SPEED, &entity->velocity) ? 0 : KEY_UNREADABLE);
    /* Primed TNT's fuse is a short, or once a byte. A minecart's is an int, which has no suffix. */
    if (take(at, "fuse:") || take(at, "Fuse:"))
        return !take_number(at, &entity->fuse)  ? KEY_UNREADABLE
               : take(at, "s") || take(at, "b") ? KEY_FUSE
                                                : 0;
    if (take(at, "Item:"))
        return value_mentions(*at, "ender_pearl") ? KEY_PEARL : 0;
    if (take(at, "OnGround:"))
        entity->on_ground = take_truth(at);
    else if (take(at, "NoGravity:"))
        entity->floats = take_truth(at);
    return take(at, "Health:") ? KEY_HEALTH : take(at, "BlockState:") ? KEY_BLOCK : 0;
}

/* Only the outermost keys count: a passenger has a Pos of its own. */
static line_kind take_entity(const char **at, unsigned keys, logged_entity *entity)
{
    *entity = (logged_entity){0};
    do {
        keys |= take_member(at, entity);
        skip_value(at);
    } while (take(at, ","));
    bool is_whole = take(at, "}") && !(keys & KEY_UNREADABLE);
    if (!is_whole && (keys & (KEY_POS | KEY_MOTION)))
        return LINE_DAMAGED;
    if (!(keys & KEY_POS) || !(keys & KEY_MOTION))
        return LINE_OTHER;
    entity->type = keys & KEY_FUSE    ? TNT_PRIMED_TNT
                   : keys & KEY_PEARL ? TNT_ENDER_PEARL
                                      : TNT_FALLING_BLOCK;
    /* A creeper has a fuse too, and a dropped pearl an Item. */
    return (keys & (KEY_FUSE | KEY_PEARL | KEY_BLOCK)) && !(keys & KEY_HEALTH) ? LINE_ENTITY
                                                                               : LINE_OTHER_ENTITY;
}

/* The sentence before an entity's data is translated, so the data is what is looked for. But before
 * 1.20.5 only its name tells a pearl from a snowball. */
line_kind tnt_log_read_record(const char **rest, logged_blast *blast, logged_entity *entity)
{
    unsigned named = 0;
    line_kind kind = LINE_OTHER;
    while (kind == LINE_OTHER && *(*rest += strcspn(*rest, "#P{[T"))) {
        const char *start = *rest;
        vec3 vector;
        if (take(rest, "Thrown Ender Pearl"))
            named = KEY_PEARL;
        else if (take(rest, "{"))
            kind = take_entity(rest, named, entity);
        else if (**rest != '[')
            kind = read_carpet_record(rest, blast);
        else if (take_vector(rest, "d", MAX_COORDINATE, &vector) && !strpbrk(*rest, "[}"))
            kind = LINE_BARE_VECTOR;
        *rest += *rest == start;
    }
    return kind;
}

int64_t tnt_log_read_clock(const char *plain)
{
    const char *at = strchr(plain, ':');
    int64_t seconds = 0;
    if (*plain != '[' || !at || at - plain < 3)
        return -1;
    at -= 2;
    for (int field = 0; field < 3; field++) {
        int64_t value = 0;
        if ((field > 0 && !take(&at, ":")) || !take_counter(&at, &value) || value >= 60)
            return -1;
        seconds = 60 * seconds + value;
    }
    return seconds;
}
