/* Bytes to cJSON's tree, after a strict check of the text. cJSON accepts much that is not JSON,
 * cuts some strings short without a word, and cannot say what is wrong with the rest. */
#include "format/json/field.h"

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
} scanner;

static const char DIGITS[] = "0123456789";
static const char WORD[] = "0123456789+-._abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

static void skip_space(scanner *s)
{
    s->at += strspn(s->at, " \t\r\n");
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
    for (s->at++; *s->at != '"';) {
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

static tnt_status scan_number(scanner *s)
{
    size_t length = strspn(s->at, WORD);
    scanner after = {s->at + length, s->end, s->error};
    if (is_at_full_width(&after)) {
        *s = after;
        return unexpected(s, WORDS("a value"));
    }
    const char *whole = s->at + (*s->at == '-');
    size_t digits = strspn(whole, DIGITS);
    bool whole_is_plain = digits == 1 || (digits > 1 && *whole != '0');
    bool point_is_bare = whole[digits] == '.' && strspn(whole + digits + 1, DIGITS) == 0;
    double value = 0;
    if (!whole_is_plain || point_is_bare || length > MAX_NUMBER_LENGTH ||
        !tnt_number_parse(s->at, length, &value))
        return FAIL(s->error, json_number, NULL, next_word(s).text);
    s->at += length;
    return TNT_OK;
}

static tnt_status scan_key(scanner *s)
{
    if (*s->at != '"')
        return unexpected(s, WORDS("a key in double quotes"));
    TRY(scan_string(s));
    skip_space(s);
    return take(s, ":") ? TNT_OK : unexpected(s, "':'");
}

static tnt_status scan_value(scanner *s, int depth);

static tnt_status scan_container(scanner *s, int depth)
{
    if (depth > MAX_DEPTH)
        return FAIL(s->error, json_too_deep, NULL, EXACT(MAX_DEPTH));
    bool is_object = *s->at++ == '{';
    const char *closer = is_object ? "}" : "]";
    skip_space(s);
    if (take(s, closer))
        return TNT_OK;
    for (;;) {
        if (is_object)
            TRY(scan_key(s));
        TRY(scan_value(s, depth));
        skip_space(s);
        if (take(s, closer))
            return TNT_OK;
        const char *comma = s->at;
        if (!take(s, ","))
            return unexpected(s, is_object ? WORDS("',' or '}'") : WORDS("',' or ']'"));
        skip_space(s);
        if (*s->at == *closer) {
            s->at = comma;
            return FAIL(s->error, json_trailing_comma, NULL, closer);
        }
    }
}

static tnt_status scan_value(scanner *s, int depth)
{
    skip_space(s);
    if (*s->at == '{' || *s->at == '[')
        return scan_container(s, depth + 1);
    if (*s->at == '"')
        return scan_string(s);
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

/* `text[length]` must be a terminator. An error carries its line and column. */
static tnt_status check_syntax(const char *text, size_t length, tnt_message *error)
{
    scanner s = {text, text + length, error};
    skip_space(&s);
    if (s.at == s.end)
        return FAIL(error, empty_file, NULL, NULL);
    tnt_status status = scan_value(&s, 0);
    if (status == TNT_OK) {
        skip_space(&s);
        if (s.at != s.end)
            status = FAIL(error, json_trailing_text, NULL, NULL);
    }
    if (status != TNT_OK && error)
        locate(text, s.at, error);
    return status;
}

/* Every parse writes a global inside cJSON. */
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;

tnt_status tnt_json_parse(const char *bytes, size_t length, cJSON **document, tnt_message *error)
{
    *document = NULL;
    if (length > TNT_MAX_SPEC_BYTES)
        return FAIL(error, file_too_large, NULL, BRIEF(TNT_MAX_SPEC_BYTES));
    text_buffer text = {0};
    tnt_status status = tnt_encoding_decode(bytes, length, &text, error);
    if (status == TNT_OK)
        status = check_syntax(text.data, text.length, error);
    if (status == TNT_OK) {
        pthread_mutex_lock(&parser_lock);
        *document = cJSON_ParseWithLengthOpts(text.data, text.length + 1, NULL, true);
        pthread_mutex_unlock(&parser_lock);
        if (!*document)
            status = OUT_OF_MEMORY(error);
    }
    free(text.data);
    return status;
}
