/* The config of jasonxue1's Pearl-Calculator-rs. */
#include "format/import/peers/peers.h"
#include "spec/switches.h"

#include <stdio.h>

enum { MAX_PANEL = 4 * MAX_SWITCHES };

static const char *const PARTS[] = {"red", "blue", "direction", "space", NULL};

/* For each lever of the panel, spaces aside, its colour and its place among that colour's. */
typedef struct {
    size_t count;
    int parts[MAX_PANEL];
    size_t places[MAX_PANEL];
    int codes[HEADINGS]; /* What the direction levers add up to. */
} panel;

/* The file gives the signs of a push, and the TNT sits on the other side. */
static tnt_status read_corner(const json_field *direction, colour side, corner *at)
{
    json_field signs = tnt_json_member(direction, PARTS[side]);
    size_t count = 0;
    unsigned bits = 0;
    TRY(tnt_json_list(&signs, 2, 2, &count));
    JSON_FOR_EACH (entry, &signs, count) {
        double sign = 0;
        TRY(tnt_json_number(&entry, (number_rule){-1, 1, true}, &sign));
        if (sign == 0)
            return FAIL_AT(&signs, bad_directions, NULL);
        bits |= sign > 0 ? 0 : entry.index == 0 ? EAST_BIT : SOUTH_BIT;
    }
    *at = (corner)bits;
    return TNT_OK;
}

static tnt_status read_directions(const json_field *config, pearl_cannon *c, int *codes)
{
    json_field list = tnt_json_member(config, "directions");
    size_t count = 0;
    TRY(tnt_json_list(&list, HEADINGS, HEADINGS, &count));
    JSON_FOR_EACH (direction, &list, count) {
        corner red = NORTH_WEST;
        corner blue = NORTH_WEST;
        TRY(read_corner(&direction, RED, &red));
        TRY(read_corner(&direction, BLUE, &blue));
        unsigned differs = red ^ blue;
        heading h = differs == EAST_BIT ? (red & SOUTH_BIT ? NORTH : SOUTH)
                                        : (red & EAST_BIT ? WEST : EAST);
        if ((differs != EAST_BIT && differs != SOUTH_BIT) || codes[h] >= 0)
            return FAIL_AT(&direction, bad_directions, NULL);
        codes[h] = (int)direction.index;
        c->fired[h][RED] = red;
        c->fired[h][BLUE] = blue;
    }
    snprintf(c->panel_notes, sizeof c->panel_notes,
             "The direction switches add up to %d for north, %d for south, %d for east and %d for "
             "west. ",
             codes[NORTH], codes[SOUTH], codes[EAST], codes[WEST]);
    return TNT_OK;
}

/* Each of the two levers is a bit of the heading's code. */
static tnt_status add_direction_lever(const json_field *lever, const int *codes, pearl_cannon *c)
{
    double weight = 0;
    TRY(tnt_peer_optional(lever, "count", COUNT_RULE, &weight));
    size_t place = strlen(c->heading_bits[NORTH]);
    for (heading h = 0; h < HEADINGS && place < MAX_HEADING_SWITCHES; h++)
        c->heading_bits[h][place] = codes[h] & (int)weight ? '1' : '0';
    return TNT_OK;
}

static tnt_status read_panel(const json_field *code, pearl_cannon *c, panel *levers)
{
    json_field list = tnt_json_member(code, "default");
    size_t count = 0;
    TRY(tnt_json_list(&list, 0, MAX_PANEL, &count));
    JSON_FOR_EACH (lever, &list, count) {
        json_field type = tnt_json_member(&lever, "type");
        int part = 0;
        double weight = 0;
        TRY(tnt_json_require(&type));
        TRY(tnt_json_get_word(&lever, "type", PARTS, &part));
        if (part < COLOURS) {
            levers->places[levers->count] = c->supplies[part].switch_count;
            TRY(tnt_peer_required(&lever, "count", COUNT_RULE, &weight));
            TRY(tnt_pearl_add_switch(&c->supplies[part], weight, &lever));
        } else if (part == COLOURS) {
            TRY(add_direction_lever(&lever, levers->codes, c));
        }
        if (part <= COLOURS)
            levers->parts[levers->count++] = part;
    }
    return TNT_OK;
}

