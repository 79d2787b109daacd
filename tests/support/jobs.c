#include "jobs.h"

#include <string.h>

#define STEP(call) (status = status == TNT_OK ? (call) : status)
#define STEP_OR_AGAIN(call)                                                                        \
    (status == TNT_OK && STEP(call) == TNT_ERR_SYSTEM &&!run->failing_read ? status = (call)       \
                                                                           : status)

static const char CANNON[] =
    "{\"game\": \"1.21.4\", \"projectile\": {\"position\": [2.5, 64.5, 0.5]}, \"charges\": "
    "[{\"count\": {\"min\": 1, \"max\": 8, \"now\": 7}, \"position\": [0.5, 64, 0.5]}], \"ticks\": "
    "{\"choices\": [61, 65], \"now\": 65}, \"target\": [150, 64, 0.5], \"tolerance\": 3, "
    "\"ground\": 64, \"blocks\": [{\"at\": [0, 64, 0], \"block\": \"water\"}, "
    "{\"at\": [2, 64, 0], \"block\": \"stone_slab[type=bottom]\"}]}";
static const char SCENE[] = "{\"entities\": [{\"position\": [0, 0, 0], \"fuse\": 1, \"count\": 3},"
                            "{\"position\": [2, 1, 0], \"fuse\": 9}]}";
static const char UNKNOWN_CANNON[] =
    "{\"charges\": [{\"offset\": [{\"min\": 2, \"max\": 3}, 0, 0]}]}";
static const char SHOTS[] = "A,ticks,x,y,z\n4,21,48,-8,0\n8,31,128,-16,0\n";
static const char TARGETS[] = "Caf\xE9 list\nname,x,y,z\n\"Gate, east\",150,64,0.5\nWell,six,1,2\n";
static const char LOG[] = "Primed TNT has the following entity data: {Motion: [1.0d, 0.5d, 0.0d], "
                          "fuse: 60s, Pos: [12.5d, 70.0d, -7.5d]}\n";

tnt_status make_cannon(tnt_spec **cannon, tnt_message *error)
{
    return tnt_spec_parse(CANNON, strlen(CANNON), cannon, error);
}

static tnt_status digest_bytes(job_run *run, const char *bytes, size_t length)
{
    for (size_t i = 0; bytes && i < length; i++)
        run->digest = run->digest * 1000003 + (unsigned char)bytes[i];
    return bytes ? TNT_OK : TNT_ERR_SYSTEM;
}

static tnt_status digest(job_run *run, char *text)
{
    tnt_status status = digest_bytes(run, text, text ? strlen(text) : 0);
    tnt_text_free(text);
    return status;
}

static tnt_status digest_rows(job_run *run, tnt_row_writer *writer)
{
    size_t length = 0;
    const char *rows = tnt_row_writer_take(writer, &length);
    return digest_bytes(run, rows, length);
}

typedef struct {
    job_run *run;
    const char *rest;
} source;

static ptrdiff_t read_a_little(char *buffer, size_t size, void *context)
{
    source *s = context;
    if (++s->run->reads == s->run->failing_read)
        return -1;
    size_t length = strnlen(s->rest, size < 5 ? size : 5);
    memcpy(buffer, s->rest, length);
    s->rest += length;
    return (ptrdiff_t)length;
}

static tnt_status solve_and_reach(job_run *run, const tnt_spec *spec)
{
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 2;
    options.work_limit = 20000;
    options.sensitivity = true;
    tnt_solver *solver = NULL;
    const tnt_result *result = NULL;
    char *svg = NULL;
    tnt_status status = tnt_solver_create(spec, &options, &solver, &run->error);
    STEP_OR_AGAIN(tnt_solver_solve(solver, NULL, &result, &run->error));
    STEP(digest(run, tnt_result_json(result)));
    STEP(digest(run, tnt_spec_json(spec, result->solutions[0])));
    STEP(tnt_plot_shot(spec, result->solutions[0], NULL, &svg, &run->error));
    STEP(digest(run, svg));
    if (status == TNT_OK && !result->solutions[0]->mount) {
        STEP_OR_AGAIN(tnt_solver_reach(solver, 64, &result, &run->error));
        STEP(digest(run, tnt_result_json(result)));
    }
    tnt_solver_free(solver);
    return status;
}

