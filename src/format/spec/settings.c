/* tnt_spec_set: the flags that override a spec, for any program to offer. */
#include "base/words.h"
#include "format/places/places.h"
#include "format/spec/cannon_settings.h"
#include "format/spec/turn_settings.h"
#include "format/text/typed.h"
#include "mount/mount.h"
#include "spec/spec.h"

#include <stdio.h>
#include <stdlib.h>

static void move_quantity(quantity *q, double from, double to)
{
    q->min = to + (q->min - from);
    q->max = to + (q->max - from);
    q->now = to + (q->now - from);
    for (size_t i = 0; i < q->choice_count; i++)
        q->choices[i] = to + (q->choices[i] - from);
}

static tnt_status check_stacks_can_move(const tnt_spec *spec, vec3 to, tnt_message *error)
{
    for (size_t k = 0; k < spec->stack_count; k++)
        for (int axis = 0; axis < AXES && spec->stacks[k].by_position; axis++) {
            const quantity *q = &spec->stacks[k].place[axis];
            const double values[] = {q->min, q->max, q->has_now ? q->now : q->min};
            for (size_t i = 0; i < sizeof values / sizeof *values; i++)
                TRY(tnt_number_check(to.axis[axis] + (values[i] - spec->info.position[axis]),
                                     COORDINATE_RULE, tnt_place_path(spec, k, axis).text, error));
        }
    return TNT_OK;
}

static tnt_status move_blocks(block_set *set, vec3 from, vec3 to, tnt_message *error)
{
    if (set->count == 0)
        return TNT_OK;
    vec3 by = vec3_sub(to, from);
    vec3 cells = vec3_of(round(by.x), round(by.y), round(by.z));
    if (vec3_length(vec3_sub(cells, by)) > 1e-7)
        return FAIL(error, blocks_move_whole, NULL, tnt_cell_name(by).text,
                    tnt_cell_name(vec3_add(from, cells)).text);
    box3 moved = {set->blocks->cell, set->blocks->cell};
    for (size_t i = 0; i < set->count; i++)
        box_include(&moved, set->blocks[i].cell);
    moved = box_moved(&moved, cells);
    for (int axis = 0; axis < AXES; axis++) {
        double limit = axis == AXIS_Y ? MAX_CELL_HEIGHT : MAX_CELL_LEVEL;
        TRY(tnt_number_check(box_farthest(&moved).axis[axis], (number_rule){-limit, limit, true},
                             "blocks", error));
    }
    for (size_t i = 0; i < set->count; i++)
        set->blocks[i].cell = vec3_add(set->blocks[i].cell, cells);
    return tnt_blocks_index(set, error);
}

static bool is_pasted_point(const char *value, vec3 origin, vec3 *point)
{
    tnt_target place;
    if (!tnt_read_pasted_place(slice_of(value), origin, &place) ||
        tnt_target_check(&place, NULL) != TNT_OK)
        return false;
    *point = vec3_load(place.min);
    return vec3_equal(*point, vec3_load(place.max));
}

static tnt_status set_from(tnt_spec *spec, const char *value, tnt_message *error)
{
    vec3 from = spec_start(spec);
    vec3 to;
    if (!is_pasted_point(value, from, &to))
        TRY(tnt_typed_position(slice_of(value), from, &to, error));
    TRY(check_stacks_can_move(spec, to, error));
    TRY(move_blocks(&spec->blocks, from, to, error));
    for (size_t k = 0; k < spec->stack_count; k++)
        for (int axis = 0; axis < AXES && spec->stacks[k].by_position; axis++)
            if (from.axis[axis] != to.axis[axis])
                move_quantity(&spec->stacks[k].place[axis], from.axis[axis], to.axis[axis]);
    vec3_store(to, spec->info.position);
    spec->stance.has_pivot = false;
    return TNT_OK;
}

static tnt_status set_target(tnt_spec *spec, const char *value, tnt_message *error)
{
    tnt_target target;
    /* Whoever fires a machine stands at its button. */
    bool is_at_button = spec->machine.press_count > 0 && !spec->info.is_wired;
    vec3 origin = is_at_button ? spec->machine.presses->cell : spec_start(spec);
    TRY(tnt_read_pasted_place(slice_of(value), origin, &target)
            ? tnt_target_check(&target, error)
            : tnt_typed_target(slice_of(value), origin, &target, error));
    spec->info.target = target;
    spec->info.has_target = true;
    return TNT_OK;
}

