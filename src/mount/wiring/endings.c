/* A branch that is laid early could wall in what a later one has to reach. So each outlet first
 * gets a stand-in for its last repeater and dust, which is lifted when its turn comes. */
#include "mount/wiring/circuit.h"

enum { MOST_ENDINGS = 2 * WAYS, MOST_TRIES = 200 };

typedef struct {
    spot repeater, dust;
    int ways_in;
} ending;

static int ways_in(const circuit *c, const ending *e)
{
    int count = 0;
    for (int i = 0; i < 3 * WAYS; i++) {
        spot level = e->dust + step_of(i);
        count += level != e->repeater && tnt_takes_dust(c, level + (i / WAYS - 1) * STEP_UP, 0);
    }
    return count;
}

/* The most open come first. */
static size_t list_endings(circuit *c, const outlet *to, ending list[MOST_ENDINGS])
{
    size_t count = 0;
    for (size_t i = 0; i < to->count * WAYS; i++) {
        spot step = step_of((int)i);
        ending next = {to->cells[i / WAYS] + step, to->cells[i / WAYS] + 2 * step, 0};
        c->steps += 10;
        if (!tnt_takes_repeater(c, next.repeater) || !tnt_takes_dust(c, next.dust, 0) ||
            (next.ways_in = ways_in(c, &next)) == 0)
            continue;
        size_t at = count++;
        for (; at > 0 && list[at - 1].ways_in < next.ways_in; at--)
            list[at] = list[at - 1];
        list[at] = next;
    }
    return count;
}

static bool hold_from(circuit *c, outlet *to, const outlet *end, int *tries)
{
    if (to == end)
        return true;
    ending list[MOST_ENDINGS];
    size_t count = list_endings(c, to, list);
    to->first_held = c->count;
    for (size_t i = 0; i < count && ++*tries < MOST_TRIES; i++) {
        bool fits =
            tnt_circuit_add_on_glass(c, (circuit_part){.at = list[i].dust, PART_DUST}) &&
            tnt_circuit_add_on_glass(c, (circuit_part){.at = list[i].repeater, PART_REPEATER});
        to->held_count = c->count - to->first_held;
        if (fits && hold_from(c, to + 1, end, tries))
            return true;
        tnt_circuit_cut_back(c, to->first_held);
    }
    return false;
}

bool tnt_hold_endings(circuit *c, outlet *outlets, size_t count)
{
    int tries = 0;
    return hold_from(c, outlets, outlets + count, &tries);
}

void tnt_set_ending_held(circuit *c, const outlet *to, bool is_held)
{
    for (size_t i = to->first_held; i < to->first_held + to->held_count; i++)
        c->part_numbers[c->parts[i].at] = is_held ? (uint16_t)(i + 1) : 0;
}
