/* A wired cannon, drawn from above a layer at a time. Each drawing is cut to its own blocks. */
#include "show/parts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { X, Y, Z };
enum { PAGE_WIDTH = 100, CELL_WIDTH = 3, GAP = 4, MOST_ABREAST = 8, MOST_LETTERS = 26 };

typedef struct {
    char text[3];
} symbol;

typedef struct {
    const tnt_mount *mount;
    size_t letter_count;
    const char *lettered[MOST_LETTERS]; /* The states that have no symbol of their own. */
} drawing;

typedef struct {
    const tnt_block *const *blocks;
    size_t count;
    int32_t lo[3], hi[3];
    bool is_repeat;
    int32_t same_as; /* The y that it repeats. */
} layer;

/* A repeater's or comparator's `facing` is the side that its signal comes from. */
static char arrow_of(const char *state, bool is_reversed)
{
    static const char *const FACINGS[] = {"north", "south", "west", "east", "up", "down"};
    static const char ARROWS[] = "^v<>ud";
    cell_text facing = state_value(state, "facing");
    for (size_t i = 0; i < sizeof FACINGS / sizeof *FACINGS; i++)
        if (strcmp(facing.text, FACINGS[i]) == 0)
            return ARROWS[i ^ is_reversed];
    return '\0';
}

/* Empty if the state needs a letter. */
static symbol own_symbol(const char *state)
{
    static const struct {
        const char *name;
        symbol drawn;
    } PLAIN[] = {{"cobblestone", {"##"}}, {"glass", {"::"}}, {"redstone_wire", {"+"}}};
    cell_text name = bare_name(state);
    for (size_t i = 0; i < sizeof PLAIN / sizeof *PLAIN; i++)
        if (strcmp(name.text, PLAIN[i].name) == 0)
            return PLAIN[i].drawn;
    if (strcmp(name.text, "repeater") == 0)
        return (symbol){{state_value(state, "delay").text[0], arrow_of(state, true)}};
    if (strcmp(name.text, "comparator") == 0)
        return (symbol){{strstr(state, "mode=subtract") ? 'S' : 'C', arrow_of(state, true)}};
    if (strcmp(name.text, "dispenser") == 0)
        return (symbol){{'D', arrow_of(state, false)}};
    if (strcmp(name.text, "sticky_piston") == 0)
        return (symbol){{'P', arrow_of(state, false)}};
    if (strcmp(name.text, "stone_button") == 0 && strstr(state, "face=floor"))
        return (symbol){"B"};
    return (symbol){""};
}

/* States are lettered in the order in which they are first asked for. */
static symbol symbol_of(drawing *d, const char *state)
{
    symbol own = own_symbol(state);
    if (*own.text)
        return own;
    size_t i = 0;
    while (i < d->letter_count && strcmp(d->lettered[i], state) != 0)
        i++;
    if (i == MOST_LETTERS)
        return (symbol){"?"};
    d->lettered[i] = state;
    d->letter_count += i == d->letter_count;
    return (symbol){{(char)('a' + i)}};
}

static symbol symbol_at(drawing *d, const layer *l, int32_t x, int32_t z)
{
    for (size_t i = 0; i < l->count; i++)
        if (l->blocks[i]->cell[X] == x && l->blocks[i]->cell[Z] == z)
            return symbol_of(d, l->blocks[i]->state);
    return (symbol){"."};
}

/* The layer that starts with this block. */
static layer layer_from(const tnt_mount *mount, size_t first)
{
    layer l = {.blocks = mount->blocks + first};
    memcpy(l.lo, l.blocks[0]->cell, sizeof l.lo);
    memcpy(l.hi, l.blocks[0]->cell, sizeof l.hi);
    for (; first + l.count < mount->block_count && l.blocks[l.count]->cell[Y] == l.lo[Y]; l.count++)
        for (int axis = X; axis <= Z; axis++) {
            int32_t at = l.blocks[l.count]->cell[axis];
            l.lo[axis] = at < l.lo[axis] ? at : l.lo[axis];
            l.hi[axis] = at > l.hi[axis] ? at : l.hi[axis];
        }
    return l;
}

static bool looks_alike(drawing *d, const layer *a, const layer *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        const tnt_block *block = a->blocks[i];
        if (strcmp(symbol_of(d, block->state).text,
                   symbol_at(d, b, block->cell[X], block->cell[Z]).text) != 0)
            return false;
    }
    return a->count == b->count;
}

