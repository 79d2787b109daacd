/* The states that a level has met, each made once. */
#include "machine/level/books.h"
#include "machine/level/kinds.h"

#include <stdlib.h>
#include <string.h>

static const part PLAIN = {.blocks = ""};

static bool is_listed(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at += length)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static const part *part_of(const level *l, const block_kind *kind)
{
    for (const mechanism *const *m = l->books->mechanisms; *m; m++)
        for (const part *const *p = (*m)->parts; p && *p; p++)
            if (is_listed((*p)->blocks, kind->name) || is_listed((*p)->blocks, kind->family))
                return *p;
    return &PLAIN;
}

/* A block that is like no other is taken for stone or, if it is no cube, for a flower pot. */
static kind_states *make_kind(level *l, const char *name, bool is_cube)
{
    const block_kind *model = tnt_kind_named(name);
    model = model ? model : tnt_kind_like(name);
    model = model ? model : tnt_kind_named(is_cube ? "stone" : "flower_pot");
    kind_states *made = calloc(1, sizeof *made + tnt_kind_state_count(model) * sizeof(state *));
    char *copy = made ? malloc(strlen(name) + 1) : NULL;
    if (!copy) {
        free(made);
        return NULL;
    }
    made->kind = *model;
    made->kind.name = made->name = memcpy(copy, name, strlen(name) + 1);
    made->part = part_of(l, &made->kind);
    return made;
}

static kind_states *kind_named(level *l, const char *name, bool is_cube)
{
    struct level_books *books = l->books;
    size_t lo = 0;
    for (size_t hi = books->kinds.count; lo < hi;) {
        size_t middle = (lo + hi) / 2;
        int order = strcmp(name, books->kinds.items[middle]->name);
        if (order == 0)
            return books->kinds.items[middle];
        if (order < 0)
            hi = middle;
        else
            lo = middle + 1;
    }
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is a list of pointers.
    kind_states *made = HAS_ROOM(l, books->kinds) ? make_kind(l, name, is_cube) : NULL;
    if (made) {
        kind_states **place = books->kinds.items + lo;
        memmove((void *)(place + 1), (void *)place,
                (books->kinds.count++ - lo) * sizeof(kind_states *));
        *place = made;
    }
    return made;
}

static void free_state(state *s)
{
    if (!s)
        return;
    free(s->block.state);
    free(s->block.collision.boxes);
    free(s->block.outline.boxes);
    free(s);
}

/* One that the catalogue lacks has no shapes, which will do if `has_boxes` of its own. */
static const state *state_by_index(level *l, kind_states *kind, size_t index, bool has_boxes)
{
    if (kind->states[index])
        return kind->states[index];
    state *s = calloc(1, sizeof *s);
    if (s) {
        *s = (state){.kind = &kind->kind, .part = kind->part, .siblings = kind, .index = index};
        s->block.state = tnt_kind_describe(s);
    }
    tnt_message error;
    tnt_status status = s && s->block.state ? tnt_catalogue_describe_part(&s->block, NULL, &error)
                                            : OUT_OF_MEMORY(&error);
    if (status == TNT_OK || (status == TNT_ERR_INPUT && has_boxes))
        return kind->states[index] = s;
    free_state(s);
    if (l->status == TNT_OK) {
        l->status = status;
        l->error = error;
    }
    return l->air;
}

/* Releases differ in the properties of some plain blocks, but a part's must be the game's. */
static const state *state_written(level *l, const char *written, const block *own)
{
    block_state parsed;
    if (!written || !tnt_state_parse(written, &parsed)) {
        if (!own) {
            STOP(l, bad_block_state, written);
            return l->air;
        }
        tnt_state_parse(shape_is_cube(&own->collision) ? "stone" : "flower_pot", &parsed);
    }
    kind_states *kind = kind_named(l, parsed.name, !own || shape_is_cube(&own->collision));
    size_t index;
    if (!kind)
        tnt_level_out_of_memory(l);
    else if (!tnt_kind_index(&kind->kind, &parsed, &index) &&
             (kind->part->notified || kind->part->power) && tnt_kind_named(parsed.name))
        STOP(l, no_such_state, written);
    else
        return state_by_index(l, kind, index, own != NULL);
    return l->air;
}

const state *tnt_state_named(level *l, const char *written)
{
    return state_written(l, written, NULL);
}

static bool shapes_equal(const shape *a, const shape *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (!vec3_equal(a->boxes[i].lo, b->boxes[i].lo) ||
            !vec3_equal(a->boxes[i].hi, b->boxes[i].hi))
            return false;
    return a->count == b->count;
}

const state *tnt_state_of_block(level *l, const block *b)
{
    const state *s = state_written(l, b->state, b->has_own_collision ? b : NULL);
    if (l->status != TNT_OK || !b->has_own_collision ||
        shapes_equal(&s->block.collision, &b->collision))
        return s;
    struct level_books *books = l->books;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is a list of pointers.
    state *copy = HAS_ROOM(l, books->own_states) ? malloc(sizeof *copy) : NULL;
    if (!copy) {
        tnt_level_out_of_memory(l);
        return s;
    }
    *copy = *s;
    copy->block = *b;
    copy->block.state = s->block.state;
    return books->own_states.items[books->own_states.count++] = copy;
}

const state *tnt_state_with(level *l, const state *s, property p, int value)
{
    if (s->values[p] == value)
        return s;
    size_t index = tnt_kind_index_with(s, p, value);
    return index == s->index ? s : state_by_index(l, s->siblings, index, false);
}

void tnt_states_release(level *l)
{
    struct level_books *books = l->books;
    for (size_t i = 0; i < books->kinds.count; i++) {
        kind_states *kind = books->kinds.items[i];
        for (size_t k = tnt_kind_state_count(&kind->kind); k-- > 0;)
            free_state(kind->states[k]);
        free(kind->name);
        free(kind);
    }
    for (size_t i = 0; i < books->own_states.count; i++)
        free(books->own_states.items[i]);
    free((void *)books->kinds.items);
    free((void *)books->own_states.items);
}