static tnt_status aim(job_run *run)
{
    return solve_and_reach(run, run->cannon);
}

static tnt_status design_with(job_run *run, const char *setting, const char *value)
{
    tnt_spec *spec = NULL;
    tnt_status status = tnt_spec_create(&spec, &run->error);
    STEP_OR_AGAIN(tnt_spec_set(spec, setting, value, &run->error));
    STEP_OR_AGAIN(tnt_spec_set(spec, "ticks", "41", &run->error));
    STEP_OR_AGAIN(tnt_spec_set(spec, "target", "100,64,40", &run->error));
    STEP(solve_and_reach(run, spec));
    tnt_spec_free(spec);
    return status;
}

static tnt_status design(job_run *run)
{
    return design_with(run, "max-charges", "12");
}

static tnt_status build(job_run *run)
{
    return design_with(run, "site", "0,64,0");
}

static tnt_status digest_flight(job_run *run, const tnt_spec *spec, tnt_flight *flight)
{
    char *svg = NULL;
    tnt_status status = digest(run, tnt_flight_json(flight));
    STEP(tnt_plot_flight(spec, flight, NULL, &svg, &run->error));
    STEP(digest(run, svg));
    tnt_flight_free(flight);
    return status;
}

static tnt_status fly(job_run *run)
{
    const tnt_spec *spec = run->cannon;
    tnt_flight *flight = NULL;
    tnt_scene *scene = NULL;
    tnt_status status = tnt_spec_check_design(spec, &run->error);
    STEP(tnt_simulate(spec, &flight, &run->error));
    STEP(digest_flight(run, spec, flight));
    STEP(tnt_replay(spec, &flight, &run->error));
    STEP(digest_flight(run, spec, flight));
    STEP(tnt_replay_spread(spec, 2, 1, &flight, &run->error));
    STEP(digest_flight(run, spec, flight));
    STEP(tnt_scene_parse(SCENE, strlen(SCENE), &scene, &run->error));
    STEP(tnt_scene_replay(scene, &flight, &run->error));
    STEP(digest_flight(run, NULL, flight));
    tnt_scene_free(scene);
    return status;
}

static tnt_status tabulate(job_run *run)
{
    tnt_table *table = NULL;
    tnt_row_writer *writer = NULL;
    char *svg = NULL;
    tnt_status status = tnt_table_create(run->cannon, &table, &run->error);
    if (STEP(tnt_row_writer_create(run->cannon, TNT_ROWS_CSV, &writer, &run->error)) == TNT_OK)
        tnt_row_writer_add_table_header(writer);
    for (const tnt_table_row *row = NULL; status == TNT_OK && (row = tnt_table_next(table));)
        tnt_row_writer_add_table_row(writer, row);
    STEP(digest_rows(run, writer));
    STEP(tnt_plot_reach(run->cannon, NULL, &svg, &run->error));
    STEP(digest(run, svg));
    tnt_row_writer_free(writer);
    tnt_table_free(table);
    return status;
}

static tnt_status solve_list(job_run *run)
{
    const tnt_spec *spec = run->cannon;
    source list = {run, TARGETS};
    tnt_target_reader *reader = NULL;
    tnt_row_writer *writer = NULL;
    tnt_solver *solver = NULL;
    tnt_hit_map *map = NULL;
    const tnt_target_row *row = NULL;
    const tnt_result *result = NULL;
    char *svg = NULL;
    tnt_status status = tnt_solver_create(spec, NULL, &solver, &run->error);
    STEP(tnt_target_reader_create(spec, false, read_a_little, &list, &reader, &run->error));
    STEP(tnt_row_writer_create(spec, TNT_ROWS_JSON_LINES, &writer, &run->error));
    STEP(tnt_hit_map_create(spec, &map, &run->error));
    while (STEP(tnt_target_reader_next(reader, &row, &run->error)) == TNT_OK && row) {
        if (row->error) {
            tnt_row_writer_add_error(writer, row->name, row->error);
            STEP(digest(run, tnt_message_json(row->error, "list")));
        } else if (STEP(tnt_solver_solve(solver, &row->target, &result, &run->error)) == TNT_OK) {
            tnt_row_writer_add_result(writer, row->name, &row->target, result);
            tnt_hit_map_add(map, row->name, &row->target, result->hit);
        }
    }
    STEP(digest_rows(run, writer));
    STEP(tnt_plot_hit_map(map, NULL, &svg, &run->error));
    STEP(digest(run, svg));
    tnt_hit_map_free(map);
    tnt_row_writer_free(writer);
    tnt_target_reader_free(reader);
    tnt_solver_free(solver);
    return status;
}

