/* JSON to spec. */
#include "format/spec/values.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

static tnt_status read_loose(const json_field *object, unsigned *loose)
{
    json_field list = tnt_json_member(object, "loose");
    size_t count = 0;
    if (list.item)
        TRY(tnt_json_list(&list, 0, 2, &count));
    JSON_FOR_EACH (entry, &list, count) {
        const char *word = NULL;
        int index = 0;
        TRY(tnt_json_string(&entry, &word));
        TRY(tnt_word_choose(word, TNT_LOOSE_NAMES, tnt_json_path(&entry).text, &index,
                            object->error));
        *loose |= 1U << (unsigned)index;
    }
    return TNT_OK;
}

static tnt_status read_projectile(const json_field *root, tnt_spec *spec)
{
    static const char *const KEYS[] = {"type", "position", "velocity", "loose", NULL};
    json_field field = tnt_json_member(root, "projectile");
    if (!field.item)
        return TNT_OK;
    int type = TNT_PRIMED_TNT;
    vec3 position = VEC3_ZERO;
    TRY(tnt_json_object(&field, KEYS));
    TRY(tnt_json_get_word(&field, "type", TNT_PROJECTILE_NAMES, &type));
    TRY(tnt_json_get_vector(&field, "position", MAX_COORDINATE, &position));
    TRY(read_loose(&field, &spec->loose));
    spec->info.projectile = (tnt_projectile)type;
    vec3_store(position, spec->info.position);
    return tnt_json_get_vector(&field, "velocity", MAX_SPEED, &spec->velocity);
}

static tnt_status read_stack_name(const json_field *field, stack_spec *stack)
{
    TRY(tnt_json_get_copy(field, "name", &stack->name));
    size_t length = 0;
    while ((unsigned char)stack->name[length] >= ' ' && stack->name[length] != 0x7F)
        length++;
    json_field name = tnt_json_member(field, "name");
    if (length == 0 || length > MAX_NAME_BYTES || stack->name[length])
        return FAIL_AT(&name, bad_name, EXACT(MAX_NAME_BYTES));
    return TNT_OK;
}

static tnt_status read_place(const json_field *field, const tnt_spec *spec, stack_spec *stack)
{
    json_field offset = tnt_json_member(field, "offset");
    json_field position = tnt_json_member(field, "position");
    if (offset.item && position.item)
        return FAIL_AT(field, conflicting_keys, "offset", "position");
    const json_field *place = position.item ? &position : &offset;
    if (!place->item)
        return TNT_OK;
    TRY(tnt_json_three(place));
    stack->by_position = position.item != NULL;
    JSON_FOR_EACH (entry, place, AXES) {
        stack->place[entry.index] = tnt_default_place(spec, stack, (int)entry.index);
        TRY(tnt_read_quantity(&entry, COORDINATE_RULE, &stack->place[entry.index]));
    }
    return TNT_OK;
}

static tnt_status read_tick(const json_field *object, stack_spec *stack)
{
    json_field field = tnt_json_member(object, "tick");
    if (field.item)
        stack->tick = tnt_default_stage();
    return tnt_read_quantity(&field, STAGE_RULE, &stack->tick);
}

static tnt_status read_switches(const json_field *field, stack_spec *stack)
{
    json_field list = tnt_json_member(field, "switches");
    if (!list.item)
        return TNT_OK;
    TRY(tnt_json_list(&list, 1, MAX_SWITCHES, &stack->switch_count));
    stack->switches = calloc(stack->switch_count, sizeof *stack->switches);
    if (!stack->switches)
        return OUT_OF_MEMORY(field->error);
    JSON_FOR_EACH (entry, &list, stack->switch_count) {
        double weight = 0;
        TRY(tnt_json_number(&entry, (number_rule){1, MAX_COUNT, true}, &weight));
        stack->switches[entry.index] = (int32_t)weight;
    }
    return TNT_OK;
}

static tnt_status read_exposure(const json_field *object, stack_spec *stack)
{
    static const char *const KEYS[] = {"min", "max", "now", NULL};
    json_field field = tnt_json_member(object, "exposure");
    if (!field.item)
        return TNT_OK;
    if (cJSON_IsObject(field.item))
        TRY(tnt_json_object(&field, KEYS));
    quantity exposure = quantity_range(0, 1, 0);
    TRY(tnt_read_quantity(&field, FRACTION_RULE, &exposure));
    stack->exposure_range = exposure;
    stack->exposure = quantity_is_set(&exposure) ? quantity_value(&exposure) : NAN;
    return TNT_OK;
}

