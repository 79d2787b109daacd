#include "commands/commands.h"

#include <string.h>

static bool show_progress(const tnt_optimize_progress *progress, void *context)
{
    progress_line *line = context;
    if (progress_is_due(line))
        progress_show(line, progress->share,
                      formatted(tr("the best cannon so far hits %s of %s"),
                                whole((int64_t)progress->hit_count).text,
                                whole((int64_t)progress->target_count).text)
                          .text);
    return !is_interrupted();
}

/* A bad row ends it: a cannon for the other rows might not serve that one. */
static tnt_status add_rows(tnt_target_reader *reader, tnt_optimizer *optimizer, tnt_message *error)
{
    const tnt_target_row *row = NULL;
    tnt_status status = TNT_OK;
    while (status == TNT_OK && (status = tnt_target_reader_next(reader, &row, error)) == TNT_OK &&
           row) {
        if (row->error) {
            *error = *row->error;
            return TNT_ERR_INPUT;
        }
        status = tnt_optimizer_add_target(optimizer, row->name, &row->target, error);
    }
    const tnt_list_info *list = tnt_target_reader_get_info(reader);
    if (status == TNT_OK)
        report_warnings(list->warnings, list->warning_count);
    return status;
}

static int read_list(const arguments *args, const tnt_spec *spec, tnt_optimizer *optimizer)
{
    input list;
    tnt_message error;
    tnt_target_reader *reader = NULL;
    CHECK(open_list(&list, args));
    tnt_status status = tnt_target_reader_create(spec, args->values[FLAG_CENTRE] != NULL,
                                                 read_input, &list, &reader, &error);
    if (status == TNT_OK)
        status = add_rows(reader, optimizer, &error);
    tnt_target_reader_free(reader);
    return close_input(&list, status, &error);
}

/* An area is spelt as a target is. */
static int read_area(const arguments *args, const tnt_spec *spec, tnt_target *area)
{
    tnt_message error;
    tnt_spec *scratch = NULL;
    tnt_status status = tnt_spec_of_shot(spec, NULL, &scratch, &error);
    if (status == TNT_OK)
        status = tnt_spec_set(scratch, "target", args->values[FLAG_AREA], &error);
    if (status == TNT_OK && args->values[FLAG_CENTRE])
        status = tnt_spec_set(scratch, "centre", NULL, &error);
    if (status == TNT_OK)
        *area = tnt_spec_get_info(scratch)->target;
    else
        error.path[0] = '\0';
    tnt_spec_free(scratch);
    return report_error(status, &error, "--area");
}

static int write_csv(const char *path, const tnt_coverage *coverage)
{
    tnt_message error;
    tnt_row_writer *writer = NULL;
    CHECK(report_error(tnt_row_writer_create(coverage->cannon, TNT_ROWS_CSV, &writer, &error),
                       &error, NULL));
    tnt_row_writer_add_header(writer);
    for (size_t i = 0; i < coverage->setting_count; i++) {
        const tnt_setting *setting = coverage->settings[i];
        add_row_with_remedies(writer, setting->name, &setting->target, setting->result);
    }
    size_t length = 0;
    const char *text = tnt_row_writer_take(writer, &length);
    int code = text ? save_bytes(path, text, length) : memory_error();
    tnt_row_writer_free(writer);
    return code;
}

static int plot_coverage(const arguments *args, const tnt_coverage *coverage)
{
    tnt_message error;
    tnt_hit_map *map = NULL;
    CHECK(report_error(tnt_hit_map_create(coverage->cannon, &map, &error), &error, NULL));
    for (size_t i = 0; i < coverage->setting_count; i++) {
        const tnt_setting *setting = coverage->settings[i];
        tnt_hit_map_add(map, setting->name, &setting->target, setting->result->hit);
    }
    int code = plot_hit_map(args, map);
    tnt_hit_map_free(map);
    return code;
}

