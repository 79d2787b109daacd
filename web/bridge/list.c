#include "page.h"

#include <stdio.h>

/* All rows go into the CSV. This many are shown too. */
enum { ROWS_SHOWN = 100 };

typedef struct {
    text_source source;
    tnt_target_reader *reader;
    tnt_row_writer *csv, *shown;
    tnt_hit_map *map;
    size_t hits, misses, errors;
} list_job;

static void send_what_is_done(list_job *job)
{
    char text[128];
    int length = snprintf(text, sizeof text, "{\"hits\": %zu, \"misses\": %zu, \"errors\": %zu}",
                          job->hits, job->misses, job->errors);
    send_rows("csv", job->csv);
    send_rows("rows", job->shown);
    host_send("counts", text, (size_t)length);
}

static bool report_progress(const tnt_progress *progress, void *context)
{
    (void)progress;
    list_job *job = context;
    if (host_progress((double)job->source.position / (double)job->source.length))
        send_what_is_done(job);
    return true;
}

static tnt_status solve_row(list_job *job, const tnt_target_row *row, tnt_message *error)
{
    const tnt_list_info *list = tnt_target_reader_get_info(job->reader);
    tnt_row_writer_set_dimension(job->csv, row->dimension, list->has_dimensions);
    tnt_row_writer_set_dimension(job->shown, row->dimension, list->has_dimensions);
    if (list->row_count == 1)
        tnt_row_writer_add_header(job->csv);
    if (row->error) {
        tnt_row_writer_add_error(job->csv, row->name, row->error);
        send_messages("bad-row", row->error, job->errors++ < ROWS_SHOWN);
        return TNT_OK;
    }
    const tnt_result *result = NULL;
    tnt_status status = tnt_solver_solve(problem.solver, &row->target, &result, error);
    if (status == TNT_OK && list->row_count <= TNT_EXPLAINED_ROWS)
        status = tnt_solver_explain(problem.solver, error);
    if (status != TNT_OK)
        return status;
    tnt_row_writer_add_result(job->csv, row->name, &row->target, result);
    if (job->hits + job->misses < ROWS_SHOWN)
        tnt_row_writer_add_result(job->shown, row->name, &row->target, result);
    tnt_hit_map_add(job->map, row->name, &row->target, result->hit);
    ++*(result->hit ? &job->hits : &job->misses);
    return TNT_OK;
}

static bool prepare(list_job *job, bool centre, double work_limit)
{
    tnt_message error;
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 1;
    options.work_limit = (uint64_t)work_limit;
    options.explain = false;
    options.progress = report_progress;
    options.progress_context = job;
    const tnt_spec *spec = problem.spec;
    return succeeded(tnt_solver_create(spec, &options, &problem.solver, &error), &error) &&
           succeeded(tnt_target_reader_create(spec, centre, read_text, &job->source, &job->reader,
                                              &error),
                     &error) &&
           succeeded(tnt_row_writer_create(spec, TNT_ROWS_CSV, &job->csv, &error), &error) &&
           succeeded(tnt_row_writer_create(spec, TNT_ROWS_JSON_LINES, &job->shown, &error),
                     &error) &&
           succeeded(tnt_hit_map_create(spec, &job->map, &error), &error);
}

static bool solve_rows(list_job *job, int width)
{
    tnt_message error;
    const tnt_target_row *row = NULL;
    for (;;) {
        if (!succeeded(tnt_target_reader_next(job->reader, &row, &error), &error))
            return false;
        if (!row)
            break;
        if (!succeeded(solve_row(job, row, &error), &error))
            return false;
        report_progress(NULL, job);
    }
    send_what_is_done(job);
    const tnt_list_info *list = tnt_target_reader_get_info(job->reader);
    send_messages("warning", list->warnings, list->warning_count);
    return send_map(job->map, width);
}

bool page_solve_list(const char *text, size_t length, bool centre, double work_limit, int width)
{
    /* A row has no room for blocks to swap. */
    if (tnt_spec_get_info(problem.spec)->is_wired && !page_set("vary", "count,ticks"))
        return false;
    list_job job = {.source = {text, length, 0}};
    bool solved = prepare(&job, centre, work_limit) && solve_rows(&job, width);
    tnt_hit_map_free(job.map);
    tnt_row_writer_free(job.shown);
    tnt_row_writer_free(job.csv);
    tnt_target_reader_free(job.reader);
    return solved;
}
