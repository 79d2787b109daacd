/* The key `trough`: the classic water cannon as its builder would describe it, laid out in blocks.
 *
 * From above, facing right. Dust (+) and repeaters (>) lie on the walls and beside them:
 *
 *       + + + > > > > > +
 *       +               +
 *       + + + + D D D . P      D  a charge's dispenser, under the dust
 *     B + ~ ~ ~ ~ ~ ~ ~ M      P  the projectile's, over the wall
 *       + + + + D D D . .      M  the mouth, B the button, ~ water
 */
#include "base/words.h"
#include "format/spec/values.h"
#include "world/catalogue.h"

#include <stdio.h>
#include <stdlib.h>

enum { LONGEST = 8, MOST_REPEATERS = 10, MOST_BLOCKS = 200, WIRING_ROW = -3, LOAD = 64 };

static const char *const HEADINGS[] = {"north", "east", "south", "west", NULL};
static const char *const WATERS[] = {"flowing", "still", NULL};
static const char WALL[] = "minecraft:cobblestone";

/* Places are counted ahead, up and to the right from the water at the back. */
typedef struct {
    vec3 at;
    int heading;
    int length, dispensers;
    int is_still;
    const char *mouth;
    int repeater_count;
    int repeaters[MOST_REPEATERS];
    block_set *set;
    bool out_of_memory;
} trough;

static tnt_status read_repeaters(const json_field *object, trough *t)
{
    json_field list = tnt_json_member(object, "repeaters");
    size_t count = 0;
    if (!list.item)
        return TNT_OK;
    TRY(tnt_json_list(&list, 1, MOST_REPEATERS, &count));
    t->repeater_count = (int)count;
    JSON_FOR_EACH (entry, &list, count) {
        double delay = 0;
        TRY(tnt_json_number(&entry, (number_rule){1, 4, true}, &delay));
        t->repeaters[entry.index] = (int)delay;
    }
    return TNT_OK;
}

static tnt_status read_description(const json_field *field, trough *t)
{
    static const char *const KEYS[] = {"at",    "facing", "dispensers", "length",
                                       "water", "mouth",  "repeaters",  NULL};
    double length = t->length;
    double dispensers = t->dispensers;
    TRY(tnt_json_object(field, KEYS));
    if (tnt_json_member(field, "at").item)
        TRY(tnt_read_cell(field, &t->at));
    TRY(tnt_json_get_word(field, "facing", HEADINGS, &t->heading));
    TRY(tnt_json_get_word(field, "water", WATERS, &t->is_still));
    TRY(tnt_json_get_string(field, "mouth", &t->mouth));
    TRY(tnt_json_get_number(field, "length", (number_rule){2, LONGEST, true}, &length));
    dispensers = lesser(dispensers, 2 * (length - 1));
    TRY(tnt_json_get_number(field, "dispensers", (number_rule){1, 2 * (length - 1), true},
                            &dispensers));
    t->length = (int)length;
    t->dispensers = (int)dispensers;
    return read_repeaters(field, t);
}

/* `turns` are clockwise from the way that it fires. */
static const char *heading_of(const trough *t, int turns)
{
    return HEADINGS[(t->heading + turns) % 4];
}

static vec3 cell_of(const trough *t, int ahead, int up, int right)
{
    static const double EAST[] = {0, 1, 0, -1};
    double east = EAST[t->heading];
    double south = -EAST[(t->heading + 1) % 4];
    return vec3_add(t->at, vec3_of(ahead * east - right * south, up, ahead * south + right * east));
}

static block *put(trough *t, int ahead, int up, int right, const char *state)
{
    block *b = &t->set->blocks[t->set->count++];
    *b = (block){.cell = cell_of(t, ahead, up, right), .state = strdup(state)};
    t->out_of_memory |= !b->state;
    return b;
}

static void put_dispenser(trough *t, int ahead, int up, int right)
{
    char state[MAX_STATE_BYTES];
    snprintf(state, sizeof state, "minecraft:dispenser[facing=%s,triggered=false]",
             heading_of(t, right < 0 ? 1 : 3));
    put(t, ahead, up, right, state)->tnt = LOAD;
}

/* The dispensers stand in pairs from the front, so that the stream has least far to carry. */
static bool has_dispenser(const trough *t, int ahead, int right)
{
    int place = 2 * (t->length - 2 - ahead) + (right > 0);
    return place >= 0 && place < t->dispensers;
}

static void lay_barrel(trough *t)
{
    put(t, -1, 0, 0, WALL);
    for (int ahead = 0; ahead <= t->length; ahead++) {
        char water[MAX_STATE_BYTES];
        snprintf(water, sizeof water, "minecraft:water[level=%d]", t->is_still ? 0 : ahead);
        put(t, ahead, -1, 0, WALL);
        put(t, ahead, 0, 0, ahead < t->length ? water : t->mouth);
        for (int right = -1; right <= 1; right += 2) {
            if (has_dispenser(t, ahead, right))
                put_dispenser(t, ahead, 0, right);
            else
                put(t, ahead, 0, right, WALL);
        }
    }
    put_dispenser(t, t->length, 1, -1);
}

