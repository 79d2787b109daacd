#include "batch/batch.h"
#include "batch/rows.h"

#include <errno.h>
#include <stdatomic.h>

typedef struct {
    input in;
    int64_t size; /* 0 if unknown. */
    /* Written while reading, and read while delivering. */
    _Atomic int64_t bytes_read, lines_read;
    atomic_int failure;
    atomic_bool is_abandoned;
} list_file;

typedef struct {
    list_file list;
    output out;
    tnt_row_writer *header;
    list_pack packing;
    list_summary counts;
    tnt_hit_map *map; /* NULL without --plot. */
    int64_t last_line;
    progress_line progress;
    int code;
} batch;

static ptrdiff_t read_list(char *buffer, size_t size, void *context)
{
    const int patience_ms = 100;
    list_file *list = context;
    while (!is_interrupted() && !list->is_abandoned) {
        ptrdiff_t count = read_within(fileno(list->in.file), buffer, size, patience_ms);
        if (count < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        list->failure = count < 0 ? errno : 0;
        int64_t lines = 0;
        for (ptrdiff_t i = 0; i < count; i++)
            lines += buffer[i] == '\n';
        list->lines_read += lines;
        list->bytes_read += count > 0 ? count : 0;
        return screen_for_spec(&list->in, buffer, count);
    }
    return -1;
}

/* Reading runs ahead of solving, so the share of the file read is scaled by the lines solved. */
static void show_progress(void *context)
{
    batch *b = context;
    if (!progress_is_due(&b->progress) || !b->progress.on_terminal)
        return;
    double solved = (double)(b->last_line + 1) / (double)(b->list.lines_read + 1);
    cell_text text = formatted(tr("%s targets"), whole(summary_rows(&b->counts)).text);
    progress_show(&b->progress,
                  b->list.size > 0 ? solved * (double)b->list.bytes_read / (double)b->list.size
                                   : -1,
                  text.text);
}

/* Beside a pack, rows are wanted only as JSON, and go to standard output. */
static int write_rows(batch *b, tnt_row_writer *writer)
{
    size_t length = 0;
    const char *text = tnt_row_writer_take(writer, &length);
    if (!text)
        return memory_error();
    if (!b->packing.pack)
        return write_output(&b->out, text, length);
    if (b->packing.is_quiet)
        fwrite(text, 1, length, stdout);
    return EXIT_DONE;
}

static int deliver_rows(batch *b, row_group *g)
{
    if (g->counts.errors > 0 || g->status != TNT_OK || b->out.is_terminal || b->packing.pack)
        progress_clear(&b->progress);
    if (summary_rows(&g->counts) > 0) {
        if (g->rows_before == 0) {
            tnt_row_writer_set_dimension(b->header, NULL, g->has_dimensions);
            tnt_row_writer_add_header(b->header);
            CHECK(write_rows(b, b->header));
        }
        CHECK(write_rows(b, g->writer));
        b->last_line = g->rows[summary_rows(&g->counts) - 1].line;
    }
    for (int64_t i = 0; i < g->counts.errors; i++)
        report_error(TNT_ERR_INPUT, &g->errors[i], b->list.in.path);
    for (const listed_target *row = g->rows; b->map && row < g->rows + summary_rows(&g->counts);
         row++)
        if (!row->is_bad)
            tnt_hit_map_add(b->map, g->names + row->name, &row->target, row->is_hit);
    if (b->packing.pack)
        CHECK(pack_rows(&b->packing, g));
    summary_merge(&b->counts, &g->counts);
    if (g->status == TNT_OK || is_interrupted())
        return EXIT_DONE;
    if (b->list.in.is_spec)
        return spec_is_no_list(b->list.in.path);
    return b->list.failure ? read_error(b->list.in.path, b->list.failure)
                           : report_error(g->status, &g->failure, b->list.in.path);
}

static bool deliver(row_group *g, void *context)
{
    batch *b = context;
    b->code = deliver_rows(b, g);
    b->list.is_abandoned = b->code != EXIT_DONE;
    show_progress(b);
    return b->code == EXIT_DONE;
}

static int read_and_solve(const arguments *args, list_job *job, batch *b)
{
    tnt_message error;
    tnt_status status = tnt_target_reader_create(job->spec, args->values[FLAG_CENTRE] != NULL,
                                                 read_list, &b->list, &job->reader, &error);
    if (status == TNT_OK)
        status = tnt_row_writer_create(job->spec, job->format, &b->header, &error);
    if (status == TNT_OK)
        status = solve_on_threads(job, &error);
    progress_clear(&b->progress);
    if (status == TNT_OK) {
        const tnt_list_info *list = tnt_target_reader_get_info(job->reader);
        report_warnings(list->warnings, list->warning_count);
    }
    tnt_row_writer_free(b->header);
    tnt_target_reader_free(job->reader);
    CHECK(report_error(status, &error, args->files[0]));
    CHECK(b->code);
    if (summary_rows(&b->counts) == 0 && !is_interrupted())
        return usage_error("%s has no targets; write one on each line, like 300 64 120",
                           b->list.in.path);
    return EXIT_DONE;
}

static int solve_into_output(const arguments *args, list_job *job, batch *b)
{
    tnt_message error;
    if (args->values[FLAG_PLOT])
        CHECK(report_error(tnt_hit_map_create(job->spec, &b->map, &error), &error, NULL));
    if (job->keeps_designs)
        CHECK(report_error(tnt_pack_create(job->spec, &b->packing.pack, &error), &error,
                           args->files[0]));
    defer_interrupts();
    CHECK(open_output(&b->out, args->values[FLAG_OUTPUT]));
    int code = read_and_solve(args, job, b);
    bool keep = code == EXIT_DONE && summary_rows(&b->counts) > 0;
    /* Unlike rows, part of a pack is of no use. */
    if (b->packing.pack) {
        keep = keep && b->packing.packed > 0 && !is_interrupted();
        code = keep ? write_pack(&b->packing, &b->out) : code;
    } else if (keep && is_interrupted()) {
        spare_old_output(&b->out);
    }
    CHECK(close_output(&b->out, code, keep));
    flush_printed();
    summary_print(&b->counts, progress_seconds(&b->progress), is_interrupted());
    if (b->packing.pack)
        report_pack(args->values[FLAG_OUTPUT], keep);
    if (!is_interrupted())
        CHECK(plot_hit_map(args, b->map));
    if (b->counts.errors || b->packing.refused)
        return EXIT_BAD_INPUT;
    return b->counts.misses ? EXIT_MISSED : EXIT_DONE;
}

int solve_list(const arguments *args, tnt_spec *spec)
{
    CHECK(check_pack_flags(args));
    batch b = {
        .progress = progress_start(),
        .packing = {.list_path = args->files[1], .is_quiet = args->values[FLAG_JSON] != NULL}};
    list_job job = {.spec = spec,
                    .format = args->values[FLAG_JSON] ? TNT_ROWS_JSON_LINES : TNT_ROWS_CSV,
                    .keeps_designs = args->values[FLAG_AS] != NULL,
                    .deliver = deliver,
                    .still_working = show_progress,
                    .context = &b};
    CHECK(load_thread_count(args, &job.thread_count));
    CHECK(load_options(args, &job.options));
    job.options.top = 1;
    job.options.explain = false;

    CHECK(open_list(&b.list.in, args));
    file_facts facts = facts_of_descriptor(fileno(b.list.in.file));
    b.list.size = facts.is_regular ? facts.size : 0;
    int code = solve_into_output(args, &job, &b);
    tnt_hit_map_free(b.map);
    tnt_pack_free(b.packing.pack);
    close_input(&b.list.in, TNT_OK, NULL);
    return code;
}