static tnt_status set_centre(tnt_spec *spec, const char *value, tnt_message *error)
{
    (void)value;
    tnt_target target = spec->info.target;
    tnt_target_centre(&target);
    TRY(tnt_target_check(&target, error));
    spec->info.target = target;
    return TNT_OK;
}

static tnt_status set_game(tnt_spec *spec, const char *value, tnt_message *error)
{
    return tnt_game_parse(value, NULL, &spec->game, error);
}

static tnt_status set_dimension(tnt_spec *spec, const char *value, tnt_message *error)
{
    return tnt_dimension_parse(value, NULL, &spec->dimension, error);
}

static tnt_status set_encoding(tnt_spec *spec, const char *value, tnt_message *error)
{
    (void)error;
    snprintf(spec->encoding, sizeof spec->encoding, "%s", value);
    return TNT_OK;
}

static tnt_status set_tolerance(tnt_spec *spec, const char *value, tnt_message *error)
{
    TRY(tnt_typed_number(slice_of(value), TOLERANCE_RULE, &spec->info.tolerance, error));
    spec->info.tolerance = greater(spec->info.tolerance, MIN_TOLERANCE);
    return TNT_OK;
}

static tnt_status set_minimize(tnt_spec *spec, const char *value, tnt_message *error)
{
    int index = 0;
    TRY(tnt_word_choose(value, TNT_OBJECTIVE_NAMES, NULL, &index, error));
    spec->minimize = (objective)index;
    return TNT_OK;
}

/* Words between commas, as a bit for each of `names`. */
static tnt_status read_word_set(const char *value, const char *const *names, unsigned *set,
                                tnt_message *error)
{
    slice rest = slice_of(value);
    for (bool more = true; more;) {
        slice word;
        int index = 0;
        more = tnt_slice_split(rest, ",", &word, &rest);
        TRY(tnt_word_choose(tnt_slice_text(tnt_slice_trim(word)).text, names, NULL, &index, error));
        *set |= 1U << (unsigned)index;
    }
    return TNT_OK;
}

static tnt_status set_loose(tnt_spec *spec, const char *value, tnt_message *error)
{
    unsigned loose = 0;
    TRY(read_word_set(value, TNT_LOOSE_NAMES, &loose, error));
    spec->loose = loose;
    for (size_t k = 0; k < spec->stack_count; k++)
        spec->stacks[k].loose = loose;
    return TNT_OK;
}

static void search_mounts(tnt_spec *spec)
{
    if (!spec->mount.is_searched)
        spec->mount.built_at = spec_start(spec);
    spec->mount.is_searched = true;
    /* A mount puts both TNT at known places. */
    spec->info.is_fitted = false;
}

static tnt_status read_site_range(const char *value, vec3 origin, box3 *sites, tnt_message *error)
{
    const double widest = 512;
    tnt_target range;
    tnt_message why;
    tnt_status status = tnt_typed_target(slice_of(value), origin, &range, &why);
    if (status != TNT_OK && strcmp(why.code, "bad_coordinates") != 0) {
        if (error)
            *error = why;
        return status;
    }
    for (int axis = 0; axis < AXES; axis++) {
        if (status != TNT_OK || isinf(range.min[axis]) || isinf(range.max[axis]))
            return FAIL(error, bad_site_range, NULL, value);
        if (range.max[axis] - range.min[axis] > widest)
            return FAIL(error, site_range_too_wide, NULL, EXACT(range.min[axis]),
                        EXACT(range.max[axis]), EXACT(widest));
    }
    *sites = (box3){vec3_load(range.min), vec3_load(range.max)};
    return TNT_OK;
}

static tnt_status read_sites(const char *value, vec3 origin, box3 *sites, tnt_message *error)
{
    if (is_pasted_point(value, origin, &sites->lo))
        sites->lo = vec3_floor(sites->lo);
    else if (strstr(value, ".."))
        return read_site_range(value, vec3_floor(origin), sites, error);
    else
        TRY(tnt_typed_position(slice_of(value), vec3_floor(origin), &sites->lo, error));
    sites->hi = sites->lo;
    return TNT_OK;
}

static tnt_status check_site(vec3 site, tnt_message *error)
{
    const double room = 16;
    if (!vec3_equal(site, vec3_floor(site)) || fabs(site.y) > MAX_CELL_HEIGHT - room)
        return FAIL(error, bad_site, NULL, EXACT(room - MAX_CELL_HEIGHT),
                    EXACT(MAX_CELL_HEIGHT - room));
    return tnt_number_check(greater(fabs(site.x), fabs(site.z)),
                            (number_rule){room - MAX_CELL_LEVEL, MAX_CELL_LEVEL - room, true}, NULL,
                            error);
}

