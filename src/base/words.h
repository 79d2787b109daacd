/* Matching what was typed against a list of known words. Lists end with NULL. */
#ifndef TNT_WORDS_H
#define TNT_WORDS_H

#include "base/message.h"

typedef struct {
    char text[192];
} word_list_text;

/* The index of `word` in `known`, or -1. */
int tnt_word_index(const char *word, const char *const *known);

/* The same, but a word that is not there is an error that lists the known ones. */
tnt_status tnt_word_choose(const char *word, const char *const *known, const char *path, int *index,
                           tnt_message *error);

/* The known word that `word` is probably a slip for, or NULL. */
const char *tnt_word_nearest(const char *word, const char *const *known);

word_list_text tnt_word_list(const char *const *known);

/* ASCII only, so that the host's locale has no say. */
static inline char tnt_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

#endif
