/* Blocks that bounce, slow or hold an entity, and those whose effect is not modelled. */
#include "machine/physics/entities.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

enum { BUBBLE_DELAY = 20, MOST_LAYERS_PASSED = 16 };

static material material_under(const level *l, const body *b, float depth)
{
    return material_of(state_at(l, tnt_cell_under(l, b, depth)));
}

double tnt_rebound(const level *l, const body *b)
{
    material floor = material_under(l, b, 0.2F);
    double speed = b->velocity.y;
    if (floor != SLIME && floor != BED)
        return 0;
    if (speed >= 0)
        return speed;
    return (floor == BED ? -speed * (double)0.66F : -speed) * 0.8;
}

static void slow_down(body *b, double factor)
{
    b->velocity.x *= factor;
    b->velocity.z *= factor;
}

void tnt_drag_on_floor(const level *l, body *b)
{
    const state *around = state_at(l, cell_of(b->position));
    material floor = material_of(around);
    if (floor != SOUL_SAND && floor != HONEY && around->part != &TNT_WATER)
        floor = material_under(l, b, 0.500001F);
    if (floor == SOUL_SAND || floor == HONEY)
        slow_down(b, (double)0.4F);
}

/* From 1.21.2 the game reckons the speed as a mob's would be before gravity and drag. */
static void slide_down_honey(const level *l, body *b, cell at)
{
    bool as_mob = l->rules.sweeps_inside_blocks;
    double speed = as_mob ? b->velocity.y / (double)0.98F + 0.08 : b->velocity.y;
    double aside = greater(fabs(at.x + 0.5 - b->position.x), fabs(at.z + 0.5 - b->position.z));
    if (b->on_ground || b->position.y > at.y + 0.9375 - EPSILON || speed >= -0.08 ||
        aside + EPSILON <= 0.4375 + (double)(PROJECTILES[b->type].size / 2))
        return;
    if (speed < -0.13)
        slow_down(b, -0.05 / speed);
    b->velocity.y = as_mob ? (-0.05 - 0.08) * (double)0.98F : -0.05;
}

void tnt_refuse_contact(level *l, cell at, const state *s)
{
    static const char *const EFFECTS[][2] = {
        {"bubble_column", WORDS("a bubble column")},
        {"powder_snow", WORDS("the drag of powder snow")},
        {"tripwire", WORDS("tripwire")},
        {"big_dripleaf", WORDS("the tilt of a dripleaf")},
        {"bamboo", WORDS("a shape that varies with its place")},
        {"pointed_dripstone", WORDS("a shape that varies with its place")},
    };
    const char *effect = WORDS("a portal");
    for (size_t i = 0; i < sizeof EFFECTS / sizeof *EFFECTS; i++)
        if (strcmp(EFFECTS[i][0], s->kind->name) == 0)
            effect = EFFECTS[i][1];
    tnt_refuse(l, at, effect);
}

static void touch(level *l, cell at)
{
    struct entities *all = l->entities;
    if (HAS_ROOM(l, all->touched))
        all->touched.items[all->touched.count++] = at;
}

static void enter(level *l, body *b, cell at)
{
    const state *s = state_at(l, at);
    material entered = material_of(s);
    if (entered == COBWEB)
        b->is_in_web = true;
    else if (entered == HONEY)
        slide_down_honey(l, b, at);
    else if (entered == PLATE)
        touch(l, at);
    else if (entered == LAVA && b->type == TNT_PRIMED_TNT)
        tnt_refuse(l, at, WORDS("lava"));
    else if (entered == NOT_MODELLED)
        tnt_refuse_contact(l, at, s);
}

static void enter_all(level *l, body *b, const box3 *space)
{
    cell_range range = occupied_part(l, cells_of(space), 0);
    for (int x = range.lo.x; x <= range.hi.x; x++)
        for (int y = range.lo.y; y <= range.hi.y; y++)
            for (int z = range.lo.z; z <= range.hi.z; z++, l->steps++)
                enter(l, b, (cell){x, y, z});
}

static box3 inner_box(const body *b, vec3 position)
{
    box3 box = tnt_entity_box(b->type, position);
    return box_grown(&box, -(double)1e-5F);
}

/* Enters the cells along one leg of a move, and returns how many of its `layers` that used up. They
 * are counted from the box's lower face on y, and from its upper face on x and z. */