typedef enum { NOTHING, DUST, REPEATER, BUTTON } wiring;

/* The row across the back, from which all three lines start. */
static int back_row(const trough *t)
{
    return t->repeater_count > t->length ? t->length - t->repeater_count - 1 : -1;
}

static wiring wiring_at(const trough *t, int ahead, int right)
{
    int back = back_row(t);
    if (ahead == back - 1 && right == 0)
        return BUTTON;
    if (ahead < back || ahead > t->length || right < WIRING_ROW || right > 1)
        return NOTHING;
    if (right == WIRING_ROW)
        return ahead < t->length && ahead >= t->length - t->repeater_count ? REPEATER : DUST;
    if (ahead == back || (ahead == t->length && right == WIRING_ROW + 1))
        return DUST;
    return abs(right) == 1 && ahead <= t->length - 2 ? DUST : NOTHING;
}

/* Dust that joins along one axis only runs right across its cell. */
static void put_dust(trough *t, int ahead, int right)
{
    static const int STEPS[] = {1, 0, -1, 0};
    bool joins[4];
    for (int turns = 0; turns < 4; turns++)
        joins[(t->heading + turns) % 4] =
            wiring_at(t, ahead + STEPS[turns], right + STEPS[(turns + 3) % 4]) != NOTHING;
    const char *sides[4];
    for (int way = 0; way < 4; way++)
        sides[way] =
            joins[way] || !(joins[(way + 1) % 4] || joins[(way + 3) % 4]) ? "side" : "none";
    char state[MAX_STATE_BYTES];
    snprintf(state, sizeof state,
             "minecraft:redstone_wire[east=%s,north=%s,power=0,south=%s,west=%s]", sides[1],
             sides[0], sides[2], sides[3]);
    put(t, ahead, 1, right, state);
}

static void put_wiring(trough *t, int ahead, int right)
{
    char state[MAX_STATE_BYTES];
    wiring part = wiring_at(t, ahead, right);
    bool is_on_barrel = abs(right) <= 1 && ahead >= (right == 0 ? -1 : 0);
    if (part != NOTHING && !is_on_barrel)
        put(t, ahead, 0, right, WALL);
    if (part == DUST)
        put_dust(t, ahead, right);
    if (part == REPEATER)
        snprintf(state, sizeof state,
                 "minecraft:repeater[delay=%d,facing=%s,locked=false,powered=false]",
                 t->repeaters[ahead - t->length + t->repeater_count], heading_of(t, 2));
    if (part == BUTTON)
        snprintf(state, sizeof state, "minecraft:stone_button[face=floor,facing=%s,powered=false]",
                 heading_of(t, 0));
    if (part == REPEATER || part == BUTTON)
        put(t, ahead, 1, right, state);
}

static tnt_status lay_out(trough *t, tnt_spec *spec, tnt_message *error)
{
    block_set *set = &spec->blocks;
    size_t listed = set->count;
    block *blocks = realloc(set->blocks, (listed + MOST_BLOCKS) * sizeof *blocks);
    if (!blocks)
        return OUT_OF_MEMORY(error);
    set->blocks = blocks;
    free(set->sorted);
    set->sorted = NULL;
    spec->machine.presses[spec->machine.press_count++] =
        (press){cell_of(t, back_row(t) - 1, 1, 0), 1};
    lay_barrel(t);
    for (int ahead = back_row(t) - 1; ahead <= t->length; ahead++)
        for (int right = WIRING_ROW; right <= 1; right++)
            put_wiring(t, ahead, right);
    if (t->out_of_memory)
        return OUT_OF_MEMORY(error);
    for (size_t i = listed; i < set->count; i++) {
        vec3 size = vec3_abs(blocks[i].cell);
        if (greater(size.x, size.z) > MAX_CELL_LEVEL || size.y > MAX_CELL_HEIGHT)
            return FAIL(error, trough_at_edge, "trough.at", NULL);
        TRY(tnt_catalogue_describe_part(&blocks[i], "trough.mouth", error));
    }
    return tnt_blocks_index(set, error);
}

tnt_status tnt_read_trough(const json_field *root, tnt_spec *spec)
{
    json_field field = tnt_json_member(root, "trough");
    trough t = {.at = vec3_of(0, 64, 0),
                .heading = tnt_word_index("east", HEADINGS),
                .length = 7,
                .dispensers = 6,
                .mouth = "minecraft:stone_slab[type=bottom]",
                .repeater_count = 5,
                .repeaters = {4, 4, 4, 4, 4},
                .set = &spec->blocks};
    TRY(read_description(&field, &t));
    return lay_out(&t, spec, root->error);
}
