/* A machine's `presses` and `kicks`, to and from JSON. */
#include "format/spec/values.h"

#include <stdlib.h>

enum { MAX_PRESSES = 1000, MAX_KICKS = 100000 };

static tnt_status read_press(const json_field *field, press *p)
{
    static const char *const KEYS[] = {"at", "tick", NULL};
    double tick = 1;
    TRY(tnt_json_object(field, KEYS));
    TRY(tnt_read_cell(field, &p->cell));
    TRY(tnt_json_get_number(field, "tick", TICKS_RULE, &tick));
    p->tick = (int)tick;
    return TNT_OK;
}

static tnt_status read_kick(const json_field *field, double kick[2])
{
    size_t count = 0;
    TRY(tnt_json_list(field, 2, 2, &count));
    JSON_FOR_EACH (entry, field, count)
        TRY(tnt_json_number(&entry, (number_rule){-1, 1, false}, &kick[entry.index]));
    return TNT_OK;
}

tnt_status tnt_read_machine(const json_field *root, tnt_spec *spec)
{
    json_field presses = tnt_json_member(root, "presses");
    json_field kicks = tnt_json_member(root, "kicks");
    machine_inputs *inputs = &spec->machine;
    bool has_trough = tnt_json_member(root, "trough").item != NULL;
    if (presses.item && has_trough)
        return FAIL_AT(root, conflicting_keys, "trough", "presses");
    if (!presses.item && !has_trough)
        return kicks.item ? FAIL_AT(&kicks, only_machines_have, "kicks") : TNT_OK;
    spec->info.is_machine = true;
    spec->info.is_wired = presses.item && tnt_json_member(root, "projectile").item &&
                          tnt_json_member(root, "charges").item;
    if (presses.item)
        TRY(tnt_json_list(&presses, 0, MAX_PRESSES, &inputs->press_count));
    if (kicks.item)
        TRY(tnt_json_list(&kicks, 0, MAX_KICKS, &inputs->kick_count));
    inputs->presses = calloc(inputs->press_count + 1, sizeof *inputs->presses);
    inputs->kicks = calloc(inputs->kick_count + 1, sizeof *inputs->kicks);
    if (!inputs->presses || !inputs->kicks)
        return OUT_OF_MEMORY(root->error);
    JSON_FOR_EACH (entry, &presses, inputs->press_count)
        TRY(read_press(&entry, &inputs->presses[entry.index]));
    JSON_FOR_EACH (entry, &kicks, inputs->kick_count)
        TRY(read_kick(&entry, inputs->kicks[entry.index]));
    return has_trough ? tnt_read_trough(root, spec) : TNT_OK;
}

void tnt_write_machine(json_writer *out, const machine_inputs *inputs)
{
    tnt_json_open(out, "presses", '[', JSON_SPREAD);
    for (size_t i = 0; i < inputs->press_count; i++) {
        tnt_json_open(out, NULL, '{', JSON_INLINE);
        tnt_json_put_numbers(out, "at", inputs->presses[i].cell.axis, AXES);
        tnt_json_put_number(out, "tick", inputs->presses[i].tick);
        tnt_json_close(out, '}');
    }
    tnt_json_close(out, ']');
    if (inputs->kick_count == 0)
        return;
    tnt_json_open(out, "kicks", '[', JSON_SPREAD);
    for (size_t i = 0; i < inputs->kick_count; i++)
        tnt_json_put_numbers(out, NULL, inputs->kicks[i], 2);
    tnt_json_close(out, ']');
}
