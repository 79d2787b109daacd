/* Gathers the blasts and entities of a whole log. */
#include "format/import/logs/logs.h"

#include <stdlib.h>

enum { MAX_LOG_RECORDS = 1000000 };

/* A fuse is four seconds on a server that keeps up. */
enum { LONGEST_FLIGHT_SECONDS = 20 };

/* The arrays grow as bytes until the log ends. */
typedef struct {
    text_buffer plain, blasts, entities;
    logged_blast previous;
    int64_t clock; /* Of the previous blast without a tick. */
} log_buffers;

/* Some launchers and chat mods write each line twice. */
static bool is_repeat(const logged_blast *blast, const logged_blast *previous)
{
    return previous->line > 0 && blast->tick == previous->tick && blast->index == previous->index &&
           vec3_equal(blast->feet, previous->feet);
}

/* Gives it a tick that orders it: that of the blast before if it is in the same place and second,
 * give or take one; else the next; and after a pause longer than a fuse, one out of reach. */
static void number_untimed(logged_blast *blast, log_buffers *b)
{
    const logged_blast *previous = &b->previous;
    int64_t clock = tnt_log_read_clock(b->plain.data);
    int64_t pause = llabs(clock - b->clock);
    bool is_apart = vec3_length(vec3_sub(blast->feet, previous->feet)) >= VOLLEY_WIDTH;
    int64_t step = pause > LONGEST_FLIGHT_SECONDS ? FUSE_TICKS : is_apart || pause > 1;
    blast->tick = previous->tick + step;
    blast->index = step ? 1 : previous->index + 1;
    b->clock = clock;
}

static void add_line(game_log *log, log_buffers *b, int64_t line)
{
    logged_blast blast;
    logged_entity entity;
    const char *rest = b->plain.data;
    for (line_kind kind; (kind = tnt_log_read_record(&rest, &blast, &entity)) != LINE_OTHER;) {
        log->last_line[kind] = blast.line = entity.line = line;
        if (kind == LINE_BLAST && !blast.is_timed)
            number_untimed(&blast, b);
        if (kind == LINE_BLAST && !is_repeat(&blast, &b->previous)) {
            tnt_text_add(&b->blasts, (const char *)&blast, sizeof blast);
            b->previous = blast;
            log->blast_count++;
        } else if (kind == LINE_ENTITY) {
            tnt_text_add(&b->entities, (const char *)&entity, sizeof entity);
            log->entity_count++;
        }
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
    log_buffers b = {0};
    tnt_status status = read_lines(s, log, &b, error);
    free(b.plain.data);
    log->blasts = (void *)b.blasts.data;
    log->entities = (void *)b.entities.data;
    return status;
}
