/* Repeaters and comparators. Each faces its input. */
#include "machine/redstone/parts.h"

#include <string.h>

enum { COMPARATOR_DELAY = 2, DISPENSER_CAPACITY = 9 * 64 };
/* The output of a comparator that starts lit by something which is not modelled. */
enum { UNKNOWN_OUTPUT = -1 };

static bool is_diode(const state *s)
{
    return s->part == &TNT_REPEATER || s->part == &TNT_COMPARATOR;
}

static int back_input(level *l, cell at, const state *s)
{
    cell behind = beside(at, facing_of(s));
    const state *other = state_at(l, behind);
    return other->part == &TNT_DUST ? other->values[P_POWER]
                                    : tnt_power_from(l, behind, facing_of(s));
}

/* Only a diode can lock a repeater. A comparator heeds any source, but no conductor. */
static int input_on(level *l, cell at, const state *s, direction side)
{
    cell next = beside(at, side);
    const state *other = state_at(l, next);
    if (!other->part->power || (s->part == &TNT_REPEATER && !is_diode(other)))
        return 0;
    if (other->part == &TNT_DUST)
        return other->values[P_POWER];
    return other->part->power(l, next, other, side, other->part != &TNT_REDSTONE_BLOCK);
}

static int side_input(level *l, cell at, const state *s)
{
    direction side = clockwise(facing_of(s));
    return stronger(input_on(l, at, s, side), input_on(l, at, s, opposite(side)));
}

/* One that feeds the back or the side of another goes before it. */
static bool feeds_a_diode(const level *l, cell at, const state *s)
{
    direction ahead = opposite(facing_of(s));
    const state *other = state_at(l, beside(at, ahead));
    return is_diode(other) && facing_of(other) != ahead;
}

static void placed(level *l, cell at, const state *s, const state *old, bool by_piston)
{
    notify_output(l, at, s);
}

static void removed(level *l, cell at, const state *s, bool by_piston)
{
    if (!by_piston)
        notify_output(l, at, s);
}

static bool breaks_off(level *l, cell at, const state *s)
{
    if (tnt_stands_on_rim(l, at, s))
        return false;
    tnt_remove_block(l, at, false);
    notify_two_deep(l, at, s->kind);
    return true;
}

static const state *check_base(level *l, cell at, const state *s, direction side,
                               const state *other)
{
    bool bears =
        other->part->is_sturdy ? tnt_stands_on_rim(l, at, s) : state_has(other, HOLDS_RIM_ABOVE);
    return side == DOWN && !bears ? l->air : s;
}

/* ---- Repeaters ---- */

static void schedule_repeater(level *l, cell at, const state *s, int priority)
{
    tnt_schedule(l, at, s->kind, 2 * s->values[P_DELAY], priority);
}

static void repeater_notified(level *l, cell at, const state *s, const block_kind *cause)
{
    if (breaks_off(l, at, s) || is_on(s) == (back_input(l, at, s) > 0) ||
        side_input(l, at, s) > 0 || tnt_is_due(l, at, s->kind))
        return;
    int usual = is_on(s) ? PRIORITY_VERY_HIGH : PRIORITY_HIGH;
    schedule_repeater(l, at, s, feeds_a_diode(l, at, s) ? PRIORITY_EXTREME : usual);
}

/* It turns on even if its input has gone, and so stretches a short pulse to its own delay. */
static void repeater_ticked(level *l, cell at, const state *s)
{
    bool has_input = back_input(l, at, s) > 0;
    if (side_input(l, at, s) > 0 || (is_on(s) && has_input))
        return;
    tnt_set_block(l, at, tnt_state_with(l, s, P_POWERED, !is_on(s)), SET_QUIET);
    if (!is_on(s) && !has_input)
        schedule_repeater(l, at, s, PRIORITY_VERY_HIGH);
}

static const state *repeater_reshaped(level *l, cell at, const state *s, direction side,
                                      const state *other)
{
    s = check_base(l, at, s, side, other);
    if (s == l->air || axis_of(side) == axis_of(facing_of(s)))
        return s;
    return tnt_state_with(l, s, P_LOCKED, side_input(l, at, s) > 0);
}

static int repeater_power(level *l, cell at, const state *s, direction towards, bool strong)
{
    return is_on(s) && towards == facing_of(s) ? FULL_POWER : 0;
}

const part TNT_REPEATER = {"repeater",
                           .placed = placed,
                           .removed = removed,
                           .notified = repeater_notified,
                           .reshaped = repeater_reshaped,
                           .survives = tnt_stands_on_rim,
                           .ticked = repeater_ticked,
                           .power = repeater_power};

