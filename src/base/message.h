/* Coded messages. The wording of all of them is in messages/. */
#ifndef TNT_MESSAGE_H
#define TNT_MESSAGE_H

#include "base/number.h"

typedef enum {
#define MESSAGE(code, pattern) MSG_##code,
#include "base/messages.def"
#undef MESSAGE
} message_id;

/* `message` and `path` may be NULL. `arguments` ends with NULL. */
void tnt_message_fill(tnt_message *message, message_id id, const char *path,
                      const char *const *arguments);

/* The arguments are strings; pass NULL for a message that takes none. */
#define SAY(message, code, path, ...)                                                              \
    tnt_message_fill(message, MSG_##code, path, (const char *const[]){__VA_ARGS__, NULL})
#define FAIL(error, code, path, ...)                                                               \
    (SAY(error, code, path, __VA_ARGS__), (tnt_status)TNT_ERR_INPUT)
#define OUT_OF_MEMORY(error) (SAY(error, out_of_memory, NULL, NULL), (tnt_status)TNT_ERR_SYSTEM)

/* Marks English for scripts/translations. message.c lists the arguments that may hold such words.
 */
#define WORDS(english) english

/* The phrases that hold a value. */
typedef enum { PHRASE_TEXT, PHRASE_LIST, PHRASE_BYTE, PHRASE_COUNT } phrase_id;

void tnt_phrase_fill(char *text, size_t size, phrase_id id, const char *value);

/* Numbers as arguments. */
#define EXACT(value) tnt_number((double)(value)).text
#define ROUNDED(value) tnt_number_rounded(value, 3).text
#define BRIEF(value) tnt_number_brief((double)(value)).text

#define TRY(call)                                                                                  \
    do {                                                                                           \
        tnt_status tried = (call);                                                                 \
        if (tried != TNT_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

enum { MAX_WARNINGS = 24 };

typedef struct {
    size_t count;
    tnt_message items[MAX_WARNINGS];
} warning_list;

/* The next free message, or NULL when the list is full. */
tnt_message *tnt_warning_add(warning_list *warnings);

#endif
