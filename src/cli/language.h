/* The user's language. scripts/translations collects what is marked with these. */
#ifndef CLI_LANGUAGE_H
#define CLI_LANGUAGE_H

#include <tntsolve/tntsolve.h>

/* Marks English that is translated where it is used. */
#define N_(english) english

__attribute__((format_arg(1))) const char *tr(const char *english);
__attribute__((format_arg(1), format_arg(2))) const char *tr_count(const char *one,
                                                                   const char *many, int64_t count);

/* A tnt_translator, which needs no context. */
const char *language_translate(const char *english, void *context);

/* A copy, so that `translated(message).text` can stand in an argument list. */
tnt_message translated(const tnt_message *message);

#endif
