#include "format/plot/drawing/styles.h"

typedef enum {
    NONE,
    PAPER,
    INK,
    MUTED,
    FAINT,
    STONE,
    ACCENT,
    BLUE,
    RAMP,
    COLOURS = RAMP + SHADES
} colour;

/* Light, then dark. Orange and blue stay apart in every kind of colour blindness, and the ramp
 * changes in lightness. */
static const char *const PALETTES[2][COLOURS] = {
    {"none", "#ffffff", "#1f2429", "#5c6670", "#e6e9ed", "#b4bcc5", "#d9480f", "#1971c2", "#fdd49e",
     "#fba55c", "#ec6c22", "#b83c0a", "#6e2206"},
    {"none", "#1c2026", "#e9ecef", "#a0a9b4", "#30363f", "#5d6773", "#ff8a4c", "#66b3ff", "#66351f",
     "#a34d22", "#e5702f", "#ffa770", "#ffe0c2"},
};

#define LINE "M-9 0h18"
#define SWATCH "M-6-6h12v12h-12z"
#define DOT "M-2.2 0a2.2 2.2 0 1 0 4.4 0a2.2 2.2 0 1 0-4.4 0"
#define DISC "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0"
#define RING "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0"
#define CRISP "shape-rendering:crispEdges"

static const struct {
    const char *name;
    colour fill, stroke;
    const char *more, *glyph;
} STYLES[STYLE_COUNT] = {
#define STYLE(id, ...) {__VA_ARGS__},
#include "format/plot/drawing/styles.def"
#undef STYLE
};

const char *tnt_style_class(style s)
{
    return STYLES[s].name;
}

const char *tnt_style_glyph(style s)
{
    return STYLES[s].glyph;
}

/* Without CSS variables, which some renderers lack. */
static void put_rules(text_buffer *out, bool is_dark)
{
    for (style s = 0; s < STYLE_COUNT; s++)
        PUT(out, ".", STYLES[s].name, "{fill:", PALETTES[is_dark][STYLES[s].fill],
            ";stroke:", PALETTES[is_dark][STYLES[s].stroke], ";", is_dark ? "" : STYLES[s].more,
            "}");
}

void tnt_style_sheet(text_buffer *out)
{
    tnt_text_put(out, "<style>\n");
    put_rules(out, false);
    tnt_text_put(out, "\n@media (prefers-color-scheme:dark){");
    put_rules(out, true);
    tnt_text_put(out, "}\n</style>\n");
}