/* By hand, 61 leaves time to seat the projectile on any floor. Wiring can shove it as it is lit. */
static void default_mount_ticks(tnt_spec *spec)
{
    if (spec->mount.has_site && !spec->has_ticks)
        spec->ticks = quantity_range(1, spec->mount.is_wired ? 69 : 61, 2);
}

static tnt_status set_site(tnt_spec *spec, const char *value, tnt_message *error)
{
    box3 sites;
    TRY(read_sites(value, spec_start(spec), &sites, error));
    TRY(check_site(sites.lo, error));
    TRY(check_site(sites.hi, error));
    vec3 site = vec3_floor(box_centre(&sites));
    site.y = sites.hi.y;
    search_mounts(spec);
    spec->mount.has_site = true;
    spec->mount.moves = (box3){vec3_sub(sites.lo, site), vec3_sub(sites.hi, site)};
    vec3_store(vec3_add(site, vec3_of(0.5, 0, 0.5)), spec->info.position);
    default_mount_ticks(spec);
    return TNT_OK;
}

static tnt_status set_wired(tnt_spec *spec, const char *value, tnt_message *error)
{
    (void)value;
    (void)error;
    spec->mount.is_wired = true;
    default_mount_ticks(spec);
    return TNT_OK;
}

static tnt_status set_type(tnt_spec *spec, const char *value, tnt_message *error)
{
    int index = 0;
    TRY(tnt_word_choose(value, TNT_PROJECTILE_NAMES, NULL, &index, error));
    spec->info.projectile = (tnt_projectile)index;
    if (!spec->has_ticks)
        spec->ticks = tnt_default_ticks(spec->info.projectile);
    default_mount_ticks(spec);
    return TNT_OK;
}

static tnt_status set_blocks(tnt_spec *spec, const char *value, tnt_message *error)
{
    static const char *const NAMES[] = {"common", "all", NULL};
    int index = 0;
    TRY(tnt_word_choose(value, NAMES, NULL, &index, error));
    spec->mount.all_blocks = index > 0;
    return TNT_OK;
}

static tnt_status set_without(tnt_spec *spec, const char *value, tnt_message *error)
{
    uint64_t forbidden = 0;
    slice rest = slice_of(value);
    for (bool more = strcmp(value, "none") != 0; more;) {
        slice word;
        more = tnt_slice_split(rest, ",", &word, &rest);
        short_text name = tnt_slice_text(tnt_slice_trim(word));
        if (!tnt_kinds_named(name.text))
            return FAIL(error, unknown_mount_block, NULL, name.text);
        forbidden |= tnt_kinds_named(name.text);
    }
    spec->mount.forbidden = forbidden;
    return TNT_OK;
}

static void unfix(quantity *q, quantity default_range)
{
    if (q->form == QUANTITY_FIXED)
        *q = tnt_range_around(default_range, q->min);
}

static tnt_status set_vary(tnt_spec *spec, const char *value, tnt_message *error)
{
    static const char *const NAMES[] = {"count", "ticks", "offset", "mount",
                                        NULL}; /* As in vary_set. */
    unsigned varied = 0;
    TRY(read_word_set(value, NAMES, &varied, error));
    if (spec->info.is_machine) {
        spec->held = (VARY_ALL | VARY_MOUNT) & ~varied;
        return varied & VARY_OFFSET ? FAIL(error, machine_has_no_offsets, NULL, NULL) : TNT_OK;
    }
    if ((varied & VARY_OFFSET) && (varied & VARY_MOUNT))
        return FAIL(error, mount_or_offset, NULL, NULL);
    if (varied & VARY_MOUNT)
        search_mounts(spec);
    spec->held = (VARY_ALL & ~varied) | (varied & VARY_TICKS ? 0 : VARY_STAGES);
    if (varied & VARY_TICKS)
        unfix(&spec->ticks, tnt_default_ticks(spec->info.projectile));
    for (size_t k = 0; k < spec->stack_count; k++) {
        stack_spec *stack = &spec->stacks[k];
        if (varied & VARY_COUNT)
            unfix(&stack->count, tnt_default_count());
        if ((varied & VARY_TICKS) && spec->info.is_staged)
            unfix(&stack->tick, tnt_default_stage());
        for (int axis = 0; axis < AXES && (varied & VARY_OFFSET); axis++)
            unfix(&stack->place[axis], tnt_default_place(spec, stack, axis));
    }
    tnt_spec_expose_free_stacks(spec);
    return TNT_OK;
}

