/* A whole wired cannon in outline, from three sides, with its workings shown through the rest. */
#include "format/plot/pictures.h"

#include <string.h>

#define MOST_CELL 16.0
#define TITLE_HEIGHT 30.0

/* In the order of painting. */
typedef enum { PLAIN_PART, MOUNT_PART, REDSTONE_PART, DISPENSER_PART, BUTTON_PART, PARTS } part;

static const struct {
    style paint;
    double inset;
    const char *meaning;
} LOOKS[PARTS] = {
    [PLAIN_PART] = {STYLE_LOW_BLOCK, 0, WORDS("shaft and supports")},
    [MOUNT_PART] = {STYLE_BLOCK, 0, WORDS("mount")},
    [REDSTONE_PART] = {STYLE_SEATED_PROJECTILE, 0.3, WORDS("redstone")},
    [DISPENSER_PART] = {STYLE_TARGET_BOX, 0.1, WORDS("dispensers")},
    [BUTTON_PART] = {STYLE_CHARGES, 0.15, WORDS("button")},
};

typedef struct {
    int across, down; /* Axes; heights run up instead. */
    const char *title;
} side_view;

static const side_view VIEWS[] = {{AXIS_X, AXIS_Z, WORDS("from above")},
                                  {AXIS_X, AXIS_Y, WORDS("from the south")},
                                  {AXIS_Z, AXIS_Y, WORDS("from the west")}};
enum { VIEW_COUNT = sizeof VIEWS / sizeof *VIEWS };

static part part_of(const tnt_block *b)
{
    if (b->role == TNT_ROLE_DISPENSER)
        return DISPENSER_PART;
    if (is_of_mount(b))
        return MOUNT_PART;
    if (strstr(b->state, "_button"))
        return BUTTON_PART;
    return strstr(b->state, "power") ? REDSTONE_PART : PLAIN_PART;
}

static bool is_hidden(const tnt_mount *mount, size_t index, const side_view *view)
{
    const tnt_block *b = mount->blocks[index];
    for (const tnt_block *const *other = mount->blocks; other < mount->blocks + index; other++)
        if ((*other)->cell[view->across] == b->cell[view->across] &&
            (*other)->cell[view->down] == b->cell[view->down] && part_of(*other) == part_of(b))
            return true;
    return false;
}

static void draw_view(canvas *c, const tnt_mount *mount, const box3 *cells, const side_view *view,
                      point corner, double scale)
{
    tnt_draw_text(c, STYLE_LABEL, (point){corner.x, corner.y - 12}, "start",
                  PHRASE(c, view->title, NULL));
    for (part p = 0; p < PARTS; p++) {
        for (size_t i = 0; i < mount->block_count; i++) {
            if (part_of(mount->blocks[i]) != p || is_hidden(mount, i, view))
                continue;
            vec3 at = vec3_sub(vec3_of_cell(mount->blocks[i]->cell), cells->lo);
            at.y = cells->hi.y - cells->lo.y - at.y;
            point lo = {corner.x + (at.axis[view->across] + LOOKS[p].inset) * scale,
                        corner.y + (at.axis[view->down] + LOOKS[p].inset) * scale};
            double side = (1 - 2 * LOOKS[p].inset) * scale;
            tnt_draw_box(c, LOOKS[p].paint, lo, (point){lo.x + side, lo.y + side});
        }
    }
}

void tnt_picture_wired(canvas *c, const tnt_mount *mount)
{
    const int32_t *button = mount->wiring->button;
    box3 cells = {vec3_of_cell(mount->blocks[0]->cell), vec3_of_cell(mount->blocks[0]->cell)};
    for (size_t i = 0; i < mount->block_count; i++)
        box_include(&cells, vec3_of_cell(mount->blocks[i]->cell));
    vec3 size = vec3_add(vec3_sub(cells.hi, cells.lo), vec3_of(1, 1, 1));
    tnt_add_heading(c, WORDS("The whole cannon"));
    tnt_add_paragraph(c, STYLE_TEXT,
                      PHRASE(c, WORDS("{0} blocks, from {1} to {2}; the button is at {3}"),
                             BRIEF(mount->block_count), tnt_cell_name(cells.lo).text,
                             tnt_cell_name(cells.hi).text,
                             tnt_cell_name(vec3_of(button[0], button[1], button[2])).text));
    double column = (c->width - MARGIN) / VIEW_COUNT;
    double scale = lesser((column - MARGIN) / greater(size.x, size.z), MOST_CELL);
    double top = tnt_add_space(c, TITLE_HEIGHT + greater(size.y, size.z) * scale + 8);
    for (int i = 0; i < VIEW_COUNT; i++)
        draw_view(c, mount, &cells, &VIEWS[i], (point){MARGIN + i * column, top + TITLE_HEIGHT},
                  scale);
    for (part p = 0; p < PARTS; p++)
        tnt_add_key(c, LOOKS[p].paint, PHRASE(c, LOOKS[p].meaning, NULL));
}
