#include "format/logs/game_log.h"

#include <stdlib.h>

/* The arrays grow as bytes until the log ends. */
typedef struct {
    text_buffer plain, blasts, entities;
    logged_blast previous;
} log_buffers;

/* Some launchers and chat mods write each line twice. */
static bool is_repeat(const logged_blast *blast, const logged_blast *previous)
{
    return previous->line > 0 && blast->tick == previous->tick && blast->index == previous->index &&
           vec3_equal(blast->feet, previous->feet);
}

static void add_line(game_log *log, log_buffers *b, int64_t line)
{
    logged_blast blast;
    logged_entity entity;
    line_kind kind = tnt_log_read_line(b->plain.data, &blast, &entity);
    log->last_line[kind] = blast.line = entity.line = line;
    if (kind == LINE_BLAST && !is_repeat(&blast, &b->previous)) {
        tnt_text_add(&b->blasts, (const char *)&blast, sizeof blast);
        b->previous = blast;
        log->blast_count++;
    } else if (kind == LINE_ENTITY) {
        tnt_text_add(&b->entities, (const char *)&entity, sizeof entity);
        log->entity_count++;
    }
}

static tnt_status read_lines(stream *s, game_log *log, log_buffers *b, tnt_message *error)
{
    while (tnt_stream_skip(s, "\r\n")) {
        size_t length = tnt_stream_line_end(s, 0);
        tnt_log_strip_colours(stream_slice(s, 0, length), &b->plain);
        if (!b->plain.failed)
            add_line(log, b, s->line);
        if (b->plain.failed || b->blasts.failed || b->entities.failed)
            return OUT_OF_MEMORY(error);
        if (log->blast_count + log->entity_count > MAX_LOG_RECORDS)
            return FAIL(error, log_too_long, NULL, BRIEF(MAX_LOG_RECORDS));
        tnt_stream_consume(s, length);
        tnt_stream_skip_line(s);
    }
    return tnt_stream_status(s, error);
}

tnt_status tnt_log_read(stream *s, game_log *log, tnt_message *error)
{
    *log = (game_log){0};
    log_buffers b = {0};
    tnt_status status = read_lines(s, log, &b, error);
    free(b.plain.data);
    log->blasts = (void *)b.blasts.data;
    log->entities = (void *)b.entities.data;
    return status;
}

void tnt_log_release(game_log *log)
{
    free(log->blasts);
    free(log->entities);
}
