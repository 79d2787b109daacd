#include "page.h"

#include <math.h>

static bool report_progress(const tnt_optimize_progress *progress, void *context)
{
    (void)context;
    host_progress(progress->share);
    return true;
}

/* A bad row ends it: a cannon for the other rows might not serve that one. */
static bool add_rows(tnt_optimizer *optimizer, text_source source, bool centre)
{
    tnt_message error;
    tnt_target_reader *reader = NULL;
    const tnt_target_row *row = NULL;
    tnt_status status =
        tnt_target_reader_create(problem.spec, centre, read_text, &source, &reader, &error);
    while (status == TNT_OK && (status = tnt_target_reader_next(reader, &row, &error)) == TNT_OK &&
           row) {
        if (row->error)
            error = *row->error;
        status = row->error ? TNT_ERR_INPUT
                            : tnt_optimizer_add_target(optimizer, row->name, &row->target, &error);
    }
    if (status == TNT_OK) {
        const tnt_list_info *list = tnt_target_reader_get_info(reader);
        send_messages("warning", list->warnings, list->warning_count);
    }
    tnt_target_reader_free(reader);
    return succeeded(status, &error);
}

static bool send_settings(const tnt_coverage *coverage, int width)
{
    tnt_message error;
    tnt_row_writer *csv = NULL;
    tnt_hit_map *map = NULL;
    bool sent =
        succeeded(tnt_row_writer_create(coverage->cannon, TNT_ROWS_CSV, &csv, &error), &error) &&
        succeeded(tnt_hit_map_create(coverage->cannon, &map, &error), &error);
    if (sent) {
        tnt_row_writer_add_header(csv);
        for (size_t i = 0; i < coverage->setting_count; i++) {
            const tnt_setting *setting = coverage->settings[i];
            tnt_row_writer_add_result(csv, setting->name, &setting->target, setting->result);
            tnt_hit_map_add(map, setting->name, &setting->target, setting->result->hit);
        }
        send_rows("csv", csv);
        sent = send_map(map, width);
    }
    tnt_hit_map_free(map);
    tnt_row_writer_free(csv);
    return sent;
}

static bool send_coverage(const tnt_coverage *coverage, int width)
{
    send_text("coverage", tnt_coverage_json(coverage));
    send_messages("warning", coverage->warnings, coverage->warning_count);
    send_design(coverage->cannon, NULL);
    tnt_spec *copy = NULL;
    if (coverage->built && tnt_spec_of_shot(coverage->cannon, NULL, &copy, NULL) == TNT_OK) {
        send_outline(coverage->built, tnt_spec_get_info(copy));
        send_scene("scene", copy);
    }
    tnt_spec_free(copy);
    return send_settings(coverage, width);
}

bool page_optimize(const char *text, size_t length, bool is_area, bool centre, double effort,
                   double work_limit, int width)
{
    tnt_optimize_options options = TNT_OPTIMIZE_OPTIONS_DEFAULT;
    options.evaluations = (uint64_t)ceil(effort * TNT_DEFAULT_EVALUATIONS);
    options.work_limit = (uint64_t)work_limit;
    options.progress = report_progress;
    const tnt_target *area = is_area ? &tnt_spec_get_info(problem.spec)->target : NULL;
    tnt_message error;
    tnt_optimizer *optimizer = NULL;
    const tnt_coverage *coverage = NULL;
    bool found =
        succeeded(tnt_optimizer_create(problem.spec, &options, &optimizer, &error), &error) &&
        (is_area || add_rows(optimizer, (text_source){text, length, 0}, centre)) &&
        succeeded(tnt_optimizer_run(optimizer, area, &coverage, &error), &error) &&
        send_coverage(coverage, width);
    tnt_optimizer_free(optimizer);
    return found;
}
