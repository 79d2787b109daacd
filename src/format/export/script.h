/* The game's commands that load a shot's chunks, build its mount and fire it. */
#ifndef TNT_SCRIPT_H
#define TNT_SCRIPT_H

#include "format/export/chunks.h"

enum {
    /* From this release a command can test a chunk, end a function and freeze the game. */
    CAN_WAIT_FOR_CHUNKS = RELEASE(1, 20, 3),
    BLIND_WAIT_TICKS = 200,
};

typedef struct {
    const export_source *source;
    chunk_list chunks;
} script;

/* Refuses a shot that commands cannot make. */
tnt_status tnt_script_init(script *s, const export_source *source, tnt_message *error);

/* Each writes a line for every chunk. `action` is "add" or "remove". */
void tnt_script_forceload(const script *s, const char *action, text_buffer *out);
void tnt_script_unless_loaded(const script *s, const char *command, text_buffer *out);

void tnt_script_build(const script *s, text_buffer *out);

/* These have to run in one tick. */
void tnt_script_summon(const script *s, text_buffer *out);

#endif
