/* How each kind of thing is painted. Things differ in shape as well as in colour. */
#ifndef TNT_STYLES_H
#define TNT_STYLES_H

#include "base/text.h"

#define SHADES 5

typedef enum {
    STYLE_PAPER,
    STYLE_HEADING,
    STYLE_TEXT,
    STYLE_NOTE,
    STYLE_LABEL,
    STYLE_GRID,
    STYLE_FRAME,
    STYLE_PATH,
    STYLE_FORMULAS,
    STYLE_TICK,
    STYLE_START,
    STYLE_LANDING,
    STYLE_CHARGES,
    STYLE_TARGET,
    STYLE_TARGET_BOX,
    STYLE_TOLERANCE,
    STYLE_GROUND,
    STYLE_FLOOR,
    STYLE_CEILING,
    STYLE_BLOCK,
    STYLE_LOW_BLOCK,
    STYLE_OPEN_BLOCK,
    STYLE_WATER,
    STYLE_SEATED_PROJECTILE,
    STYLE_SEATED_CHARGES,
    STYLE_PRIMED,
    STYLE_SHOVE,
    STYLE_SHOT,
    STYLE_MEAN,
    STYLE_RADIUS,
    STYLE_HIT,
    STYLE_MISS,
    STYLE_SHADE, /* The first of SHADES. */
    STYLE_COUNT = STYLE_SHADE + SHADES
} style;

const char *tnt_style_class(style s);

/* The path of its marker, or of its sample in a legend, around the origin. */
const char *tnt_style_glyph(style s);

/* The <style> element, for light and dark. */
void tnt_style_sheet(text_buffer *out);

#endif
