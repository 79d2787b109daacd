#include "columns.h"
#include "commands.h"
#include "complain.h"
#include "input.h"
#include "interrupt.h"
#include "output.h"
#include "plot.h"
#include "pool.h"
#include "progress.h"
#include "system/system.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

typedef struct {
    const char *path;
    int descriptor;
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
    tally counts;
    tnt_hit_map *map;
    int64_t last_line;
    progress_line progress;
    int code;
} batch;

static ptrdiff_t read_list(char *buffer, size_t size, void *context)
{
    const int patience_ms = 100;
    list_file *list = context;
    while (!is_interrupted() && !list->is_abandoned) {
        ptrdiff_t count = read_within(list->descriptor, buffer, size, patience_ms);
        if (count < 0 && (errno == EINTR || errno == EAGAIN))
            continue;
        list->failure = count < 0 ? errno : 0;
        int64_t lines = 0;
        for (ptrdiff_t i = 0; i < count; i++)
            lines += buffer[i] == '\n';
        list->lines_read += lines;
        list->bytes_read += count > 0 ? count : 0;
        return count;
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
    cell_text text = formatted(tr("%s targets"), whole(tally_rows(&b->counts)).text);
    progress_show(&b->progress,
                  b->list.size > 0 ? solved * (double)b->list.bytes_read / (double)b->list.size
                                   : -1,
                  text.text);
}

static int write_rows(batch *b, tnt_row_writer *writer)
{
    size_t length = 0;
    const char *text = tnt_row_writer_take(writer, &length);
    return text ? write_output(&b->out, text, length) : complain_out_of_memory();
}

static int deliver_rows(batch *b, chunk *c)
{
    if (c->counts.errors > 0 || c->status != TNT_OK || b->out.is_terminal)
        progress_clear(&b->progress);
    if (tally_rows(&c->counts) > 0) {
        if (c->rows_before == 0) {
            tnt_row_writer_set_dimension(b->header, NULL, c->has_dimensions);
            tnt_row_writer_add_header(b->header);
            CHECK(write_rows(b, b->header));
        }
        CHECK(write_rows(b, c->writer));
        b->last_line = c->rows[tally_rows(&c->counts) - 1].line;
    }
    for (int64_t i = 0; i < c->counts.errors; i++)
        complain(TNT_ERR_INPUT, &c->errors[i], b->list.path);
    add_to_hit_map(b->map, c);
    tally_merge(&b->counts, &c->counts);
    if (c->status == TNT_OK || is_interrupted())
        return EXIT_DONE;
    return b->list.failure ? complain_about_file("read", b->list.path, b->list.failure)
                           : complain(c->status, &c->failure, b->list.path);
}

static bool deliver(chunk *c, void *context)
{
    batch *b = context;
    b->code = deliver_rows(b, c);
    b->list.is_abandoned = b->code != EXIT_DONE;
    show_progress(b);
    return b->code == EXIT_DONE;
}

static int solve_list(const arguments *args, pool_job *job, batch *b)
{
    tnt_message error;
    tnt_status status = tnt_target_reader_create(job->spec, args->values[FLAG_CENTRE] != NULL,
                                                 read_list, &b->list, &job->reader, &error);
    if (status == TNT_OK)
        status = tnt_row_writer_create(job->spec, job->format, &b->header, &error);
    if (status == TNT_OK)
        status = pool_run(job, &error);
    progress_clear(&b->progress);
    if (status == TNT_OK) {
        const tnt_list_info *list = tnt_target_reader_get_info(job->reader);
        warn_of(list->warnings, list->warning_count);
    }
    tnt_row_writer_free(b->header);
    tnt_target_reader_free(job->reader);
    CHECK(complain(status, &error, args->files[0]));
    CHECK(b->code);
    if (tally_rows(&b->counts) == 0 && !is_interrupted())
        return complain_usage("%s has no targets; write one on each line, like 300 64 120",
                              b->list.path);
    return EXIT_DONE;
}

static int solve_into_output(const arguments *args, pool_job *job, batch *b)
{
    defer_interrupts();
    CHECK(open_output(&b->out, args->values[FLAG_OUTPUT]));
    int code = solve_list(args, job, b);
    bool keep = code == EXIT_DONE && tally_rows(&b->counts) > 0;
    if (keep && is_interrupted())
        spare_old_output(&b->out);
    int closing = close_output(&b->out, keep);
    CHECK(code);
    CHECK(closing);
    tally_print(&b->counts, progress_seconds(&b->progress), is_interrupted());
    if (!is_interrupted())
        CHECK(plot_hit_map(args, b->map));
    return b->counts.errors ? EXIT_BAD_INPUT : b->counts.misses ? EXIT_MISSED : EXIT_DONE;
}

static void describe_list(const char *path, FILE *file, list_file *list)
{
    list->path = path;
    list->descriptor = fileno(file);
    file_facts facts = facts_of_descriptor(list->descriptor);
    list->size = facts.is_regular ? facts.size : 0;
}

static int solve_with_spec(const arguments *args, const tnt_spec *spec)
{
    batch b = {.progress = progress_start()};
    pool_job job = {.spec = spec,
                    .format = args->values[FLAG_JSON] ? TNT_ROWS_JSON_LINES : TNT_ROWS_CSV,
                    .deliver = deliver,
                    .still_working = show_progress,
                    .context = &b};
    long cores = count_cores();
    uint64_t threads = cores < 1 ? 1 : cores > MAX_THREADS ? MAX_THREADS : (uint64_t)cores;
    CHECK(whole_flag(args, FLAG_THREADS, 1, MAX_THREADS, &threads));
    CHECK(load_options(args, &job.options));
    job.thread_count = (size_t)threads;
    job.options.top = 1;
    job.options.explain = false;

    FILE *file = NULL;
    CHECK(open_input(args->files[1], &file));
    describe_list(args->files[1], file, &b.list);
    int code = start_hit_map(args, spec, &b.map);
    code = code == EXIT_DONE ? solve_into_output(args, &job, &b) : code;
    tnt_hit_map_free(b.map);
    close_input(file);
    return code;
}

static int run(const arguments *args)
{
    if (strcmp(args->files[0], "-") == 0 && strcmp(args->files[1], "-") == 0)
        return complain_usage("only one of the two files can be standard input");
    int code = with_spec(args, solve_with_spec);
    obey_interrupt();
    return code;
}

const command BATCH_COMMAND = {
    .name = "batch",
    .files = "SPEC TARGETS",
    .least_files = 2,
    .most_files = 2,
    .flags = (SPEC_FLAGS & ~FLAG_BIT(FLAG_TARGET)) | MOUNT_FLAGS | FLAG_BIT(FLAG_WORK_LIMIT) |
             FLAG_BIT(FLAG_OUTPUT) | FLAG_BIT(FLAG_THREADS) | FLAG_BIT(FLAG_PLOT) |
             FLAG_BIT(FLAG_JSON),
    .summary = N_("solve every target of a list: CSV, JSON, plain lines, F3+C or waypoints"),
    .examples =
        "  tntsolve batch configs/tnt-cannon.json examples/targets.csv\n"
        "  tntsolve batch configs/tnt-cannon.json examples/targets.csv --json -o shots.jsonl\n",
    .run = run,
};
