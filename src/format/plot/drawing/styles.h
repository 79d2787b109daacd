/* How each kind of thing is painted. Things differ in shape as well as in colour. */
#ifndef TNT_STYLES_H
#define TNT_STYLES_H

#include "base/text.h"

#define SHADES 5

typedef enum {
#define STYLE(id, ...) STYLE_##id,
#include "format/plot/drawing/styles.def"
#undef STYLE
    STYLE_COUNT
} style;

const char *tnt_style_class(style s);

/* The path of its marker, or of its sample in a legend, around the origin. */
const char *tnt_style_glyph(style s);

/* The <style> element, for light and dark. */
void tnt_style_sheet(text_buffer *out);

#endif