/* A spec has no caps, so the setting that would be given for each count has to keep to them. */
static tnt_status check_cap(const json_field *group, tnt_supply *supply, const bool *in_group,
                            double cap)
{
    stack_spec stack = {.switch_count = supply->switch_count, .switches = supply->switches};
    switch_bank bank;
    tnt_status status = tnt_switch_bank_init(
        &bank, &stack, supply->limit > 0 ? lesser(supply->limit, MAX_COUNT) : MAX_COUNT,
        group->error);
    for (int64_t count = 0; status == TNT_OK && count <= bank.largest; count++) {
        bool on[MAX_SWITCHES];
        double added = 0;
        if (!tnt_switch_bank_makes(&bank, count))
            continue;
        tnt_switch_bank_set(&bank, count, on);
        for (size_t i = 0; i < bank.count; i++)
            added += on[i] && in_group[i] ? supply->switches[i] : 0;
        if (added > cap)
            status = FAIL_AT(group, switch_caps, BRIEF(count));
    }
    tnt_switch_bank_release(&bank);
    return status;
}

static tnt_status check_caps(const json_field *code, pearl_cannon *c, const panel *levers)
{
    json_field extra = tnt_json_member(code, "extra");
    json_field caps = tnt_json_member(&extra, "caps");
    size_t count = 0;
    if (caps.item)
        TRY(tnt_json_list(&caps, 0, MAX_SWITCHES, &count));
    JSON_FOR_EACH (group, &caps, count) {
        json_field bits = tnt_json_member(&group, "bits");
        bool in_group[COLOURS][MAX_SWITCHES] = {{false}};
        size_t bit_count = 0;
        double cap = 0;
        TRY(tnt_peer_required(&group, "cap", LIMIT_RULE, &cap));
        TRY(tnt_json_list(&bits, 1, MAX_PANEL, &bit_count));
        JSON_FOR_EACH (entry, &bits, bit_count) {
            double bit = 1;
            TRY(tnt_json_number(&entry, (number_rule){1, (double)levers->count, true}, &bit));
            size_t lever = (size_t)bit - 1;
            if (levers->parts[lever] < COLOURS)
                in_group[levers->parts[lever]][levers->places[lever]] = true;
        }
        for (int side = 0; side < COLOURS; side++)
            TRY(check_cap(&group, &c->supplies[side], in_group[side], cap));
    }
    return TNT_OK;
}

static tnt_status read_physics(const json_field *config, pearl_cannon *c)
{
    json_field pearl;
    json_field push;
    TRY(tnt_peer_object(config, "pearl", &pearl));
    json_field position = tnt_json_member(&pearl, "position");
    TRY(tnt_json_require(&position));
    TRY(tnt_json_get_vector(&pearl, "position", MAX_COORDINATE, &c->pearl));
    TRY(tnt_json_get_vector(&pearl, "motion", MAX_SPEED, &c->motion));
    TRY(tnt_peer_object(config, "motion_per_tnt", &push));
    return tnt_pearl_read_push(&push, "x_z", "y", c);
}

static tnt_status read_limits(const json_field *config, pearl_cannon *c)
{
    const number_rule time_rule = {0, MAX_TICKS, true};
    json_field limits = tnt_json_member(config, "max_tnt");
    for (int side = 0; side < COLOURS; side++)
        TRY(tnt_peer_optional(&limits, PARTS[side], LIMIT_RULE, &c->supplies[side].limit));
    TRY(tnt_peer_optional(config, "min_time", time_rule, &c->ticks.lo));
    TRY(tnt_peer_optional(config, "max_time", time_rule, &c->ticks.hi));
    c->ticks.lo = greater(c->ticks.lo, 1);
    if (c->ticks.hi > 0 && c->ticks.lo > c->ticks.hi)
        return FAIL(config->error, min_above_max, "config.min_time", EXACT(c->ticks.lo),
                    EXACT(c->ticks.hi));
    return tnt_peer_optional(config, "max_error", TOLERANCE_RULE, &c->tolerance);
}

tnt_status tnt_read_jasonxue_config(const json_field *root, pearl_cannon *c)
{
    json_field config;
    double version = 0;
    panel levers = {.codes = {-1, -1, -1, -1}};
    c->game = RELEASE(1, 21, 2);
    TRY(tnt_peer_required(root, "version", (number_rule){1, 1, true}, &version));
    TRY(tnt_peer_object(root, "config", &config));
    TRY(read_directions(&config, c, levers.codes));
    TRY(read_physics(&config, c));
    TRY(read_limits(&config, c));
    json_field code = tnt_json_member(&config, "code");
    if (code.item)
        TRY(read_panel(&code, c, &levers));
    return check_caps(&code, c, &levers);
}