static void find_repeat(drawing *d, layer *l)
{
    for (size_t first = 0; !l->is_repeat && d->mount->blocks + first < l->blocks;) {
        layer lower = layer_from(d->mount, first);
        l->is_repeat = looks_alike(d, l, &lower);
        l->same_as = lower.lo[Y];
        first += lower.count;
    }
}

static cell_text title_of(const layer *l)
{
    if (l->is_repeat)
        return formatted("y = %" PRId32 " -> %" PRId32, l->lo[Y], l->same_as);
    return formatted("y = %" PRId32 ", x = %" PRId32 "..%" PRId32, l->lo[Y], l->lo[X], l->hi[X]);
}

static int label_width(const layer *l)
{
    size_t widths[] = {strlen(whole(l->lo[Z]).text), strlen(whole(l->hi[Z]).text)};
    return (int)widths[widths[1] > widths[0]];
}

static int width_of(const layer *l)
{
    int title = (int)strlen(title_of(l).text);
    int grid = l->is_repeat ? 0 : label_width(l) + CELL_WIDTH * (l->hi[X] - l->lo[X] + 1);
    return GAP + (grid > title ? grid : title);
}

static int height_of(const layer *l)
{
    return l->is_repeat ? 1 : l->hi[Z] - l->lo[Z] + 3;
}

/* A title, the x of each column, and then the rows. Returns how much it has printed. */
static int print_line(drawing *d, const layer *l, int line)
{
    if (line == 0)
        return printf("%s", title_of(l).text);
    int32_t z = l->lo[Z] + line - 2;
    int used = printf("%*s", label_width(l), line == 1 ? "" : whole(z).text);
    for (int32_t x = l->lo[X]; x <= l->hi[X]; x++)
        used += printf("%*s", CELL_WIDTH,
                       line > 1 ? symbol_at(d, l, x, z).text : whole(labs(x) % 100).text);
    return used;
}

static void show_abreast(drawing *d, const layer *layers, size_t count)
{
    int height = 0;
    for (size_t i = 0; i < count; i++)
        height = height_of(&layers[i]) > height ? height_of(&layers[i]) : height;
    putchar('\n');
    for (int line = 0; line < height; line++) {
        int owed = 2;
        for (const layer *l = layers; l < layers + count; l++) {
            if (line < height_of(l)) {
                printf("%*s", owed, "");
                owed = -print_line(d, l, line);
            }
            owed += width_of(l);
        }
        putchar('\n');
    }
}

static void show_legend(drawing *d)
{
    for (size_t i = 0; i < d->mount->block_count; i++)
        symbol_of(d, d->mount->blocks[i]->state);
    for (table t = table_start("rl"); table_pass(&t);) {
        TABLE_ROW(&t, "##", "cobblestone");
        TABLE_ROW(&t, "::", "glass");
        TABLE_ROW(&t, "+", tr("redstone dust; where it lies alone, leave it a cross"));
        TABLE_ROW(&t, "2>", tr("a repeater set to 2; place it looking the way of the arrow"));
        TABLE_ROW(&t, "C> S>", tr("a comparator, likewise; S subtracts, with its front torch lit"));
        TABLE_ROW(&t, "D> P>",
                  tr("a dispenser and a sticky piston, facing that way; u is up and d down"));
        TABLE_ROW(&t, "B", tr("the stone button, on the block below"));
        for (size_t i = 0; i < d->letter_count; i++)
            TABLE_ROW(&t, (char[]){(char)('a' + i), '\0'}, block_name(d->lettered[i]).text);
    }
}

void show_wired_layers(const tnt_mount *mount)
{
    drawing d = {.mount = mount};
    fputs(tr("\nLayers from the bottom up, with x across and z down (north is up). Columns are "
             "headed\n"
             "by the last two digits of x, and \"y = 70 -> 66\" is a layer the same as 66.\n"),
          stdout);
    show_legend(&d);
    layer abreast[MOST_ABREAST];
    size_t count = 0;
    int used = 0;
    for (size_t first = 0; first < mount->block_count;) {
        layer next = layer_from(mount, first);
        find_repeat(&d, &next);
        if (count == MOST_ABREAST || (count > 0 && used + width_of(&next) > PAGE_WIDTH)) {
            show_abreast(&d, abreast, count);
            count = 0;
            used = 0;
        }
        abreast[count++] = next;
        used += width_of(&next);
        first += next.count;
    }
    show_abreast(&d, abreast, count);
}
