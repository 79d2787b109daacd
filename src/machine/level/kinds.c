/* A state's index has a digit for each property, the last of them counting fastest. */
#include "machine/level/kinds.h"

#include "base/text.h"

#include <stdlib.h>

typedef struct {
    const char *word;
    uint8_t value;
} property_value;

typedef struct {
    const char *key;
    property property;
    uint16_t first_value;
    uint8_t value_count, default_digit;
    bool decides_traits;
} kind_property;

/* VALUES, PROPERTIES, TRAITS and the sorted KINDS, which make_kinds.py writes. */
#include "kinds_table.inc"

enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS };

static int by_name(const void *name, const void *kind)
{
    return strcmp(name, ((const block_kind *)kind)->name);
}

const block_kind *tnt_kind_named(const char *name)
{
    return bsearch(name, KINDS, KIND_COUNT, sizeof *KINDS, by_name);
}

const block_kind *tnt_kind_like(const char *name)
{
    for (const char *end = strchr(name, '_'); end; end = strchr(end + 1, '_'))
        for (size_t i = 0; i < KIND_COUNT; i++) {
            const char *own_end = strchr(KINDS[i].name, '_');
            if (own_end && strcmp(own_end, end) == 0)
                return &KINDS[i];
        }
    return NULL;
}

static size_t combinations_from(const block_kind *kind, size_t first)
{
    size_t count = 1;
    for (size_t i = first; i < kind->property_count; i++)
        count *= PROPERTIES[kind->first_property + i].value_count;
    return count;
}

size_t tnt_kind_state_count(const block_kind *kind)
{
    return combinations_from(kind, 0);
}

const char *tnt_kind_default(const block_kind *kind, size_t index, const char **key)
{
    const kind_property *p = &PROPERTIES[kind->first_property + index];
    *key = p->key;
    return VALUES[p->first_value + p->default_digit].word;
}

bool tnt_kind_index(const block_kind *kind, const block_state *written, size_t *index)
{
    size_t understood = 0;
    *index = 0;
    for (size_t i = 0; i < kind->property_count; i++) {
        const kind_property *p = &PROPERTIES[kind->first_property + i];
        const char *word = tnt_state_value(written, p->key);
        size_t digit = p->default_digit;
        for (size_t k = 0; word && k < p->value_count; k++)
            if (strcmp(VALUES[p->first_value + k].word, word) == 0) {
                digit = k;
                understood++;
            }
        *index = *index * p->value_count + digit;
    }
    return understood == written->count;
}

size_t tnt_kind_index_with(const state *s, property wanted, int value)
{
    size_t place = 1;
    for (size_t i = s->kind->property_count; place > 0 && i-- > 0;) {
        const kind_property *p = &PROPERTIES[s->kind->first_property + i];
        for (size_t k = 0; p->property == wanted && k < p->value_count; k++)
            if (VALUES[p->first_value + k].value == value)
                return s->index - s->index / place % p->value_count * place + k * place;
        place *= p->value_count;
    }
    return s->index;
}

char *tnt_kind_describe(state *s)
{
    const block_kind *kind = s->kind;
    text_buffer name = {0};
    PUT(&name, strchr(kind->name, ':') ? "" : "minecraft:", kind->name);
    size_t traits_index = 0;
    for (size_t i = 0; i < kind->property_count; i++) {
        const kind_property *p = &PROPERTIES[kind->first_property + i];
        size_t digit = s->index / combinations_from(kind, i + 1) % p->value_count;
        const property_value *value = &VALUES[p->first_value + digit];
        s->values[p->property] = value->value;
        if (p->decides_traits)
            traits_index = traits_index * p->value_count + digit;
        PUT(&name, i ? "," : "[", p->key, "=", value->word);
    }
    PUT(&name, kind->property_count ? "]" : "");
    s->traits = TRAITS[kind->first_traits + traits_index];
    return tnt_text_finish(&name);
}