static tnt_status set_max_count(tnt_spec *spec, const char *value, tnt_message *error)
{
    double most = 0;
    TRY(tnt_typed_number(slice_of(value), COUNT_RULE, &most, error));
    for (size_t k = 0; k < spec->stack_count; k++) {
        quantity *count = &spec->stacks[k].count;
        quantity any = quantity_range(0, most, 1);
        any.has_now = quantity_is_set(count);
        any.now = quantity_value(count);
        free(count->choices);
        *count = any;
    }
    spec->held &= ~(unsigned)VARY_COUNT;
    return TNT_OK;
}

/* A machine's blocks decide all that these would set. */
static tnt_status check_suits_machine(const char *setting, const char *value, tnt_message *error)
{
    static const char *const NAMES[] = {"delay",     "minimize",  "loose",  "site",
                                        "wired",     "count",     "offset", "type",
                                        "repeaters", "max-count", NULL};
    if (strcmp(setting, "minimize") == 0 && strcmp(value, "changes") == 0)
        return TNT_OK;
    if (strcmp(setting, "from") == 0)
        return FAIL(error, machine_stays_put, NULL, NULL);
    if (strcmp(setting, "ticks") == 0 && strstr(value, ".."))
        return FAIL(error, machine_has_no_range, NULL, NULL);
    return tnt_word_index(setting, NAMES) < 0 ? TNT_OK
                                              : FAIL(error, not_for_machines, NULL, setting);
}

tnt_status tnt_spec_set(tnt_spec *spec, const char *setting, const char *value, tnt_message *error)
{
    /* A setting is a function, or else a plain number with its rule. */
    const struct {
        const char *name;
        tnt_status (*apply)(tnt_spec *spec, const char *value, tnt_message *error);
        double *number;
        number_rule rule;
        double none;
    } settings[] = {
        {"from", .apply = set_from},
        {"target", .apply = set_target},
        {"centre", .apply = set_centre},
        {"turn", .apply = tnt_set_turn},
        {"mirror", .apply = tnt_set_mirror},
        {"game", .apply = set_game},
        {"ticks", .apply = tnt_set_ticks},
        {"delay", .apply = tnt_set_delay},
        {"repeaters", .apply = tnt_set_repeaters},
        {"count", .apply = tnt_set_count},
        {"offset", .apply = tnt_set_offset},
        {"type", .apply = set_type},
        {"tolerance", .apply = set_tolerance},
        {"minimize", .apply = set_minimize},
        {"vary", .apply = set_vary},
        {"max-count", .apply = set_max_count},
        {"loose", .apply = set_loose},
        {"site", .apply = set_site},
        {"wired", .apply = set_wired},
        {"blocks", .apply = set_blocks},
        {"without", .apply = set_without},
        {"dimension", .apply = set_dimension},
        {"encoding", .apply = set_encoding},
        {"max-charges", NULL, &spec->max_charges, TOTAL_RULE, INFINITY},
        {"floor", NULL, &spec->floor, COORDINATE_RULE, -INFINITY},
        {"ceiling", NULL, &spec->ceiling, COORDINATE_RULE, INFINITY},
        {"ground", NULL, &spec->ground, COORDINATE_RULE, -INFINITY},
    };
    if (spec->info.is_wired && strcmp(setting, "site") == 0)
        return FAIL(error, wired_already, NULL, NULL);
    if (spec->info.is_machine)
        TRY(check_suits_machine(setting, value ? value : "", error));
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        if (strcmp(setting, settings[i].name) != 0)
            continue;
        char *plain = strdup(value ? value : "");
        if (!plain)
            return OUT_OF_MEMORY(error);
        tnt_text_narrow(plain);
        tnt_status status = TNT_OK;
        if (settings[i].apply)
            status = settings[i].apply(spec, plain, error);
        else if (strcmp(plain, "none") == 0)
            *settings[i].number = settings[i].none;
        else
            status = tnt_typed_number(slice_of(plain), settings[i].rule, settings[i].number, error);
        free(plain);
        return status;
    }
    return FAIL(error, unknown_setting, NULL, setting);
}
