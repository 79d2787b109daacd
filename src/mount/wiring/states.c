#include "mount/wiring/circuit.h"

#include <stdio.h>

static const char *const WAY_NAMES[WAYS] = {"north", "east", "south", "west"};

/* Branches keep apart, so dust joins all the dust that it touches. NULL if it joins nothing. */
static const char *link_of(const circuit *c, spot at, int way)
{
    spot beside = at + step_of(way);
    part_kind kind = kind_at(c, beside);
    if (kind_at(c, beside + STEP_UP) == PART_DUST)
        return "up";
    if (kind == PART_REPEATER && c->parts[c->part_numbers[beside] - 1].way % 2 == way % 2)
        return "side";
    bool joins = kind == PART_DUST || kind == PART_COMPARATOR || kind == PART_SUBTRACTOR;
    return joins || kind_at(c, beside - STEP_UP) == PART_DUST ? "side" : NULL;
}

/* With nothing across an axis, dust runs out to both ends of it. */
static void spell_dust(const circuit *c, spot at, char text[WIRED_STATE_SIZE])
{
    const char *links[WAYS];
    const char *sides[WAYS];
    for (int way = 0; way < WAYS; way++)
        links[way] = link_of(c, at, way);
    for (int way = 0; way < WAYS; way++)
        sides[way] = links[way] ? links[way] : links[way ^ 1] || links[way ^ 3] ? "none" : "side";
    snprintf(text, WIRED_STATE_SIZE,
             "minecraft:redstone_wire[east=%s,north=%s,power=0,south=%s,west=%s]", sides[WAY_EAST],
             sides[WAY_NORTH], sides[WAY_SOUTH], sides[WAY_WEST]);
}

/* A repeater or comparator faces its input. */
static const char *state_of(const circuit *c, const circuit_part *p, char text[WIRED_STATE_SIZE])
{
    const char *back = WAY_NAMES[p->way ^ 2];
    switch (p->kind) {
    case PART_GLASS:
        return TNT_GUIDE.state;
    case PART_CONDUCTOR:
        return c->mount->site->allowed.filler->state;
    case PART_NOTE_BLOCK:
        return "minecraft:note_block[instrument=harp,note=0,powered=false]";
    case PART_DUST:
        spell_dust(c, p->at, text);
        break;
    case PART_DISPENSER:
        snprintf(text, WIRED_STATE_SIZE, "minecraft:dispenser[facing=%s,triggered=false]",
                 WAY_NAMES[p->way]);
        break;
    case PART_REPEATER:
        snprintf(text, WIRED_STATE_SIZE,
                 "minecraft:repeater[delay=%d,facing=%s,locked=false,powered=false]", p->setting,
                 back);
        break;
    case PART_COMPARATOR:
    case PART_SUBTRACTOR:
        snprintf(text, WIRED_STATE_SIZE, "minecraft:comparator[facing=%s,mode=%s,powered=false]",
                 back, p->kind == PART_SUBTRACTOR ? "subtract" : "compare");
        break;
    case PART_BUTTON:
        snprintf(text, WIRED_STATE_SIZE,
                 "minecraft:stone_button[face=floor,facing=%s,powered=false]", WAY_NAMES[p->way]);
        break;
    default:
        return placement_state(p->placed);
    }
    return text;
}

void tnt_circuit_blocks(const circuit *c, wired_cannon *made)
{
    made->count = made->repeater_count = 0;
    for (size_t i = 0; i < c->count; i++) {
        const circuit_part *p = &c->parts[i];
        if (c->part_numbers[p->at] != i + 1)
            continue; /* It stood in for an ending. */
        char *text = made->states[made->count];
        vec3 cell = vec3_add(c->mount->site->cell, spot_cell(p->at));
        made->blocks[made->count++] =
            (tnt_block){.cell = {(int32_t)cell.x, (int32_t)cell.y, (int32_t)cell.z},
                        .state = state_of(c, p, text),
                        .role = p->role,
                        .holds_projectile = p->placed && p->placed->seat == PROJECTILE_SEAT,
                        .tnt = p->role == TNT_ROLE_DISPENSER ? WIRED_LOAD : 0};
        if (p->role == TNT_ROLE_DELAY)
            made->repeaters[made->repeater_count++] = (uint8_t)p->setting;
    }
}
