/* The pieces of JSON that answers share. */
#ifndef TNT_ANSWER_WRITE_H
#define TNT_ANSWER_WRITE_H

#include "format/json/write.h"

/* An answer opens with its format and closes with its warnings. */
void tnt_begin_answer(json_writer *out);
char *tnt_finish_answer(json_writer *out, const tnt_message *warnings, size_t count);

/* Adds the shot's keys to the open object. */
void tnt_write_shot_keys(json_writer *out, const tnt_shot *shot);

/* Likewise for a flight that is a machine's. */
void tnt_write_machine_keys(json_writer *out, const tnt_flight *flight);

void tnt_write_change(json_writer *out, const tnt_change *change);

/* `file` may be NULL. */
void tnt_write_message(json_writer *out, const char *key, const tnt_message *message,
                       const char *file);

#endif
