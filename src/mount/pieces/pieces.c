#include "mount/pieces/pieces.h"

#include <string.h>

#include "pieces_table.inc"

static bool has_word(const char *name, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = strstr(name, word); at && length > 0; at = strstr(at + 1, word))
        if ((at == name || at[-1] == '_') && (at[length] == '\0' || at[length] == '_'))
            return true;
    return false;
}

uint64_t tnt_kinds_named(const char *word)
{
    uint64_t exact = 0;
    uint64_t alike = 0;
    word = without_namespace(word);
    for (const piece *p = TNT_PIECES; p->name; p++) {
        exact |= (uint64_t)(strcmp(p->name, word) == 0) << p->kind;
        alike |= (uint64_t)has_word(p->name, word) << p->kind;
    }
    /* A chain has had two names. */
    return exact && strcmp(word, "chain") != 0 ? exact : alike;
}

static bool is_spelt(const char *written, const char *state)
{
    return state && strcmp(without_namespace(written), without_namespace(state)) == 0;
}

const piece *tnt_piece_of(const block *b)
{
    for (const piece *p = TNT_PIECES; p->name && b->state && !b->has_own_collision; p++)
        if (is_spelt(b->state, p->state) || is_spelt(b->state, p->wet_state))
            return p;
    return NULL;
}

const piece *tnt_piece_joined(const piece *p, int side)
{
    if (p->joins == JOINS_NOTHING || p->joins == JOINS_GATE)
        return p;
    /* The joined states follow the free-standing one in the table. */
    for (const piece *joined = p + 1; !p->links && joined->name && joined->use == USE_JOINED;
         joined++)
        if (joined->links == 1U << side)
            return joined;
    return NULL;
}
