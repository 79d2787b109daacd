/* The canvas: its text, shapes and legends. */
#include "format/plot/drawing/drawing.h"

#include "base/options.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define MOST_WIDTH 4000
#define LEAST_WIDTH 280
#define KEY_INDENT 26.0
#define KEY_GAP 9.0

tnt_status tnt_canvas_begin(canvas *c, const tnt_plot_options *options, tnt_message *error)
{
    *c = (canvas){.options = TNT_PLOT_OPTIONS_DEFAULT};
    TRY(tnt_take_options(&c->options, sizeof c->options, options, error));
    c->width = c->options.width;
    if (c->width < LEAST_WIDTH || c->width > MOST_WIDTH)
        return FAIL(error, out_of_range, "width", BRIEF(c->width), BRIEF(LEAST_WIDTH),
                    BRIEF(MOST_WIDTH));
    return TNT_OK;
}

tnt_status tnt_canvas_finish(canvas *c, char **svg, tnt_message *error)
{
    text_buffer drawn = c->body;
    bool is_blank = c->bottom == 0;
    double height = ceil(c->bottom + MARGIN);
    c->body = (text_buffer){.failed = drawn.failed || c->title.failed};
    tnt_svg(c,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%f' height='%f' viewBox='0 0 %f %f' "
            "role='img' font-family='system-ui,sans-serif' font-size='12' "
            "stroke-linejoin='round'>\n<title>%s</title>\n",
            c->width, height, c->width, height, c->title.data ? c->title.data : "");
    tnt_style_sheet(&c->body);
    tnt_draw_box(c, STYLE_PAPER, (point){0, 0}, (point){c->width, height});
    tnt_text_add(&c->body, drawn.data, drawn.length);
    tnt_svg(c, "</svg>\n");
    free(drawn.data);
    free(c->title.data);
    char *text = tnt_text_finish(&c->body);
    *svg = is_blank ? NULL : text;
    if (!text)
        return OUT_OF_MEMORY(error);
    if (is_blank)
        free(text);
    return TNT_OK;
}

static const char *translated_or_english(const char *english, void *context)
{
    const tnt_plot_options *options = context;
    const char *other =
        options->translate ? options->translate(english, options->translate_context) : NULL;
    return other ? other : english;
}

phrase tnt_phrase(const canvas *c, const char *english, const char *const *arguments)
{
    tnt_plot_options options = c->options;
    tnt_message message = {.pattern = english};
    for (size_t i = 0; i < TNT_MESSAGE_ARGUMENTS && arguments[i]; i++)
        snprintf(message.arguments[i], sizeof message.arguments[i], "%s", arguments[i]);
    tnt_message_translate(&message, translated_or_english, &options);
    phrase filled;
    memcpy(filled.text, message.text, sizeof filled.text);
    return filled;
}

/* What XML cannot hold at all becomes a question mark. */
static void put_escaped(text_buffer *out, const char *text)
{
    static const char SPECIAL[] = "<>&'\"";
    static const char *const ENTITIES[] = {"&lt;", "&gt;", "&amp;", "&apos;", "&quot;"};
    for (const char *end = text + strlen(text); text < end;) {
        size_t length = tnt_utf8_length(text, (size_t)(end - text));
        const char *special = strchr(SPECIAL, *text);
        bool is_noncharacter =
            length == 3 && memcmp(text, "\xEF\xBF", 2) == 0 && (unsigned char)text[2] >= 0xBE;
        if (special)
            tnt_text_put(out, ENTITIES[special - SPECIAL]);
        else if (length == 0 || (unsigned char)*text < ' ' || is_noncharacter)
            tnt_text_put(out, "?");
        else
            tnt_text_add(out, text, length);
        text += length ? length : 1;
    }
}

void tnt_svg(canvas *c, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (const char *slot; (slot = strchr(format, '%')); format = slot + 2) {
        tnt_text_add(&c->body, format, (size_t)(slot - format));
        if (slot[1] == 's')
            put_escaped(&c->body, va_arg(values, const char *));
        else
            tnt_text_put(&c->body, tnt_number_rounded(va_arg(values, double), 1).text);
    }
    va_end(values);
    tnt_text_put(&c->body, format);
}

