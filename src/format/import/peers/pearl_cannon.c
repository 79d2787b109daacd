#include "format/import/peers/peers.h"

#include "base/words.h"
#include "model/push.h"

#include <stdio.h>
#include <stdlib.h>

const char *const TNT_CORNER_NAMES[] = {"NorthWest", "NorthEast", "SouthWest", "SouthEast", NULL};
const char *const TNT_HEADING_NAMES[] = {"North", "South", "East", "West", NULL};

/* A pearl that rises this fast stays up for longer than the default range of T. */
#define LOFTED_SPEED 1.0
#define LOFTED_TICKS 1000

/* Below these heights is the void: in the Nether and the End, and in the Overworld from 1.18. */
#define VOID_HEIGHT 0.0
#define DEEP_VOID_HEIGHT (-64.0)

tnt_status tnt_pearl_assign_corners(pearl_cannon *c, corner red, corner blue,
                                    const json_field *field)
{
    static const corner BEHIND[HEADINGS][2] = {
        [NORTH] = {SOUTH_WEST, SOUTH_EAST},
        [SOUTH] = {NORTH_WEST, NORTH_EAST},
        [EAST] = {NORTH_WEST, SOUTH_WEST},
        [WEST] = {NORTH_EAST, SOUTH_EAST},
    };
    if ((red ^ blue) != (EAST_BIT | SOUTH_BIT))
        return FAIL_AT(field, corners_not_opposite, TNT_CORNER_NAMES[red], TNT_CORNER_NAMES[blue]);
    /* One colour's default corner is behind the pearl; the other colour takes the one beside it. */
    for (heading h = 0; h < HEADINGS; h++) {
        bool red_first = BEHIND[h][0] == red || BEHIND[h][1] == blue;
        c->fired[h][RED] = BEHIND[h][!red_first];
        c->fired[h][BLUE] = BEHIND[h][red_first];
    }
    return TNT_OK;
}

static double pearl_eye(void)
{
    return tnt_game_physics(DEFAULT_RELEASE, TNT_ENDER_PEARL).eye_height;
}

static tnt_status place_corner(pearl_cannon *c, corner at, vec3 push, const json_field *field)
{
    double eye = pearl_eye();
    double strength = vec3_length(push);
    if (!(strength > 0 && strength < push_strength(eye)))
        return FAIL_AT(field, impossible_push, BRIEF(strength), BRIEF(push_strength(eye)));
    vec3 offset = tnt_push_offset(vec3_unit(push), BLAST_REACH * (1 - strength), eye);
    c->corners[at] = vec3_sub(c->pearl, offset);
    c->corners[at].y -= GAME_BLAST_HEIGHT;
    return TNT_OK;
}

tnt_status tnt_pearl_read_push(const json_field *object, const char *level_key,
                               const char *upward_key, pearl_cannon *c)
{
    double level = 0;
    double upward = 0;
    TRY(tnt_peer_required(object, level_key, SPEED_RULE, &level));
    TRY(tnt_peer_required(object, upward_key, SPEED_RULE, &upward));
    if (!(level > 0))
        return FAIL_AT(object, impossible_push, BRIEF(level), BRIEF(push_strength(pearl_eye())));
    for (corner at = 0; at < CORNERS; at++) {
        vec3 push =
            vec3_of(at & EAST_BIT ? -level : level, upward, at & SOUTH_BIT ? -level : level);
        TRY(place_corner(c, at, push, object));
    }
    return TNT_OK;
}

tnt_status tnt_pearl_level(pearl_cannon *c, double height, const json_field *field)
{
    vec3 pushed_at = c->pearl;
    c->pearl.y = height;
    c->motion.y = 0;
    for (corner at = 0; at < CORNERS; at++) {
        vec3 centre = vec3_add(c->corners[at], vec3_of(0, GAME_BLAST_HEIGHT, 0));
        vec3 push = tnt_push(vec3_sub(pushed_at, centre), pearl_eye());
        TRY(place_corner(c, at, vec3_of(push.x, 0, push.z), field));
    }
    SAY(tnt_warning_add(c->warnings), pushes_levelled, NULL, EXACT(height));
    return TNT_OK;
}

tnt_status tnt_pearl_add_switch(tnt_supply *supply, double weight, const json_field *field)
{
    TRY(tnt_number_check(weight, (number_rule){1, MAX_COUNT, true}, tnt_json_path(field).text,
                         field->error));
    if (supply->switch_count == MAX_SWITCHES)
        return FAIL_AT(field, list_length, EXACT(MAX_SWITCHES + 1), "0", EXACT(MAX_SWITCHES));
    supply->switches[supply->switch_count++] = (int32_t)weight;
    return TNT_OK;
}

static tnt_status fill_stack(stack_spec *stack, const char *name, vec3 feet,
                             const tnt_supply *supply, tnt_message *error)
{
    double all_on = 0;
    for (size_t i = 0; i < supply->switch_count; i++)
        all_on += supply->switches[i];
    double most = supply->limit > 0 ? supply->limit : all_on > 0 ? all_on : MAX_COUNT;
    stack->count = quantity_range(0, lesser(most, MAX_COUNT), 1);
    stack->by_position = true;
    for (int axis = 0; axis < AXES; axis++) {
        TRY(tnt_number_check(feet.axis[axis], COORDINATE_RULE, NULL, error));
        stack->place[axis] = quantity_fixed(feet.axis[axis]);
    }
    free(stack->name);
    stack->name = strdup(name);
    stack->switches = malloc(sizeof supply->switches);
    if (!stack->name || !stack->switches)
        return OUT_OF_MEMORY(error);
    memcpy(stack->switches, supply->switches, sizeof supply->switches);
    stack->switch_count = supply->switch_count;
    return TNT_OK;
}

