/* Bytes to cJSON's tree, after a strict check of the text. cJSON accepts much that is not JSON,
 * cuts some strings short without a word, and cannot say what is wrong with the rest. */
#include "format/json/parse.h"

#include "base/narrow.h"
#include "format/text/encoding.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 32, MAX_NUMBER_LENGTH = 63 /* cJSON's own limit */ };

typedef struct {
    const char *at;
    const char *end;
    tnt_message *error;
    const char *key; /* Whose list is looked for among the root's members; NULL once it is found. */
    slice list;
    size_t list_count;
    /* What was passed last. */
    size_t count; /* Of a list's entries. */
    double number;
    json_entry entry;
} scanner;

static const char WORD[] = "0123456789+-._abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/* Every parse writes a global inside cJSON. */
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;

/* `text` is a value that has passed the check. */
static tnt_status parse_checked(slice text, cJSON **tree, tnt_message *error)
{
    pthread_mutex_lock(&parser_lock);
    *tree = cJSON_ParseWithLengthOpts(text.at, text.length, NULL, false);
    pthread_mutex_unlock(&parser_lock);
    return *tree ? TNT_OK : OUT_OF_MEMORY(error);
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static void skip_space(scanner *s)
{
    while (is_white_space(*s->at))
        s->at++;
}

static bool take_mark(scanner *s, char mark)
{
    if (*s->at != mark)
        return false;
    s->at++;
    return true;
}

static bool take(scanner *s, const char *literal)
{
    size_t length = strlen(literal);
    if (strncmp(s->at, literal, length) != 0)
        return false;
    s->at += length;
    return true;
}

static narrowed next_narrowed(const scanner *s)
{
    return narrow_first(s->at, (size_t)(s->end - s->at));
}

static bool is_at_full_width(const scanner *s)
{
    return s->at < s->end && next_narrowed(s).length > 1 && next_narrowed(s).ascii != ' ';
}

/* The word or character that comes next, fit for a message. */
static number_text next_word(const scanner *s)
{
    number_text word;
    size_t length = strspn(s->at, WORD);
    if (length == 0)
        length = tnt_utf8_length(s->at, (size_t)(s->end - s->at));
    char byte[sizeof "0xFF"];
    snprintf(byte, sizeof byte, "0x%02X", (unsigned char)*s->at);
    if (length == 0 || (unsigned char)*s->at < ' ')
        tnt_phrase_fill(word.text, sizeof word.text, PHRASE_BYTE, byte);
    else if (next_narrowed(s).length > 1 && next_narrowed(s).ascii == ' ')
        snprintf(word.text, sizeof word.text, WORDS("a no-break or wide space"));
    else
        snprintf(word.text, sizeof word.text, "'%.*s'", length < 24 ? (int)length : 24, s->at);
    return word;
}

static tnt_status unexpected(const scanner *s, const char *expected)
{
    if (s->at == s->end)
        return FAIL(s->error, json_ends_early, NULL, expected);
    if (*s->at == '/' || *s->at == '#')
        return FAIL(s->error, json_comment, NULL, NULL);
    bool curly =
        strncmp(s->at, "\xE2\x80", 2) == 0 && s->at[2] && strchr("\x98\x99\x9C\x9D", s->at[2]);
    if (*s->at == '\'' || curly)
        return FAIL(s->error, json_quotes, NULL, NULL);
    if (is_at_full_width(s))
        return FAIL(s->error, json_full_width, NULL, next_word(s).text,
                    (char[2]){next_narrowed(s).ascii});
    return FAIL(s->error, json_syntax, NULL, expected, next_word(s).text);
}

/* The code unit of a \uXXXX escape, or 0. */
static long take_code_unit(scanner *s)
{
    char hex[5] = {0};
    if (!take(s, "\\u") || s->end - s->at < 4)
        return 0;
    memcpy(hex, s->at, 4);
    if (strspn(hex, "0123456789abcdefABCDEF") != 4)
        return 0;
    s->at += 4;
    return strtol(hex, NULL, 16);
}

static bool take_escape(scanner *s)
{
    if (s->at[1] && strchr("\"\\/bfnrt", s->at[1])) {
        s->at += 2;
        return true;
    }
    long unit = take_code_unit(s);
    if ((unit & 0xFC00) == 0xD800)
        return (take_code_unit(s) & 0xFC00) == 0xDC00;
    return unit != 0 && (unit & 0xFC00) != 0xDC00;
}

static tnt_status scan_string(scanner *s)
{
    for (s->at++; *(s->at += tnt_plain_length(s->at)) != '"';) {
        if (s->at == s->end)
            return unexpected(s, "'\"'");
        if ((unsigned char)*s->at < ' ')
            return FAIL(s->error, json_string, NULL, NULL);
        if (*s->at == '\\') {
            if (!take_escape(s))
                return FAIL(s->error, json_string, NULL, NULL);
            continue;
        }
        size_t length = tnt_utf8_length(s->at, (size_t)(s->end - s->at));
        if (length == 0)
            return FAIL(s->error, bad_encoding, NULL, "UTF-8");
        s->at += length;
    }
    s->at++;
    return TNT_OK;
}

/* Nearly every number of a long file is a cell's coordinate. */
static bool take_small_whole(scanner *s)
{
    const char *first = s->at + (*s->at == '-');
    const char *at = first;
    int size = 0;
    for (; is_digit(*at) && at < first + 9; at++)
        size = 10 * size + (*at - '0');
    if (at == first || (*first == '0' && at > first + 1) || (*at != ',' && *at != ']'))
        return false;
    s->number = first == s->at ? size : -(double)size;
    s->at = at;
    return true;
}

static tnt_status scan_number(scanner *s)
{
    size_t length = strspn(s->at, WORD);
    if (is_at_full_width(&(scanner){.at = s->at + length, .end = s->end})) {
        s->at += length;
        return unexpected(s, WORDS("a value"));
    }
    const char *whole = s->at + (*s->at == '-');
    size_t digits = strspn(whole, DIGITS);
    bool whole_is_plain = digits == 1 || (digits > 1 && *whole != '0');
    bool point_is_bare = whole[digits] == '.' && strspn(whole + digits + 1, DIGITS) == 0;
    if (!whole_is_plain || point_is_bare || length > MAX_NUMBER_LENGTH ||
        !tnt_number_parse(s->at, length, &s->number))
        return FAIL(s->error, json_number, NULL, next_word(s).text);
    s->at += length;
    return TNT_OK;
}

static tnt_status scan_key(scanner *s, slice *key)
{
    const char *start = s->at;
    if (*s->at != '"')
        return unexpected(s, WORDS("a key in double quotes"));
    TRY(scan_string(s));
    *key = slice_between(start, s->at);
    skip_space(s);
    if (!take_mark(s, ':'))
        return unexpected(s, "':'");
    skip_space(s);
    return TNT_OK;
}

/* The list from `start` has just been passed. Its key may be spelt with escapes. */
static tnt_status note_list(scanner *s, slice key, const char *start)
{
    cJSON *name = NULL;
    TRY(parse_checked(key, &name, s->error));
    if (strcmp(name->valuestring, s->key) == 0) {
        s->key = NULL;
        s->list = slice_between(start, s->at);
        s->list_count = s->count;
    }
    cJSON_Delete(name);
    return TNT_OK;
}

static tnt_status scan_value(scanner *s, int depth);

static tnt_status scan_member(scanner *s, int depth)
{
    slice key = {0};
    TRY(scan_key(s, &key));
    const char *start = s->at;
    TRY(scan_value(s, depth));
    return depth == 1 && s->key && *start == '[' ? note_list(s, key, start) : TNT_OK;
}

/* Up to the next entry, or to the closer. */
static inline tnt_status scan_separator(scanner *s, char closer)
{
    skip_space(s);
    if (*s->at == closer)
        return TNT_OK;
    const char *comma = s->at;
    if (!take_mark(s, ','))
        return unexpected(s, closer == '}' ? WORDS("',' or '}'") : WORDS("',' or ']'"));
    skip_space(s);
    if (*s->at != closer)
        return TNT_OK;
    s->at = comma;
    return FAIL(s->error, json_trailing_comma, NULL, (char[2]){closer});
}

static tnt_status scan_object(scanner *s, int depth)
{
    s->at++;
    skip_space(s);
    while (!take_mark(s, '}')) {
        TRY(scan_member(s, depth));
        TRY(scan_separator(s, '}'));
    }
    return TNT_OK;
}

static tnt_status scan_list(scanner *s, int depth)
{
    const char *start = s->at++;
    size_t count = 0;
    bool is_numbers = true;
    vec3 numbers = VEC3_ZERO;
    skip_space(s);
    for (; !take_mark(s, ']'); count++) {
        is_numbers &= *s->at == '-' || is_digit(*s->at);
        if (!take_small_whole(s))
            TRY(scan_value(s, depth));
        if (count < AXES)
            numbers.axis[count] = s->number;
        TRY(scan_separator(s, ']'));
    }
    s->count = count;
    if (is_numbers && count == AXES) {
        s->entry.triple = slice_between(start, s->at);
        s->entry.numbers = numbers;
    }
    return TNT_OK;
}

static tnt_status scan_value(scanner *s, int depth)
{
    if (*s->at == '"')
        return scan_string(s);
    if ((*s->at == '{' || *s->at == '[') && depth >= MAX_DEPTH)
        return FAIL(s->error, json_too_deep, NULL, EXACT(MAX_DEPTH));
    if (*s->at == '{')
        return scan_object(s, depth + 1);
    if (*s->at == '[')
        return scan_list(s, depth + 1);
    if (take(s, "true") || take(s, "false") || take(s, "null"))
        return TNT_OK;
    if (strspn(s->at, "0123456789+-.") > 0 || strncmp(s->at, "NaN", 3) == 0 ||
        strncmp(s->at, "Inf", 3) == 0)
        return scan_number(s);
    return unexpected(s, WORDS("a value"));
}

static void locate(const char *text, const char *at, tnt_message *error)
{
    error->line = 1;
    error->column = 1;
    for (; text < at; text++) {
        if (*text == '\n' || (*text == '\r' && text[1] != '\n')) {
            error->line++;
            error->column = 1;
        } else if ((*text & 0xC0) != 0x80) {
            error->column++;
        }
    }
}

/* `s->end` must be a terminator. An error carries its line and column. */
static tnt_status check_syntax(scanner *s)
{
    const char *text = s->at;
    skip_space(s);
    if (s->at == s->end)
        return FAIL(s->error, empty_file, NULL, NULL);
    tnt_status status = scan_value(s, 0);
    if (status == TNT_OK) {
        skip_space(s);
        if (s->at != s->end)
            status = FAIL(s->error, json_trailing_text, NULL, NULL);
    }
    if (status == TNT_ERR_INPUT && s->error)
        locate(text, s->at, s->error);
    return status;
}

static tnt_status parse_without(slice text, slice list, cJSON **tree, tnt_message *error)
{
    text_buffer rest = {0};
    const char *closer = list.at + list.length - 1;
    tnt_text_add(&rest, text.at, (size_t)(list.at + 1 - text.at));
    tnt_text_add(&rest, closer, (size_t)(text.at + text.length - closer));
    tnt_status status = rest.failed ? OUT_OF_MEMORY(error)
                                    : parse_checked((slice){rest.data, rest.length}, tree, error);
    free(rest.data);
    return status;
}

tnt_status tnt_json_parse_apart(slice bytes, const char *key, json_document *document,
                                tnt_message *error)
{
    *document = (json_document){0};
    if (bytes.length > TNT_MAX_SPEC_BYTES)
        return FAIL(error, file_too_large, NULL, BRIEF(TNT_MAX_SPEC_BYTES));
    text_buffer text = {0};
    tnt_status status = tnt_encoding_decode(bytes.at, bytes.length, &text, error);
    document->text = text.data;
    TRY(status);
    scanner s = {.at = text.data, .end = text.data + text.length, .error = error, .key = key};
    TRY(check_syntax(&s));
    if (s.list_count == 0) {
        status = parse_checked((slice){text.data, text.length + 1}, &document->tree, error);
        tnt_json_drop_entries(document);
        return status;
    }
    document->entry_count = s.list_count;
    document->unread = s.list;
    return parse_without((slice){text.data, text.length}, s.list, &document->tree, error);
}

json_entry tnt_json_next_entry(json_document *document)
{
    /* It starts with the bracket or a comma. */
    slice *unread = &document->unread;
    scanner s = {.at = unread->at + 1, .end = unread->at + unread->length};
    skip_space(&s);
    const char *start = s.at;
    scan_value(&s, 0);
    s.entry.text = slice_between(start, s.at);
    skip_space(&s);
    *unread = slice_between(s.at, s.end);
    return s.entry;
}

tnt_status tnt_json_parse_entry(const json_entry *entry, cJSON **tree, tnt_message *error)
{
    return parse_checked(entry->text, tree, error);
}

void tnt_json_drop_entries(json_document *document)
{
    free(document->text);
    *document = (json_document){.tree = document->tree};
}

void tnt_json_release(json_document *document)
{
    free(document->text);
    cJSON_Delete(document->tree);
}

tnt_status tnt_json_parse(const char *bytes, size_t length, cJSON **tree, tnt_message *error)
{
    json_document document;
    tnt_status status = tnt_json_parse_apart((slice){bytes, length}, NULL, &document, error);
    free(document.text);
    *tree = document.tree;
    return status;
}
