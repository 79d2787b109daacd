/* Which button or lever fires a schematic. */
#include "format/import/machine.h"
#include "world/catalogue.h"

#include <stdio.h>
#include <stdlib.h>

enum { LIST_BYTES = sizeof((tnt_message *)NULL)->arguments[0] - sizeof ", ..." - sizeof "..." };

typedef struct {
    size_t button_count, lever_count;
    const block *button, *lever;
    char lists[2][LIST_BYTES + sizeof ", ..."]; /* Two of a message's arguments. */
    size_t list;                                /* The one being filled; 2 once both are full. */
} candidates;

cell_name tnt_typed_cell_name(vec3 cell)
{
    cell_name name = tnt_cell_name(cell);
    for (char *space = strchr(name.text, ' '); space; space = strchr(space, ' '))
        *space = ',';
    return name;
}

static short_text name_of(const block *b)
{
    return tnt_slice_text((slice){b->state, strcspn(b->state, "[")});
}

static bool is_button(const block *b)
{
    return !b->has_own_collision && tnt_name_matches("*_button", name_of(b).text);
}

static bool is_lever(const block *b)
{
    return state_is(b->state, "lever");
}

static void add_to_list(candidates *c, const block *b)
{
    char entry[sizeof(cell_name) + sizeof(short_text) + sizeof ",  ()"];
    size_t length = (size_t)snprintf(entry, sizeof entry, "%s%s (%s)", *c->lists[0] ? ", " : "",
                                     tnt_typed_cell_name(b->cell).text, name_of(b).text);
    while (c->list < 2 && strlen(c->lists[c->list]) + length > LIST_BYTES)
        if (++c->list == 2)
            memcpy(strchr(c->lists[1], '\0'), ", ...", sizeof ", ...");
    if (c->list < 2)
        memcpy(strchr(c->lists[c->list], '\0'), entry, length + 1);
}

/* Buttons first, since levers mostly choose a mode. */
static void find_candidates(const block_set *set, candidates *c)
{
    for (const block *b = set->blocks; b < set->blocks + set->count; b++)
        if (is_button(b)) {
            c->button = b;
            c->button_count++;
            add_to_list(c, b);
        }
    for (const block *b = set->blocks; b < set->blocks + set->count; b++)
        if (is_lever(b)) {
            c->lever = b;
            c->lever_count++;
            add_to_list(c, b);
        }
}

tnt_status tnt_choose_press(const vec3 *pressed, tnt_spec *spec, tnt_message *error)
{
    candidates c = {0};
    find_candidates(&spec->blocks, &c);
    const block *chosen = c.button ? c.button : c.lever;
    if (!chosen)
        return FAIL(error, schematic_lacks_button, NULL, NULL);
    if (pressed) {
        chosen = tnt_blocks_at(&spec->blocks, *pressed);
        if (!chosen || !(is_button(chosen) || is_lever(chosen)))
            return FAIL(error, press_misses, "press", tnt_typed_cell_name(*pressed).text,
                        c.lists[0], c.lists[1]);
    } else if ((c.button ? c.button_count : c.lever_count) > 1) {
        return FAIL(error, press_needed, NULL, EXACT(c.button_count + c.lever_count), c.lists[0],
                    c.lists[1]);
    } else {
        SAY(tnt_warning_add(spec->warnings), press_assumed, NULL, name_of(chosen).text,
            tnt_typed_cell_name(chosen->cell).text);
    }
    spec->machine.presses = malloc(sizeof *spec->machine.presses);
    if (!spec->machine.presses)
        return OUT_OF_MEMORY(error);
    spec->machine.presses[0] = (press){chosen->cell, 1};
    spec->machine.press_count = 1;
    return TNT_OK;
}
