#include "exercise.h"

#include "spec/spec.h"

#include <math.h>
#include <string.h>

/* Past these a job may rightly take seconds, which the fuzzer can put to better use. */
enum { WORK_LIMIT = 10000, LONG_FLIGHT = 300, MANY_CHARGES = 300, TABLE_ROWS = 8 };

tnt_solver *hasty_solver(const tnt_spec *spec)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 2;
    options.work_limit = WORK_LIMIT;
    options.sensitivity = true;
    tnt_solver *solver = NULL;
    tnt_message error;
    return accepted(tnt_solver_create(spec, &options, &solver, &error), &error) ? solver : NULL;
}

static bool is_a_place(const double at[3])
{
    return isfinite(at[0]) && isfinite(at[1]) && isfinite(at[2]);
}

void exercise_flight(const tnt_spec *design, tnt_flight *flight)
{
    require(is_a_place(flight->last_position), "a flight ends nowhere");
    tnt_message error;
    char *svg = NULL;
    if (flight->state_count <= LONG_FLIGHT) {
        check_json(tnt_flight_json(flight));
        if (accepted(tnt_plot_flight(design, flight, NULL, &svg, &error), &error))
            check_svg(svg);
    }
    tnt_flight_free(flight);
}

static void export_design(const tnt_spec *design)
{
    static const char *const KINDS[] = {"scene", "commands", "datapack", "schem", "litematic"};
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
        tnt_export *file = NULL;
        tnt_scene *scene = NULL;
        tnt_message error;
        if (!accepted(tnt_export_create(design, KINDS[i], &file, &error), &error))
            continue;
        if (file->is_text)
            check_utf8(file->bytes);
        if (strcmp(KINDS[i], "scene") == 0 &&
            tnt_scene_parse(file->bytes, file->length, &scene, &error) != TNT_OK)
            fault("an exported scene is refused", tnt_message_json(&error, NULL));
        tnt_scene_free(scene);
        tnt_export_free(file);
    }
}

static void fire(const tnt_spec *design)
{
    tnt_flight *flight = NULL;
    tnt_message error;
    if (!accepted(tnt_simulate(design, &flight, &error), &error))
        return;
    bool is_small =
        flight->shot->total_charges <= MANY_CHARGES && flight->shot->ticks <= LONG_FLIGHT;
    tnt_flight_free(flight);
    if (!is_small)
        return;
    if (accepted(tnt_replay(design, &flight, &error), &error))
        exercise_flight(design, flight);
    if (accepted(tnt_replay_spread(design, 2, 1, &flight, &error), &error))
        exercise_flight(design, flight);
    export_design(design);
}

static void check_design(const tnt_spec *design, const tnt_shot *answer)
{
    tnt_flight *flight = NULL;
    tnt_message error;
    if (tnt_spec_check_design(design, &error) != TNT_OK)
        fault("a saved answer is no design", error.text);
    if (spec_is_replayed(design))
        return;
    if (tnt_simulate(design, &flight, &error) != TNT_OK)
        fault("a saved answer cannot be flown", error.text);
    for (int axis = 0; axis < 3; axis++)
        require(fabs(flight->shot->landing[axis] - answer->landing[axis]) <=
                    1e-4 + 1e-6 * (answer->range + fabs(answer->landing[1])),
                "a saved answer lands elsewhere");
    tnt_flight_free(flight);
}

static void present(const tnt_spec *spec, const tnt_result *result)
{
    check_json(tnt_result_json(result));
    if (result->solution_count == 0)
        return;
    const tnt_shot *best = result->solutions[0];
    tnt_message error;
    char *svg = NULL;
    const tnt_spec_info *info = tnt_spec_get_info(spec);
    require(is_a_place(best->landing), "an answer lands nowhere");
    if (info->has_target && result->hit)
        require(best->miss <= info->tolerance + 2 * MISS_RESOLUTION, "a hit misses");
    require(tnt_shot_decimals(best, info) >= 0, "negative decimals");
    if (best->ticks <= LONG_FLIGHT &&
        accepted(tnt_plot_shot(spec, best, NULL, &svg, &error), &error))
        check_svg(svg);
    tnt_spec *design = saved_and_read(spec, best);
    check_design(design, best);
    if (tnt_spec_check_design(spec, &error) != TNT_OK)
        fire(design);
    tnt_spec_free(design);
}

/* A spec without a target is asked for its reach. */
static void solve(const tnt_spec *spec)
{
    const tnt_spec_info *info = tnt_spec_get_info(spec);
    tnt_solver *solver = hasty_solver(spec);
    const tnt_result *result = NULL;
    tnt_message error;
    if (solver &&
        accepted(info->has_target ? tnt_solver_solve(solver, NULL, &result, &error)
                                  : tnt_solver_reach(solver, info->position[1], &result, &error),
                 &error))
        present(spec, result);
    tnt_solver_free(solver);
}

/* Returns whether the table is so short that it ended. */
static bool write_first_rows(const tnt_spec *spec, tnt_table *table)
{
    tnt_row_writer *writer = NULL;
    tnt_message error;
    require(tnt_row_writer_create(spec, TNT_ROWS_CSV, &writer, &error) == TNT_OK, "no writer");
    tnt_row_writer_add_table_header(writer);
    const tnt_table_row *row = NULL;
    for (int i = 0; i < TABLE_ROWS && (row = tnt_table_next(table)); i++)
        tnt_row_writer_add_table_row(writer, row);
    tnt_row_writer_free(writer);
    return !row;
}

static void tabulate(const tnt_spec *spec)
{
    tnt_table *table = NULL;
    tnt_message error;
    char *svg = NULL;
    if (accepted(tnt_table_create(spec, &table, &error), &error) && write_first_rows(spec, table) &&
        accepted(tnt_plot_reach(spec, NULL, &svg, &error), &error))
        check_svg(svg);
    tnt_table_free(table);
}

void exercise_spec(const tnt_spec *spec)
{
    tnt_spec_free(saved_and_read(spec, NULL));
    solve(spec);
    tabulate(spec);
    fire(spec);
}