static tnt_status optimize(job_run *run)
{
    static const char SPEC[] = "{\"charges\": [{\"count\": {\"max\": 4}}], \"ticks\": 21}";
    const tnt_target targets[] = {{{30, 0, 5}, {30, 0, 5}}, {{900, 0, 0}, {900, 0, 0}}};
    tnt_optimize_options options = TNT_OPTIMIZE_OPTIONS_DEFAULT;
    options.evaluations = 5;
    tnt_spec *spec = NULL;
    tnt_optimizer *optimizer = NULL;
    const tnt_coverage *coverage = NULL;
    tnt_message *error = &run->error;
    tnt_status status = tnt_spec_parse(SPEC, strlen(SPEC), &spec, error);
    STEP(tnt_optimizer_create(spec, &options, &optimizer, error));
    STEP_OR_AGAIN(tnt_optimizer_add_target(optimizer, "near", &targets[0], error));
    STEP_OR_AGAIN(tnt_optimizer_add_target(optimizer, NULL, &targets[1], error));
    STEP_OR_AGAIN(tnt_optimizer_run(optimizer, NULL, &coverage, error));
    STEP(digest(run, tnt_coverage_json(coverage)));
    tnt_optimizer_free(optimizer);
    tnt_spec_free(spec);
    return status;
}

static tnt_status calibrate(job_run *run)
{
    tnt_spec *spec = NULL;
    tnt_calibrator *calibrator = NULL;
    const tnt_calibration *result = NULL;
    tnt_message *error = &run->error;
    tnt_status status = tnt_spec_parse(UNKNOWN_CANNON, strlen(UNKNOWN_CANNON), &spec, error);
    STEP(tnt_calibrator_create(spec, &calibrator, error));
    STEP_OR_AGAIN(
        tnt_calibrator_add_shot(calibrator, (int64_t[]){2}, 1, 11, (double[]){14, -2, 0}, error));
    STEP_OR_AGAIN(
        tnt_calibrator_read_shots(calibrator, false, read_a_little, &(source){run, SHOTS}, error));
    STEP_OR_AGAIN(tnt_calibrator_fit(calibrator, &result, error));
    STEP(digest(run, tnt_calibration_json(result)));
    tnt_calibrator_free(calibrator);
    tnt_spec_free(spec);
    return status;
}

static tnt_status import(job_run *run)
{
    tnt_spec *spec = NULL;
    tnt_status status =
        tnt_spec_import(read_a_little, &(source){run, LOG}, NULL, &spec, &run->error);
    STEP(digest(run, tnt_spec_json(spec, NULL)));
    tnt_spec_free(spec);
    return status;
}

static tnt_status parse(job_run *run)
{
    tnt_spec *spec = NULL;
    tnt_status status = make_cannon(&spec, &run->error);
    STEP(digest(run, tnt_spec_json(spec, NULL)));
    tnt_spec_free(spec);
    return status;
}

static tnt_status export(job_run *run)
{
    static const char *const KINDS[] = {"scene", "commands", "datapack", "schem", "litematic"};
    tnt_status status = TNT_OK;
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
        tnt_export *file = NULL;
        STEP(tnt_export_create(run->cannon, KINDS[i], &file, &run->error));
        STEP(digest_bytes(run, file->bytes, file->length));
        tnt_export_free(file);
    }
    return status;
}

const job JOBS[JOB_COUNT] = {aim,       design, build, fly,    tabulate, solve_list,
                             calibrate, import, parse, export, optimize};
