/* The blocks around a cannon, layer by layer from above, with each TNT in its place. */
#include "format/plot/pictures.h"
#include "mount/mount.h"
#include "world/world.h"

#include <stdio.h>

enum { MOST_PARTS = 26, CELLS_AROUND = 3 };
#define BLAST_CELLS 8
#define LEAST_CELL 27.0
#define MOST_CELL 52.0

typedef struct {
    const char *state;
    size_t count;
} part_tally;

typedef struct {
    canvas *canvas;
    const tnt_spec *spec;
    const tnt_shot *shot;
    existing_mount mount;
    box3 cells; /* The least and greatest that are drawn. */
    size_t part_count;
    part_tally parts[MOST_PARTS];
    bool is_used[STYLE_COUNT];
    double cell_size;
    point corner; /* Of the layer being drawn. */
} plan_view;

static bool is_visible(const block *b)
{
    return b && !block_is_air(b);
}

static bool is_shown(const tnt_shot *shot, size_t stack)
{
    vec3 apart = vec3_sub(vec3_load(shot->charges[stack]->position), vec3_load(shot->start));
    return shot->charges[stack]->count > 0 && vec3_length(apart) <= BLAST_CELLS;
}

/* A mount's own cells, or else those near the TNT. False if no block is there. */
static bool choose_cells(plan_view *v)
{
    vec3 site = vec3_floor(vec3_load(v->shot->start));
    v->cells = (box3){site, site};
    for (size_t k = 0; k < v->shot->charge_count; k++)
        if (is_shown(v->shot, k))
            box_include(&v->cells, vec3_floor(vec3_load(v->shot->charges[k]->position)));
    box3 near = box_grown(&v->cells, CELLS_AROUND);
    bool any = false;
    for (size_t i = 0; i < v->spec->blocks.count; i++) {
        const block *b = &v->spec->blocks.blocks[i];
        if (is_visible(b) && (v->mount.is_found ? tnt_mount_piece(&v->mount, b) != NULL
                                                : box_distance(&near, b->cell) == 0)) {
            box_include(&v->cells, b->cell);
            any = true;
        }
    }
    return any;
}

/* States are lettered as they first appear, from the bottom up, as in the command's text. */
static char count_part(plan_view *v, const block *b)
{
    if (!b->state || (v->mount.is_found && !tnt_mount_piece(&v->mount, b)))
        return '\0';
    size_t i = 0;
    while (i < v->part_count && strcmp(v->parts[i].state, b->state) != 0)
        i++;
    if (i == MOST_PARTS)
        return '\0';
    v->part_count += i == v->part_count;
    v->parts[i] = (part_tally){b->state, v->parts[i].count + 1};
    return (char)('a' + i);
}

static point pixel(const plan_view *v, vec3 place)
{
    return (point){v->corner.x + (place.x - v->cells.lo.x) * v->cell_size,
                   v->corner.y + (place.z - v->cells.lo.z) * v->cell_size};
}

static point middle_of(const plan_view *v, vec3 cell)
{
    return pixel(v, vec3_add(cell, vec3_of(0.5, 0, 0.5)));
}

static void draw_box(plan_view *v, style s, box3 box)
{
    tnt_draw_box(v->canvas, s, pixel(v, box.lo), pixel(v, box.hi));
    v->is_used[s] = true;
}

static void draw_block(plan_view *v, const block *b)
{
    box3 whole = box_of_cell(b->cell);
    if (b->is_wet)
        draw_box(v, STYLE_WATER, whole);
    if (b->collision.count == 0 && !b->is_empty)
        draw_box(v, STYLE_OPEN_BLOCK, box_grown(&whole, -0.12));
    for (int tall = 0; tall < 2; tall++)
        for (size_t i = 0; i < b->collision.count; i++)
            if ((b->collision.boxes[i].hi.y >= 1) == tall)
                draw_box(v, tall ? STYLE_BLOCK : STYLE_LOW_BLOCK,
                         box_moved(&b->collision.boxes[i], b->cell));
}

static bool is_thin_in_the_middle(const shape *s)
{
    bool is_thin = false;
    for (const box3 *box = s->boxes; box && box < s->boxes + s->count; box++) {
        if (box_distance(box, vec3_of(0.5, box->lo.y, 0.5)) > 0)
            continue;
        if (lesser(box->hi.x - box->lo.x, box->hi.z - box->lo.z) > 0.4)
            return false;
        is_thin = true;
    }
    return is_thin;
}

static vec3 priming_cell_of(const plan_view *v, int seat)
{
    vec3 cell = v->mount.site;
    for (int axis = 0; axis < AXES; axis++)
        cell.axis[axis] += v->mount.primed[seat].axis[axis];
    return cell;
}

/* The way that an arrow points into the cell, or zero. */
static vec3 shove_into(const plan_view *v, vec3 cell)
{
    for (int seat = 0; v->mount.is_found && seat < SEATS; seat++)
        for (int axis = AXIS_X; axis < AXES; axis += 2) {
            vec3 way = VEC3_ZERO;
            way.axis[axis] = v->mount.shoves[seat].axis[axis];
            if (vec3_equal(vec3_add(priming_cell_of(v, seat), way), cell))
                return way;
        }
    return VEC3_ZERO;
}

