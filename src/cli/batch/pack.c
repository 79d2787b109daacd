/* The rows that hit, as one data pack. */
#include "batch/rows.h"

#include <string.h>

int check_pack_flags(const arguments *args)
{
    const char *kind = args->values[FLAG_AS];
    const char *path = args->values[FLAG_OUTPUT];
    if (kind && strcmp(kind, "datapack") != 0)
        return usage_error("a list can be written only --as datapack, not \"%s\"", kind);
    if (kind && (!path || strcmp(path, "-") == 0))
        return usage_error("a %s is not text; give -o FILE", kind);
    return EXIT_DONE;
}

static void report_miss(const listed_target *row, const char *name)
{
    flush_printed();
    fprintf(stderr, tr("tntsolve: line %s: left out, since no shot hits it: %s\n"),
            whole(row->line).text,
            *name ? printable(name).text : coordinates(row->target.min, 2).text);
}

/* A row that cannot be exported costs no other row. */
static int pack_row(list_pack *p, row_group *g, const listed_target *row)
{
    const char *name = g->names + row->name;
    const tnt_pack_entry *entry = NULL;
    tnt_message error;
    tnt_status status = tnt_pack_add(p->pack, name, &row->target, row->design, &entry, &error);
    if (!entry) {
        error.line = row->line;
        p->refused++;
        int code = report_error(status, &error, p->list_path);
        return code == EXIT_SYSTEM || p->packed == TNT_MAX_PACK_SHOTS ? code : EXIT_DONE;
    }
    p->packed++;
    for (size_t i = 0; i < entry->warning_count; i++)
        summary_add_warning(&g->counts, &entry->warnings[i], row->line, 1);
    if (!p->is_quiet)
        printf("/function %s%s%s\n", entry->function, *name ? "  " : "", printable(name).text);
    return EXIT_DONE;
}

int pack_rows(list_pack *p, row_group *g)
{
    /* The pack loads its own chunks, so its warnings take the place of the search's. */
    g->counts.warning_kinds = 0;
    for (const listed_target *row = g->rows; row < g->rows + summary_rows(&g->counts); row++) {
        if (row->design)
            CHECK(pack_row(p, g, row));
        else if (!row->is_bad)
            report_miss(row, g->names + row->name);
    }
    return EXIT_DONE;
}

int write_pack(list_pack *p, output *out)
{
    tnt_message error;
    tnt_export *file = NULL;
    CHECK(report_error(tnt_pack_finish(p->pack, &file, &error), &error, NULL));
    int code = write_output(out, file->bytes, file->length);
    tnt_export_free(file);
    return code;
}

void report_pack(const char *path, bool is_written)
{
    if (is_written)
        fprintf(stderr, tr("%s is ready; in the game, /function tntsolve:list names its shots.\n"),
                printable(path).text);
    else
        fprintf(stderr, tr("%s was not written.\n"), printable(path).text);
}