/* A corner is red for one heading and blue for another, so each heading gets stacks of its own.
 * Their names then say what to set on the panel. */
static tnt_status fill_stacks(const pearl_cannon *c, tnt_spec *spec, tnt_message *error)
{
    const size_t vertical = (size_t)HEADINGS * COLOURS;
    TRY(tnt_spec_reset_stacks(spec, vertical + c->has_vertical, error));
    if (c->has_vertical)
        TRY(fill_stack(&spec->stacks[vertical], "vertical", c->vertical, &c->vertical_supply,
                       error));
    spec->modes = calloc(HEADINGS, sizeof *spec->modes);
    if (!spec->modes)
        return OUT_OF_MEMORY(error);
    spec->mode_count = HEADINGS;
    for (size_t h = 0; h < HEADINGS; h++) {
        firing_mode *mode = &spec->modes[h];
        mode->stacks = calloc(COLOURS + 1, sizeof *mode->stacks);
        if (!mode->stacks)
            return OUT_OF_MEMORY(error);
        for (size_t side = 0; side < COLOURS; side++) {
            char name[32];
            snprintf(name, sizeof name, "%s_%s", TNT_HEADING_NAMES[h],
                     side == RED ? "red" : "blue");
            name[0] = tnt_lower(name[0]);
            mode->stacks[side] = h * COLOURS + side;
            stack_spec *stack = &spec->stacks[mode->stacks[side]];
            TRY(fill_stack(stack, name, c->corners[c->fired[h][side]], &c->supplies[side], error));
            snprintf(name, sizeof name, "%s (%s)", c->heading_bits[h], TNT_HEADING_NAMES[h]);
            if (c->heading_bits[h][0] && !(stack->heading_switches = strdup(name)))
                return OUT_OF_MEMORY(error);
        }
        mode->stacks[COLOURS] = vertical;
        mode->stack_count = COLOURS + (size_t)c->has_vertical;
    }
    return TNT_OK;
}

/* Whole counts land on a lattice. No spot within range is further from it than half of the longer
 * diagonal of one cell, and the cells are largest at the longest flight. */
static double attainable_tolerance(const pearl_cannon *c, const tnt_spec *spec)
{
    body_physics physics = tnt_game_physics(spec->game, TNT_ENDER_PEARL);
    flight_law law = tnt_flight_law(physics);
    double diagonal = 0;
    for (size_t h = 0; h < HEADINGS; h++) {
        vec3 pushes[COLOURS];
        for (size_t side = 0; side < COLOURS; side++) {
            vec3 offset =
                tnt_place_to_offset(spec, &spec->stacks[0], c->corners[c->fired[h][side]]);
            pushes[side] = tnt_push(offset, physics.eye_height);
        }
        diagonal = greater(diagonal, greater(vec3_length(vec3_add(pushes[RED], pushes[BLUE])),
                                             vec3_length(vec3_sub(pushes[RED], pushes[BLUE]))));
    }
    return greater(ceil(diagonal / 2 * tnt_flight_terms(&law, (int)spec->ticks.max).reach), 1);
}

static tnt_status check_corners_differ(const pearl_cannon *c, tnt_message *error)
{
    for (corner a = 0; a < CORNERS; a++)
        for (corner b = 0; b < a; b++)
            if (vec3_equal(c->corners[a], c->corners[b]))
                return FAIL(error, corners_coincide, NULL, TNT_CORNER_NAMES[b],
                            TNT_CORNER_NAMES[a]);
    return TNT_OK;
}

tnt_status tnt_pearl_to_spec(const pearl_cannon *c, tnt_spec *spec, tnt_message *error)
{
    TRY(check_corners_differ(c, error));
    for (int axis = 0; axis < AXES; axis++)
        TRY(tnt_number_check(c->pearl.axis[axis], COORDINATE_RULE, NULL, error));
    spec->game = c->game;
    spec->info.projectile = TNT_ENDER_PEARL;
    vec3_store(c->pearl, spec->info.position);
    spec->velocity = c->motion;
    TRY(fill_stacks(c, spec, error));
    spec->ticks = c->ticks.hi > 0 ? quantity_range(c->ticks.lo, c->ticks.hi, 1)
                                  : tnt_default_ticks(TNT_ENDER_PEARL);
    if (c->ticks.hi == 0 && c->motion.y > LOFTED_SPEED)
        spec->ticks.max = LOFTED_TICKS;
    spec->minimize = MINIMIZE_MISS;
    spec->info.tolerance = c->tolerance > 0 ? c->tolerance : attainable_tolerance(c, spec);
    spec->floor = c->pearl.y > VOID_HEIGHT ? VOID_HEIGHT : DEEP_VOID_HEIGHT;

    char notes[512];
    snprintf(notes, sizeof notes,
             "A stack is named for its heading and colour, and its switches are in the panel's "
             "order. %sAbove the Nether roof, set the floor to 128.",
             c->panel_notes);
    spec->notes = strdup(notes);
    spec->name = strdup(c->name && *c->name ? c->name : "Imported pearl cannon");
    return spec->notes && spec->name ? TNT_OK : OUT_OF_MEMORY(error);
}