/* The letter steps aside from a post, a chain or an arrow, which it would hide. */
static void draw_letter(plan_view *v, const block *b)
{
    char letter[] = {count_part(v, b), '\0'};
    vec3 away = shove_into(v, b->cell);
    vec3 aside = vec3_scale(away, 0.15);
    if (is_thin_in_the_middle(&b->collision))
        aside = vec3_of(away.x > 0 ? 0.32 : -0.32, 0, away.z < 0 ? -0.32 : 0.32);
    if (letter[0])
        tnt_draw_text(v->canvas, STYLE_LABEL, middle_of(v, vec3_add(b->cell, aside)), "middle",
                      letter);
}

static void each_block(plan_view *v, double y, void (*draw)(plan_view *v, const block *b))
{
    vec3 size = vec3_sub(v->cells.hi, v->cells.lo);
    for (int z = 0; z <= (int)size.z; z++) {
        for (int x = 0; x <= (int)size.x; x++) {
            const block *b =
                tnt_blocks_at(&v->spec->blocks, vec3_of(v->cells.lo.x + x, y, v->cells.lo.z + z));
            if (is_visible(b) && !b->is_terrain)
                draw(v, b);
        }
    }
}

static void draw_seated(plan_view *v, style s, tnt_projectile type, const double feet[3], double y)
{
    if (floor(feet[AXIS_Y]) == y)
        draw_box(v, s, tnt_entity_box(type, vec3_load(feet)));
}

/* An arrow leaves the cell for each shove, numbered in their order. */
static void draw_priming(plan_view *v, int seat)
{
    vec3 cell = priming_cell_of(v, seat);
    point middle = middle_of(v, cell);
    draw_box(v, STYLE_PRIMED, box_of_cell(cell));
    for (int axis = AXIS_X; axis < AXES; axis += 2) {
        double way = v->mount.shoves[seat].axis[axis];
        point unit = {axis == AXIS_X ? way : 0, axis == AXIS_Z ? way : 0};
        double out = greater(v->cell_size / 2, 14);
        tnt_svg(v->canvas, "<path class='%s' transform='matrix(%f %f %f %f %f %f)' d='%s'/>\n",
                tnt_style_class(STYLE_SHOVE), unit.x, unit.y, -unit.y, unit.x,
                middle.x + out * unit.x, middle.y + out * unit.y, tnt_style_glyph(STYLE_SHOVE));
        /* Beside its arrow's tail, and away from the other arrow. */
        double along = v->cell_size / 2 - 5;
        double across = -10.0 * v->mount.shoves[seat].axis[AXIS_X + AXIS_Z - axis];
        point number = axis == AXIS_X ? (point){middle.x + along * way, middle.y + across}
                                      : (point){middle.x + across, middle.y + along * way};
        tnt_draw_text(v->canvas, STYLE_NOTE, number, "middle", axis == AXIS_X ? "1" : "2");
    }
    tnt_draw_text(v->canvas, STYLE_LABEL, middle, "middle", seat == PROJECTILE_SEAT ? "P" : "C");
}

static double label_width(const plan_view *v, int axis)
{
    return greater(tnt_text_width(ROUNDED(v->cells.lo.axis[axis])),
                   tnt_text_width(ROUNDED(v->cells.hi.axis[axis])));
}

static void draw_grid(const plan_view *v)
{
    canvas *c = v->canvas;
    point lo = v->corner;
    point hi = pixel(v, vec3_add(v->cells.hi, vec3_of(1, 1, 1)));
    vec3 size = vec3_sub(v->cells.hi, v->cells.lo);
    double width = label_width(v, AXIS_X);
    int stride = (int)ceil((width + 6) / v->cell_size);
    for (int i = 0; i <= (int)size.x; i++) {
        double x = lo.x + i * v->cell_size;
        tnt_draw_line(c, STYLE_GRID, (point){x, lo.y}, (point){x, hi.y});
        if (i % stride == 0 && x + (v->cell_size + width) / 2 < hi.x + MARGIN)
            tnt_draw_text(c, STYLE_NOTE, (point){x + v->cell_size / 2, hi.y + 11}, "middle",
                          ROUNDED(v->cells.lo.x + i));
    }
    stride = (int)ceil(LINE_HEIGHT / v->cell_size);
    for (int i = 0; i <= (int)size.z; i++) {
        double y = lo.y + i * v->cell_size;
        tnt_draw_line(c, STYLE_GRID, (point){lo.x, y}, (point){hi.x, y});
        if (i % stride == 0)
            tnt_draw_text(c, STYLE_NOTE, (point){lo.x - 6, y + v->cell_size / 2}, "end",
                          ROUNDED(v->cells.lo.z + i));
    }
    tnt_draw_box(c, STYLE_FRAME, lo, hi);
}