static tnt_status read_fit(const json_field *object, stack_spec *stack)
{
    static const char *const KEYS[] = {"offset", "errors", NULL};
    json_field field = tnt_json_member(object, "fit");
    if (!field.item)
        return TNT_OK;
    TRY(tnt_json_object(&field, KEYS));
    json_field offset = tnt_json_member(&field, "offset");
    json_field errors = tnt_json_member(&field, "errors");
    stack->fit = calloc(1, sizeof *stack->fit);
    if (!stack->fit)
        return OUT_OF_MEMORY(field.error);
    TRY(tnt_json_vector(&offset, MAX_COORDINATE, &stack->fit->offset));
    TRY(tnt_json_list(&errors, 1, MAX_FIT_ERRORS, &stack->fit->error_count));
    JSON_FOR_EACH (entry, &errors, stack->fit->error_count)
        TRY(tnt_json_vector(&entry, MAX_COORDINATE, &stack->fit->errors[entry.index]));
    return TNT_OK;
}

static tnt_status read_stack(const json_field *field, const tnt_spec *spec, stack_spec *stack)
{
    static const char *const KEYS[] = {
        "name",     "count", "offset", "position",         "distance", "exposure",
        "switches", "loose", "fit",    "heading_switches", "tick",     NULL};
    json_field count = tnt_json_member(field, "count");
    json_field distance = tnt_json_member(field, "distance");
    TRY(tnt_json_object(field, KEYS));
    TRY(read_stack_name(field, stack));
    TRY(tnt_read_quantity(&count, COUNT_RULE, &stack->count));
    TRY(read_tick(field, stack));
    TRY(read_place(field, spec, stack));
    TRY(tnt_read_range(&distance, (number_rule){0, MAX_COORDINATE, false}, &stack->distance));
    TRY(read_exposure(field, stack));
    TRY(read_loose(field, &stack->loose));
    TRY(tnt_json_get_copy(field, "heading_switches", &stack->heading_switches));
    TRY(read_fit(field, stack));
    return read_switches(field, stack);
}

typedef struct {
    const char *name;
    size_t stack;
    size_t last_mode; /* The last mode that listed it, counted from 1. */
} named_stack;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const named_stack *)a)->name, ((const named_stack *)b)->name);
}

static tnt_status read_mode(const json_field *field, named_stack *names, tnt_spec *spec)
{
    firing_mode *mode = &spec->modes[field->index];
    TRY(tnt_json_list(field, 1, MAX_STACKS, &mode->stack_count));
    mode->stacks = calloc(mode->stack_count, sizeof *mode->stacks);
    if (!mode->stacks)
        return OUT_OF_MEMORY(field->error);
    JSON_FOR_EACH (entry, field, mode->stack_count) {
        named_stack wanted = {0};
        TRY(tnt_json_string(&entry, &wanted.name));
        named_stack *found = bsearch(&wanted, names, spec->stack_count, sizeof *names, by_name);
        if (!found)
            return FAIL_AT(&entry, unknown_stack, wanted.name);
        if (found->last_mode == field->index + 1)
            return FAIL_AT(&entry, stack_repeated_in_mode, wanted.name);
        found->last_mode = field->index + 1;
        mode->stacks[entry.index] = found->stack;
    }
    return TNT_OK;
}

static tnt_status read_modes(const json_field *root, named_stack *names, tnt_spec *spec)
{
    json_field list = tnt_json_member(root, "modes");
    size_t count = 0;
    if (!list.item)
        return TNT_OK;
    TRY(tnt_json_list(&list, 1, MAX_MODES, &count));
    spec->modes = calloc(count, sizeof *spec->modes);
    if (!spec->modes)
        return OUT_OF_MEMORY(root->error);
    spec->mode_count = count;
    JSON_FOR_EACH (mode, &list, count)
        TRY(read_mode(&mode, names, spec));
    for (size_t i = 0; i < spec->stack_count; i++)
        if (names[i].last_mode == 0)
            return FAIL_AT(&list, stack_in_no_mode, names[i].name);
    return TNT_OK;
}

static tnt_status check_names_differ(const named_stack *names, size_t count, tnt_message *error)
{
    for (size_t i = 1; i < count; i++) {
        size_t later = names[i].stack > names[i - 1].stack ? names[i].stack : names[i - 1].stack;
        if (by_name(&names[i - 1], &names[i]) == 0)
            return FAIL(error, repeated_name, tnt_stack_path(later, "name").text, names[i].name);
    }
    return TNT_OK;
}

static tnt_status read_charges(const json_field *root, tnt_spec *spec)
{
    json_field list = tnt_json_member(root, "charges");
    size_t count = 1;
    if (list.item) {
        TRY(tnt_json_list(&list, 1, MAX_STACKS, &count));
        TRY(tnt_spec_reset_stacks(spec, count, root->error));
        JSON_FOR_EACH (entry, &list, count)
            TRY(read_stack(&entry, spec, &spec->stacks[entry.index]));
    }
    named_stack *names = calloc(count, sizeof *names);
    if (!names)
        return OUT_OF_MEMORY(root->error);
    for (size_t k = 0; k < count; k++)
        names[k] = (named_stack){spec->stacks[k].name, k, 0};
    qsort(names, count, sizeof *names, by_name);
    tnt_status status = check_names_differ(names, count, root->error);
    if (status == TNT_OK)
        status = read_modes(root, names, spec);
    free(names);
    return status;
}

