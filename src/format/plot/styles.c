#include "format/plot/styles.h"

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
    [STYLE_PAPER] = {"paper", PAPER, NONE, "", ""},
    [STYLE_HEADING] = {"heading", INK, NONE, "font-size:14px;font-weight:600", ""},
    [STYLE_TEXT] = {"text", INK, NONE, "", ""},
    [STYLE_NOTE] = {"note", MUTED, NONE, "", ""},
    [STYLE_LABEL] = {"label", INK, PAPER, "stroke-width:2.5;paint-order:stroke;font-weight:600",
                     ""},
    [STYLE_GRID] = {"grid", NONE, FAINT, CRISP, ""},
    [STYLE_FRAME] = {"frame", NONE, STONE, CRISP, ""},
    [STYLE_PATH] = {"path", NONE, ACCENT, "stroke-width:2", LINE},
    [STYLE_FORMULAS] = {"formulas", NONE, INK, "stroke-width:1.2;stroke-dasharray:5 4", LINE},
    [STYLE_TICK] = {"tick", PAPER, ACCENT, "stroke-width:1.4", DOT},
    [STYLE_START] = {"start", INK, PAPER, "", "M0-6L5.5 4h-11z"},
    [STYLE_LANDING] = {"landing", ACCENT, PAPER, "", DISC},
    [STYLE_CHARGES] = {"charges", PAPER, INK, "stroke-width:1.4", "M-4-4h8v8h-8z"},
    [STYLE_TARGET] = {"target", PAPER, BLUE, "stroke-width:1.8;fill-opacity:.6",
                      RING "M-11 0h4M7 0h4M0-11v4M0 7v4"},
    [STYLE_TARGET_BOX] = {"target-box", BLUE, BLUE, "stroke-width:1.6;fill-opacity:.25", SWATCH},
    [STYLE_TOLERANCE] = {"tolerance", BLUE, BLUE, "fill-opacity:.13;stroke-opacity:.45", RING},
    [STYLE_GROUND] = {"ground", STONE, MUTED, "fill-opacity:.4", SWATCH},
    [STYLE_FLOOR] = {"floor", NONE, MUTED, "stroke-width:1.5;stroke-dasharray:2 3", LINE},
    [STYLE_CEILING] = {"ceiling", NONE, MUTED, "stroke-width:1.5;stroke-dasharray:8 3 2 3", LINE},
    [STYLE_BLOCK] = {"block", STONE, MUTED, "stroke-width:.8", SWATCH},
    [STYLE_LOW_BLOCK] = {"low-block", STONE, MUTED, "stroke-width:.8;fill-opacity:.35", SWATCH},
    [STYLE_OPEN_BLOCK] = {"open-block", NONE, MUTED, "stroke-dasharray:1.5 2", SWATCH},
    [STYLE_WATER] = {"water", BLUE, NONE, "fill-opacity:.3", SWATCH},
    [STYLE_SEATED_PROJECTILE] = {"seated-projectile", ACCENT, ACCENT,
                                 "stroke-width:2;fill-opacity:.45", SWATCH},
    [STYLE_SEATED_CHARGES] = {"seated-charges", ACCENT, INK, "stroke-width:2;fill-opacity:.15",
                              SWATCH},
    [STYLE_PRIMED] = {"primed", NONE, ACCENT, "stroke-width:1.6;stroke-dasharray:4 2", SWATCH},
    [STYLE_SHOVE] = {"shove", NONE, INK, "stroke-width:1.6", "M-8 0H8m-4-4l4 4-4 4"},
    [STYLE_SHOT] = {"shot", ACCENT, NONE, "fill-opacity:.55", DOT},
    [STYLE_MEAN] = {"mean", NONE, INK, "stroke-width:2", "M-6 0h12M0-6v12"},
    [STYLE_RADIUS] = {"radius", NONE, INK, "stroke-width:1.2;stroke-dasharray:4 3", RING},
    [STYLE_HIT] = {"hit", BLUE, NONE, "", "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0"},
    [STYLE_MISS] = {"miss", NONE, ACCENT, "stroke-width:1.6", "M-3-3l6 6m0-6l-6 6"},
    [STYLE_SHADE] = {"shade0", RAMP, NONE, CRISP, SWATCH},
    {"shade1", RAMP + 1, NONE, CRISP, SWATCH},
    {"shade2", RAMP + 2, NONE, CRISP, SWATCH},
    {"shade3", RAMP + 3, NONE, CRISP, SWATCH},
    {"shade4", RAMP + 4, NONE, CRISP, SWATCH},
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
    for (style s = 0; s < STYLE_COUNT; s++) {
        const char *pieces[] = {".",        STYLES[s].name,
                                "{fill:",   PALETTES[is_dark][STYLES[s].fill],
                                ";stroke:", PALETTES[is_dark][STYLES[s].stroke],
                                ";",        is_dark ? "" : STYLES[s].more,
                                "}"};
        for (size_t i = 0; i < sizeof pieces / sizeof *pieces; i++)
            tnt_text_put(out, pieces[i]);
    }
}

void tnt_style_sheet(text_buffer *out)
{
    tnt_text_put(out, "<style>\n");
    put_rules(out, false);
    tnt_text_put(out, "\n@media (prefers-color-scheme:dark){");
    put_rules(out, true);
    tnt_text_put(out, "}\n</style>\n");
}