static bool is_stdout(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

/* -o takes the JSON, or else the CSV, and leaves standard output to the text. */
static int present(const arguments *args, const tnt_coverage *coverage)
{
    const char *save_path = args->values[FLAG_SAVE];
    const char *path = args->values[FLAG_OUTPUT];
    bool has_file = path && !is_stdout(path);
    bool is_for_programs = path || args->values[FLAG_JSON] || args->values[FLAG_CSV];
    if (!is_stdout(save_path) && (has_file || !is_for_programs))
        show_coverage(coverage);
    if (has_file || (is_for_programs && !is_stdout(save_path)))
        CHECK(args->values[FLAG_JSON] ? save_text(path, tnt_coverage_json(coverage))
                                      : write_csv(path, coverage));
    report_warnings(coverage->warnings, coverage->warning_count);
    if (save_path)
        CHECK(save_spec(save_path, coverage->cannon, NULL));
    obey_interrupt();
    if (args->values[FLAG_PLOT])
        CHECK(plot_coverage(args, coverage));
    size_t wanted = coverage->area ? 1 : coverage->setting_count;
    return coverage->hit_count >= wanted ? EXIT_DONE : EXIT_MISSED;
}

static int search_and_present(const arguments *args, const tnt_spec *spec, tnt_optimizer *optimizer,
                              progress_line *line)
{
    bool has_area = args->values[FLAG_AREA] != NULL;
    tnt_target area;
    CHECK(has_area ? read_area(args, spec, &area) : read_list(args, spec, optimizer));
    defer_interrupts();
    tnt_message error;
    const tnt_coverage *coverage = NULL;
    tnt_status status = tnt_optimizer_run(optimizer, has_area ? &area : NULL, &coverage, &error);
    progress_clear(line);
    if (coverage)
        return present(args, coverage);
    if (strcmp(error.path, "area") != 0)
        return report_error(status, &error, args->files[error.path[0] ? 0 : 1]);
    error.path[0] = '\0';
    return report_error(status, &error, "--area");
}

static int optimize(const arguments *args, tnt_spec *spec)
{
    progress_line line = progress_start();
    tnt_options aiming;
    tnt_optimize_options options = TNT_OPTIMIZE_OPTIONS_DEFAULT;
    CHECK(load_options(args, &aiming));
    CHECK(load_thread_count(args, &options.threads));
    CHECK(whole_flag(args, FLAG_EVALUATIONS, 1, TNT_MAX_EVALUATIONS, &options.evaluations));
    options.work_limit = aiming.work_limit;
    options.progress = show_progress;
    options.progress_context = &line;

    tnt_message error;
    tnt_optimizer *optimizer = NULL;
    CHECK(report_error(tnt_optimizer_create(spec, &options, &optimizer, &error), &error,
                       args->files[0]));
    int code = search_and_present(args, spec, optimizer, &line);
    tnt_optimizer_free(optimizer);
    return code;
}

static int run(const arguments *args)
{
    const char *path = args->values[FLAG_OUTPUT];
    if ((args->files[1] != NULL) == (args->values[FLAG_AREA] != NULL) || lone_list_is_spec(args))
        return usage_error("give either a list of targets or an area, like --area "
                           "200..260,60..70,-30..30");
    if (path && args->values[FLAG_SAVE] && strcmp(path, args->values[FLAG_SAVE]) == 0)
        return usage_error("%s holds the settings; give --save another file", path);
    return with_spec(args, optimize);
}

const command OPTIMIZE_COMMAND = {
    .name = "optimize",
    .files = "[SPEC] [TARGETS]",
    .most_files = 2,
    .takes_list = true,
    .groups = SPEC_FLAGS | MOUNT_FLAGS,
    .flags = FLAG_LIST(FLAG_AREA, FLAG_EVALUATIONS, FLAG_WORK_LIMIT, FLAG_SAVE, FLAG_PLOT,
                       FLAG_THREADS, FLAG_CSV, FLAG_OUTPUT, FLAG_JSON),
    .except = FLAG_LIST(FLAG_TARGET, FLAG_MINIMIZE, FLAG_VARY),
    .summary = N_("find the one cannon that hits the most of a list, or of an area"),
    .examples = "  tntsolve optimize one-for-all examples/targets.csv --save cannon.json\n"
                "  tntsolve optimize one-for-all --area 200..230,64,0..30 --evaluations 30\n",
    .run = run,
};