static tnt_status read_question(const json_field *root, tnt_spec *spec)
{
    json_field ticks = tnt_json_member(root, "ticks");
    json_field target = tnt_json_member(root, "target");
    spec->ticks = tnt_default_ticks(spec->info.projectile);
    TRY(tnt_read_quantity(&ticks, TICKS_RULE, &spec->ticks));
    spec->has_ticks = ticks.item && spec_has_design(spec);
    if (ticks.item && !spec_has_design(spec))
        spec->most_played = (int)spec->ticks.max;
    spec->info.has_target = target.item != NULL;
    if (target.item)
        TRY(tnt_read_target(&target, &spec->info.target));
    TRY(tnt_json_get_number(root, "tolerance", TOLERANCE_RULE, &spec->info.tolerance));
    spec->info.tolerance = greater(spec->info.tolerance, MIN_TOLERANCE);
    int minimize = MINIMIZE_CHARGES;
    TRY(tnt_json_get_word(root, "minimize", TNT_OBJECTIVE_NAMES, &minimize));
    spec->minimize = (objective)minimize;
    TRY(tnt_json_get_number(root, "max_charges", TOTAL_RULE, &spec->max_charges));
    TRY(tnt_json_get_number(root, "floor", COORDINATE_RULE, &spec->floor));
    return tnt_json_get_number(root, "ceiling", COORDINATE_RULE, &spec->ceiling);
}

static tnt_status read_spec(const json_field *root, json_document *document, tnt_spec *spec)
{
    static const char *const KEYS[] = {
        "format",     "name",        "notes",   "$schema",     "game",   "blast_height",
        "projectile", "charges",     "modes",   "max_charges", "ticks",  "target",
        "tolerance",  "minimize",    "ceiling", "floor",       "ground", "blocks",
        "dimension",  "fit_scatter", "presses", "kicks",       "expect", "trough",
        "schematic",  "terrain",     NULL};
    /* A later format may have keys that this one lacks, so its number is the better complaint. */
    TRY(tnt_read_format(root));
    if (cJSON_IsObject(root->item) && tnt_json_member(root, "entities").item)
        return FAIL(root->error, scene_is_no_spec, "entities", NULL);
    TRY(tnt_json_object(root, KEYS));
    TRY(tnt_json_get_copy(root, "name", &spec->name));
    TRY(tnt_json_get_copy(root, "notes", &spec->notes));
    TRY(tnt_json_get_copy(root, "$schema", &spec->schema));
    TRY(tnt_read_game(root, &spec->game));
    const char *dimension = NULL;
    TRY(tnt_json_get_string(root, "dimension", &dimension));
    if (dimension)
        TRY(tnt_dimension_parse(dimension, "dimension", &spec->dimension, root->error));
    TRY(tnt_json_get_number(root, "blast_height", FRACTION_RULE, &spec->blast_height));
    TRY(tnt_json_get_number(root, "ground", COORDINATE_RULE, &spec->ground));
    TRY(tnt_read_blocks(root, document, &spec->blocks));
    TRY(tnt_read_machine(root, spec));
    TRY(tnt_read_placed_file(root, "schematic", &spec->schematic));
    TRY(read_projectile(root, spec));
    TRY(read_charges(root, spec));
    TRY(tnt_read_terrain(root, &spec->terrain, &spec->blocks));
    TRY(tnt_json_get_number(root, "fit_scatter", TOLERANCE_RULE, &spec->fit_scatter));
    tnt_spec_update_info(spec);
    tnt_spec_expose_free_stacks(spec);
    if (spec->info.is_machine)
        TRY(tnt_spec_refuse_stages(spec, "\"presses\"", root->error));
    return read_question(root, spec);
}

tnt_status tnt_spec_parse(const char *text, size_t length, tnt_spec **spec, tnt_message *error)
{
    *spec = NULL;
    json_document document;
    tnt_status status = tnt_json_parse_apart((slice){text, length}, "blocks", &document, error);
    json_field root = tnt_json_root(document.tree, error);
    if (status == TNT_OK)
        status = tnt_spec_create(spec, error);
    if (status == TNT_OK)
        status = read_spec(&root, &document, *spec);
    tnt_json_release(&document);
    if (status != TNT_OK) {
        tnt_spec_free(*spec);
        *spec = NULL;
    }
    return status;
}
