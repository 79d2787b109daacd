#include "base/words.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_WORD = 40 };

int tnt_word_index(const char *word, const char *const *known)
{
    for (int i = 0; known[i]; i++)
        if (strcmp(word, known[i]) == 0)
            return i;
    return -1;
}

tnt_status tnt_word_choose(const char *word, const char *const *known, const char *path, int *index,
                           tnt_message *error)
{
    *index = tnt_word_index(word, known);
    if (*index < 0)
        return FAIL(error, expected_word, path, word, tnt_word_list(known).text);
    return TNT_OK;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Letters added, dropped, changed or swapped with a neighbour, ignoring case. */
static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t changed = cost[i - 1][j - 1] + (tnt_lower(a[i - 1]) != tnt_lower(b[j - 1]));
            cost[i][j] = smaller(changed, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *tnt_word_nearest(const char *word, const char *const *known)
{
    size_t length = strlen(word);
    if (length > LONGEST_WORD)
        return NULL;
    const char *nearest = NULL;
    size_t to_beat = length <= 4 ? 2 : 3;
    for (; *known; known++) {
        size_t known_length = smaller(strlen(*known), LONGEST_WORD);
        size_t distance = edit_distance(word, length, *known, known_length);
        if (distance > 1 && length >= 3 &&
            strncmp(word, *known, smaller(length, known_length)) == 0)
            distance = 1;
        if (distance < to_beat) {
            nearest = *known;
            to_beat = distance;
        }
    }
    return nearest;
}

word_list_text tnt_word_list(const char *const *known)
{
    word_list_text list = {{0}};
    for (size_t i = 0, used = 0; known[i] && used < sizeof list.text; i++)
        used += (size_t)snprintf(list.text + used, sizeof list.text - used, "%s%s",
                                 i > 0 ? ", " : "", known[i]);
    return list;
}
