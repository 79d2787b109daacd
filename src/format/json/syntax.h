/* A strict check of JSON text. cJSON accepts much that is not JSON, cuts some strings short
 * without a word, and cannot say what is wrong with the rest. */
#ifndef TNT_JSON_SYNTAX_H
#define TNT_JSON_SYNTAX_H

#include "base/message.h"

/* `text[length]` must be a terminator. An error carries its line and column. */
tnt_status tnt_json_check_syntax(const char *text, size_t length, tnt_message *error);

#endif