static double pass_along(level *l, body *b, vec3 from, int axis, double to, double layers)
{
    box3 space = inner_box(b, from);
    double counted_from = floor((axis == AXIS_Y ? space.lo : space.hi).axis[axis]);
    bool rises = to > from.axis[axis];
    from.axis[axis] = to;
    box3 end = inner_box(b, from);
    double *front = &(rises ? &space.hi : &space.lo)->axis[axis];
    double start = floor(*front);
    double last = clamp(floor((rises ? end.hi : end.lo).axis[axis]), counted_from - (layers - 1),
                        counted_from + (layers - 1));
    bool advances = rises ? last > start : last < start;
    if (advances)
        *front = last;
    enter_all(l, b, &space);
    return advances ? fabs(last - counted_from) + 1 : 1;
}

void tnt_pass_through(level *l, body *b, vec3 from, vec3 wanted)
{
    material floor = b->on_ground ? material_under(l, b, 0.2F) : PLAIN;
    if (floor == REDSTONE_ORE)
        touch(l, tnt_cell_under(l, b, 0.2F));
    if (floor == SLIME && fabs(b->velocity.y) < 0.1)
        slow_down(b, 0.4 + fabs(b->velocity.y) * 0.2);
    double layers = l->rules.sweeps_inside_blocks ? MOST_LAYERS_PASSED : 0;
    for (int leg = 0; leg < AXES && layers > 0; leg++) {
        int axis = leg_axis(&l->rules, wanted, leg);
        if (from.axis[axis] != b->position.axis[axis])
            layers -= pass_along(l, b, from, axis, b->position.axis[axis], layers);
        from.axis[axis] = b->position.axis[axis];
    }
    box3 end = inner_box(b, b->position);
    enter_all(l, b, &end);
}

/* Soul sand and magma turn a source above them into a bubble column. */
static void bubbler_placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    tnt_schedule(l, at, s->kind, BUBBLE_DELAY, PRIORITY_NORMAL);
}

static const state *bubbler_reshaped(level *l, cell at, const state *s, direction side,
                                     const state *other)
{
    if (side == UP && other->part == &TNT_WATER)
        tnt_schedule(l, at, s->kind, BUBBLE_DELAY, PRIORITY_NORMAL);
    return s;
}

static void bubbler_ticked(level *l, cell at, const state *s)
{
    const state *above = state_at(l, beside(at, UP));
    if (above->part == &TNT_WATER && is_water_source(above))
        tnt_refuse(l, at, WORDS("a bubble column"));
}

/* Lava is just a block until water comes beside it, or a way opens for it. */
static const state *lava_reshaped(level *l, cell at, const state *s, direction side,
                                  const state *other)
{
    bool opens = side != UP && state_has(other, ADMITS_WATER) && !state_has(other, CONTAINS_WATER);
    if (other->block.is_wet || (opens && material_of(other) != LAVA))
        tnt_refuse(l, at, WORDS("lava"));
    return s;
}

static void sponge_notified(level *l, cell at, const state *s, const block_kind *cause)
{
    for (direction side = DOWN; side < DIRECTIONS; side++)
        if (state_at(l, beside(at, side))->block.is_wet)
            tnt_refuse(l, at, WORDS("the soaking up of water"));
}

const part TNT_SPONGE = {.blocks = "sponge", .notified = sponge_notified};

#define BUBBLER .placed = bubbler_placed, .reshaped = bubbler_reshaped, .ticked = bubbler_ticked

const part TNT_MAGMA = {.blocks = "magma_block", BUBBLER};

const part TNT_MATERIALS[MATERIALS] = {
    [SLIME] = {.blocks = "slime_block"},
    [HONEY] = {.blocks = "honey_block"},
    [SOUL_SAND] = {.blocks = "soul_sand", BUBBLER},
    [BED] = {.blocks = "bed"},
    [COBWEB] = {.blocks = "cobweb"},
    [PLATE] = {.blocks = "pressure_plate weighted_pressure_plate",
               .removed = tnt_plate_removed,
               .reshaped = tnt_plate_reshaped,
               .survives = tnt_plate_survives,
               .ticked = tnt_plate_ticked,
               .power = tnt_plate_power},
    [REDSTONE_ORE] = {.blocks = "redstone_ore deepslate_redstone_ore"},
    [LAVA] = {.blocks = "lava", .reshaped = lava_reshaped},
    [NOT_MODELLED] = {.blocks = "bubble_column powder_snow tripwire big_dripleaf bamboo "
                                "pointed_dripstone nether_portal end_portal end_gateway"},
};