/* ---- Comparators ---- */

static int reading_of(level *l, cell at, const state *s)
{
    int load = number_at(l, at);
    const char *family = s->kind->family;
    if (s->part == &TNT_BULB)
        return s->values[P_LIT] * FULL_POWER;
    if (strcmp(family, "cake") == 0 || strcmp(family, "candle_cake") == 0)
        return 14 - 2 * s->values[P_BITES];
    if (strcmp(family, "composter") == 0 || strstr(family, "cauldron"))
        return strcmp(family, "lava_cauldron") == 0 ? 3 : s->values[P_LEVEL];
    if (holds_other_items(l, at) ||
        (load > 0 && s->part != &TNT_DISPENSER && s->part != &TNT_DROPPER))
        tnt_refuse(l, at, WORDS("a comparator's reading of it"));
    return load > 0 ? 1 + 14 * load / DISPENSER_CAPACITY : 0;
}

/* The cell whose fullness or the like it reads, which may be behind a conductor. */
static bool find_subject(level *l, cell at, const state *s, cell *subject)
{
    *subject = beside(at, facing_of(s));
    const state *behind = state_at(l, *subject);
    if (!state_has(behind, HAS_READING) && state_has(behind, CONDUCTS) &&
        back_input(l, at, s) < FULL_POWER)
        *subject = beside(*subject, facing_of(s));
    return state_has(state_at(l, *subject), HAS_READING);
}

/* It is lit exactly when this is not 0. */
static int due_output(level *l, cell at, const state *s)
{
    cell subject;
    int back = find_subject(l, at, s, &subject) ? reading_of(l, subject, state_at(l, subject))
                                                : back_input(l, at, s);
    int side = back > 0 ? side_input(l, at, s) : 0;
    return side > back ? 0 : s->values[P_MODE] == V_SUBTRACT ? back - side : back;
}

static int output_of(level *l, cell at)
{
    int output = number_at(l, at);
    if (output == UNKNOWN_OUTPUT)
        tnt_refuse(l, at, WORDS("the reading that lights it"));
    return stronger(output, 0);
}

static void comparator_notified(level *l, cell at, const state *s, const block_kind *cause)
{
    if (breaks_off(l, at, s) || tnt_is_due(l, at, s->kind))
        return;
    int due = due_output(l, at, s);
    if (due != output_of(l, at) || is_on(s) != (due > 0))
        tnt_schedule(l, at, s->kind, COMPARATOR_DELAY,
                     feeds_a_diode(l, at, s) ? PRIORITY_HIGH : PRIORITY_NORMAL);
}

static void comparator_ticked(level *l, cell at, const state *s)
{
    int due = due_output(l, at, s);
    if (due == output_of(l, at) && s->values[P_MODE] == V_SUBTRACT)
        return;
    tnt_set_number(l, at, due);
    tnt_set_block(l, at, tnt_state_with(l, s, P_POWERED, due > 0), SET_QUIET);
    notify_output(l, at, s);
}

static int comparator_power(level *l, cell at, const state *s, direction towards, bool strong)
{
    return is_on(s) && towards == facing_of(s) ? output_of(l, at) : 0;
}

const part TNT_COMPARATOR = {"comparator",
                             .placed = placed,
                             .removed = removed,
                             .notified = comparator_notified,
                             .reshaped = check_base,
                             .survives = tnt_stands_on_rim,
                             .ticked = comparator_ticked,
                             .power = comparator_power};

/* What cannot be known is refused only if it comes to matter. A container that lights a comparator
 * is not empty, whatever the file says. */
static int first_output(level *l, cell at, const state *s)
{
    cell subject;
    int due = due_output(l, at, s);
    bool is_known = l->status == TNT_OK && (due > 0 || !find_subject(l, at, s, &subject) ||
                                            state_at(l, subject)->part == &TNT_DISPENSER);
    l->status = TNT_OK;
    return is_known ? due : UNKNOWN_OUTPUT;
}

void tnt_comparators_recall(level *l)
{
    enum { LONGEST_CHAIN = 256 };
    const struct redstone *r = l->redstone;
    bool has_changed = true;
    for (int pass = 0; pass <= LONGEST_CHAIN && has_changed; pass++) {
        has_changed = false;
        for (size_t i = 0; i < r->comparators.count; i++) {
            cell at = r->comparators.items[i];
            const state *s = state_at(l, at);
            if (s->part != &TNT_COMPARATOR || !is_on(s))
                continue;
            int output = pass == 0 ? FULL_POWER : first_output(l, at, s);
            has_changed |= pass == 0 || output != number_at(l, at);
            tnt_put_block(l, at, s, output);
        }
    }
}