static void draw_layer(plan_view *v, double y)
{
    canvas *c = v->canvas;
    const tnt_shot *shot = v->shot;
    tnt_svg(c, "<g class='layer'>\n");
    tnt_draw_text(c, STYLE_LABEL, (point){v->corner.x, v->corner.y - 12}, "start",
                  PHRASE(c, WORDS("y = {0}"), ROUNDED(y)));
    draw_grid(v);
    each_block(v, y, draw_block);
    for (size_t k = 0; k < shot->charge_count; k++)
        if (is_shown(shot, k))
            draw_seated(v, STYLE_SEATED_CHARGES, TNT_PRIMED_TNT, shot->charges[k]->position, y);
    draw_seated(v, STYLE_SEATED_PROJECTILE, v->spec->info.projectile, shot->start, y);
    each_block(v, y, draw_letter);
    for (int seat = 0; v->mount.is_found && seat < SEATS; seat++)
        if (priming_cell_of(v, seat).y == y)
            draw_priming(v, seat);
    tnt_svg(c, "</g>\n");
}

/* As many side by side as leave the cells readable. */
static void draw_layers(plan_view *v)
{
    const double title_height = 32;
    canvas *c = v->canvas;
    vec3 size = vec3_add(vec3_sub(v->cells.hi, v->cells.lo), vec3_of(1, 1, 1));
    double gutter = MARGIN + label_width(v, AXIS_Z) + 6;
    double room = c->width - MARGIN;
    int across = (int)clamp(floor(room / (gutter + size.x * LEAST_CELL)), 1, size.y);
    across = (int)ceil(size.y / ceil(size.y / across));
    v->cell_size = floor(lesser((room / across - gutter) / size.x, MOST_CELL));
    for (int layer = 0; layer < (int)size.y; layer++) {
        if (layer % across == 0)
            v->corner.y =
                tnt_add_space(c, title_height + size.z * v->cell_size + 22) + title_height;
        v->corner.x = gutter + (layer % across) * (gutter + size.x * v->cell_size);
        draw_layer(v, v->cells.lo.y + layer);
    }
}

static void add_seat_key(canvas *c, style s, const char *english, const double feet[3])
{
    tnt_add_key(
        c, s,
        PHRASE(c, english, ROUNDED(feet[AXIS_X]), ROUNDED(feet[AXIS_Y]), ROUNDED(feet[AXIS_Z])));
}

static void add_symbol_keys(const plan_view *v)
{
    static const char *const MEANINGS[STYLE_COUNT] = {
        [STYLE_BLOCK] = WORDS("solid to the top of its cell"),
        [STYLE_LOW_BLOCK] = WORDS("solid, but lower"),
        [STYLE_OPEN_BLOCK] = WORDS("not solid"),
        [STYLE_WATER] = WORDS("water"),
        [STYLE_PRIMED] = WORDS("lit here: charges C, projectile P"),
    };
    canvas *c = v->canvas;
    for (style s = 0; s < STYLE_COUNT; s++)
        if (MEANINGS[s] && v->is_used[s])
            tnt_add_key(c, s, PHRASE(c, MEANINGS[s], NULL));
    if (v->mount.is_found)
        tnt_add_key(c, STYLE_SHOVE, PHRASE(c, WORDS("shoves, in order"), NULL));
    if (v->is_used[STYLE_SEATED_CHARGES])
        add_seat_key(c, STYLE_SEATED_CHARGES,
                     v->shot->charge_count == 1 ? WORDS("charges, feet at {0}, {1}, {2}")
                                                : WORDS("charges"),
                     v->shot->charges[0]->position);
    add_seat_key(c, STYLE_SEATED_PROJECTILE, WORDS("projectile, feet at {0}, {1}, {2}"),
                 v->shot->start);
}

static void add_part_keys(const plan_view *v)
{
    const double column_width = 386;
    canvas *c = v->canvas;
    tnt_add_space(c, 10);
    for (size_t i = 0; i < v->part_count; i++) {
        if (c->legend_x > 0)
            c->legend_x = MARGIN + column_width * ceil((c->legend_x - MARGIN) / column_width);
        char name[TNT_BLOCK_NAME_SIZE];
        tnt_block_name(v->parts[i].state, name);
        tnt_add_lettered_key(c, (char[]){(char)('a' + i), '\0'},
                             PHRASE(c, WORDS("{0} × {1}"), BRIEF(v->parts[i].count), name));
    }
}

void tnt_picture_mount(canvas *c, const tnt_spec *spec, const tnt_shot *shot)
{
    tnt_spec as_built = *spec;
    as_built.mount.built_at = vec3_load(shot->start);
    plan_view v = {.canvas = c, .spec = spec, .shot = shot, .mount = tnt_find_mount(&as_built)};
    if (!choose_cells(&v))
        return;
    tnt_add_heading(c, WORDS("The mount, layer by layer"));
    tnt_add_paragraph(
        c, STYLE_NOTE,
        PHRASE(c, WORDS("From above, in blocks: x across, z down, north is up"), NULL));
    draw_layers(&v);
    add_symbol_keys(&v);
    add_part_keys(&v);
}
