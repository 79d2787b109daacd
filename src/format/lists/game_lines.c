#include "format/lists/game_lines.h"

#include <stdlib.h>

static slice take_until(slice *rest, const char *separator)
{
    slice taken;
    tnt_slice_split(*rest, separator, &taken, rest);
    return taken;
}

static slice take_word(slice *rest)
{
    *rest = tnt_slice_trim(*rest);
    return take_until(rest, " ");
}

/* What follows the first `marker` in the line. */
static bool find_after(slice line, const char *marker, slice *rest)
{
    slice before;
    return tnt_slice_split(line, marker, &before, rest);
}

static bool read_axes(const slice texts[AXES], vec3 origin, list_entry *entry)
{
    for (int axis = 0; axis < AXES; axis++) {
        span range;
        if (!tnt_typed_axis(tnt_slice_trim(texts[axis]), origin.axis[axis], &range))
            return false;
        entry_set_axis(entry, axis, range);
    }
    return true;
}

/* `escapes` lists pairs, each what is written and then what it stands for, and ends with NULL. */
static void put_name(list_entry *entry, slice name, const char *const *escapes)
{
    while (name.length > 0) {
        const char *const *escape = escapes;
        while (*escape && !slice_starts(name, *escape))
            escape += 2;
        size_t length = *escape ? strlen(*escape) : 1;
        tnt_text_add(&entry->name, *escape ? escape[1] : name.at, 1);
        name = (slice){name.at + length, name.length - length};
    }
}

/* name:initials:x:y:z:... */
static bool read_xaero(slice rest, vec3 origin, list_entry *entry)
{
    static const char *const ESCAPES[] = {"§§", ":", "^col^", ":", NULL};
    put_name(entry, take_until(&rest, ":"), ESCAPES);
    take_until(&rest, ":");
    slice texts[AXES];
    for (int axis = 0; axis < AXES; axis++)
        texts[axis] = take_until(&rest, ":");
    if (tnt_slice_is(texts[AXIS_Y], "~"))
        texts[AXIS_Y] = slice_of("any");
    bool read = read_axes(texts, origin, entry);
    entry_aim_at_block(entry, false);
    return read;
}

/* Gate,x:742,z:-305,y:88,...,dimensions:overworld# */
static bool read_voxelmap(slice rest, vec3 origin, list_entry *entry)
{
    static const char *const ESCAPES[] = {"~comma~", ",", "~colon~", ":", NULL};
    put_name(entry, take_until(&rest, ","), ESCAPES);
    slice texts[AXES] = {{"", 0}, {"", 0}, {"", 0}};
    bool in_nether = false;
    while (rest.length > 0) {
        slice value = take_until(&rest, ",");
        slice key = take_until(&value, ":");
        if (key.length == 1 && *key.at >= 'x' && *key.at <= 'z')
            texts[*key.at - 'x'] = value;
        if (tnt_slice_is(key, "dimensions"))
            in_nether = tnt_slice_is(value, "the_nether#") || tnt_slice_is(value, "-1#") ||
                        tnt_slice_is(value, "minecraft:the_nether#");
    }
    bool read = read_axes(texts, origin, entry);
    entry_aim_at_block(entry, in_nether);
    return read;
}

static bool read_words(slice rest, vec3 origin, list_entry *entry)
{
    slice texts[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        texts[axis] = take_word(&rest);
        if (tnt_slice_is(texts[axis], "/"))
            texts[axis] = take_word(&rest);
    }
    return read_axes(texts, origin, entry);
}

static bool read_block(slice rest, vec3 origin, list_entry *entry)
{
    bool read = read_words(rest, origin, entry);
    entry_aim_at_block(entry, false);
    return read;
}

static bool read_after_word(slice rest, vec3 origin, list_entry *entry)
{
    take_word(&rest);
    return read_words(rest, origin, entry);
}

static bool read_teleport(slice rest, vec3 origin, list_entry *entry)
{
    rest = tnt_slice_trim(rest);
    bool names_player = rest.length > 0 && !strchr("0123456789-.~", *rest.at);
    return (names_player ? read_after_word : read_words)(rest, origin, entry);
}

bool tnt_is_log_line(slice line)
{
    slice stamp;
    slice time;
    return slice_starts(line, "[") && tnt_slice_split(line, "]", &stamp, &time) &&
           tnt_slice_split(stamp, ":", &stamp, &time) && time.length >= 5 && time.at[2] == ':';
}

enum { LONGEST_COMMAND = 256 };

/* A web page may turn every space into a no-break one. Beside plain spaces, they group digits. */
static slice with_plain_spaces(slice line, char copy[LONGEST_COMMAND])
{
    static const char NO_BREAK[] = "\u00A0";
    if (line.length > LONGEST_COMMAND || !slice_starts(line, "/") ||
        memchr(line.at, ' ', line.length))
        return line;
    size_t length = 0;
    while (line.length > 0) {
        slice word = take_until(&line, NO_BREAK);
        memcpy(copy + length, word.at, word.length);
        length += word.length;
        if (line.length > 0)
            copy[length++] = ' ';
    }
    return (slice){copy, length};
}

bool tnt_read_game_line(slice line, vec3 origin, list_entry *entry, entry_kind *kind)
{
    static const struct {
        const char *marker;
        bool starts_line;
        bool (*read)(slice rest, vec3 origin, list_entry *entry); /* NULL to skip the line. */
        const char *source;
    } FORMS[] = {
        {"waypoint:", true, read_xaero, "Xaero"},
        {"name:", true, read_voxelmap, "VoxelMap"},
        {"sets:", true, NULL, NULL},
        {"subworlds:", true, NULL, NULL},
        {"oldNorthWorlds:", true, NULL, NULL},
        {"seeds:", true, NULL, NULL},
        {"xaero-waypoint:", false, read_xaero, "Xaero"},
        {"run tp @s ", false, read_words, "F3+C"},
        {"/tp ", false, read_teleport, "/tp"},
        {"/setblock ", false, read_block, "F3+I"},
        {"/summon ", false, read_after_word, "F3+I"},
        {"XYZ:", false, read_words, "F3"},
        {"Block:", false, read_block, "F3"},
    };
    *kind = ENTRY_NONE;
    if (!memchr(line.at, ':', line.length) && !memchr(line.at, '/', line.length))
        return false;
    char copy[LONGEST_COMMAND];
    line = with_plain_spaces(line, copy);
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++) {
        slice rest;
        if ((FORMS[i].starts_line && !slice_starts(line, FORMS[i].marker)) ||
            !find_after(line, FORMS[i].marker, &rest))
            continue;
        if (FORMS[i].read && FORMS[i].read(rest, origin, entry))
            *kind = ENTRY_TARGET;
        else if (FORMS[i].read && (FORMS[i].read == read_xaero || !tnt_is_log_line(line)))
            *kind = entry_kind_of(FAIL(&entry->error, bad_waypoint, NULL, FORMS[i].source));
        return true;
    }
    return tnt_is_log_line(line);
}

bool tnt_read_pasted_place(slice line, vec3 origin, tnt_target *place)
{
    list_entry entry = {0};
    entry_kind kind = ENTRY_NONE;
    line = tnt_slice_trim(line);
    bool is_place = !memchr(line.at, '\n', line.length) &&
                    tnt_read_game_line(line, origin, &entry, &kind) && kind == ENTRY_TARGET;
    free(entry.name.data);
    *place = entry.target;
    return is_place;
}