static bool is_wide(char lead)
{
    return (unsigned char)lead >= 0xE2;
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static double byte_width(char byte)
{
    if (continues_character(byte))
        return 0;
    if (is_wide(byte) || strchr("mwMW@%", byte))
        return 12;
    if (strchr(" .,:;'!()[]-fijlrt", byte))
        return 4.4;
    return (byte >= 'A' && byte <= 'Z') || strchr("=<>&+#~", byte) ? 9.5 : 7.6;
}

double tnt_text_width(const char *text)
{
    double width = 0;
    for (; *text; text++)
        width += byte_width(*text);
    return width;
}

void tnt_draw_text(canvas *c, style s, point at, const char *anchor, const char *text)
{
    const double middle_to_baseline = 4;
    tnt_svg(c, "<text class='%s' x='%f' y='%f' text-anchor='%s'>%s</text>\n", tnt_style_class(s),
            at.x, at.y + middle_to_baseline, anchor, text);
}

void tnt_draw_mark(canvas *c, style s, point at)
{
    tnt_svg(c, "<path class='%s' transform='translate(%f %f)' d='%s'/>\n", tnt_style_class(s), at.x,
            at.y, tnt_style_glyph(s));
}

void tnt_draw_line(canvas *c, style s, point from, point to)
{
    tnt_svg(c, "<line class='%s' x1='%f' y1='%f' x2='%f' y2='%f'/>\n", tnt_style_class(s), from.x,
            from.y, to.x, to.y);
}

void tnt_draw_box(canvas *c, style s, point corner, point opposite)
{
    tnt_svg(c, "<rect class='%s' x='%f' y='%f' width='%f' height='%f'/>\n", tnt_style_class(s),
            lesser(corner.x, opposite.x), lesser(corner.y, opposite.y), fabs(corner.x - opposite.x),
            fabs(corner.y - opposite.y));
}

double tnt_add_space(canvas *c, double height)
{
    double top = c->bottom;
    c->bottom += height;
    c->legend_x = 0;
    return top;
}

/* The bytes that go on one line: up to a space or a wide letter, if there is one. */
static size_t line_length(const char *text, double room)
{
    size_t fits = 0;
    size_t last_break = 0;
    for (; text[fits] && fits + 4 < sizeof(phrase); fits++) {
        bool is_wide_punctuation = strncmp(text + fits, "\xE3\x80", 2) == 0;
        if (text[fits] == ' ' || (is_wide(text[fits]) && !is_wide_punctuation) ||
            (fits > 0 && text[fits - 1] == ',' && text[fits] >= 'a' &&
             !continues_character(text[fits])))
            last_break = fits;
        room -= byte_width(text[fits]);
        if (room < 0)
            break;
    }
    return text[fits] && last_break > 0 ? last_break : fits;
}

static void add_lines(canvas *c, style s, double left, const char *text)
{
    double room = (c->width - MARGIN - left) / (s == STYLE_HEADING ? 1.3 : 1);
    while (*text) {
        phrase line;
        size_t length = line_length(text, room);
        snprintf(line.text, sizeof line.text, "%.*s", (int)length, text);
        tnt_draw_text(c, s, (point){left, tnt_add_space(c, LINE_HEIGHT) + LINE_HEIGHT / 2}, "start",
                      line.text);
        text += length + strspn(text + length, " ");
    }
}

void tnt_add_paragraph(canvas *c, style s, const char *text)
{
    add_lines(c, s, MARGIN, text);
}

void tnt_add_heading(canvas *c, const char *english)
{
    phrase heading = tnt_phrase(c, english, (const char *const[]){NULL});
    PUT(&c->title, c->title.length ? " / " : "", heading.text);
    tnt_add_space(c, c->bottom > 0 ? 1.5 * MARGIN : MARGIN);
    tnt_add_paragraph(c, STYLE_HEADING, heading.text);
    tnt_add_space(c, 2);
}

/* Writes a legend's entry, on the last row if it fits, and returns where its symbol goes. */
static point add_key_text(canvas *c, const char *text)
{
    double width = KEY_INDENT + tnt_text_width(text);
    double left = c->legend_x;
    if (left > 0 && left + width < c->width - MARGIN) {
        c->bottom -= LINE_HEIGHT;
    } else {
        left = MARGIN;
        c->bottom += 4;
    }
    point symbol = {left + 10, c->bottom + LINE_HEIGHT / 2};
    add_lines(c, STYLE_TEXT, left + KEY_INDENT, text);
    c->legend_x = left + width + KEY_GAP;
    return symbol;
}

void tnt_add_key(canvas *c, style s, const char *text)
{
    tnt_svg(c, "<g class='key'>");
    tnt_draw_mark(c, s, add_key_text(c, text));
    tnt_svg(c, "</g>\n");
}

void tnt_add_lettered_key(canvas *c, const char *letter, const char *text)
{
    tnt_svg(c, "<g class='key'>");
    tnt_draw_text(c, STYLE_LABEL, add_key_text(c, text), "middle", letter);
    tnt_svg(c, "</g>\n");
}
