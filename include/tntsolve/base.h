/* Statuses, messages and text: what every other part uses. tntsolve.h has the rules for all. */
#ifndef TNTSOLVE_BASE_H
#define TNTSOLVE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define TNT_API __attribute__((visibility("default")))
#else
#define TNT_API
#endif

#ifdef __cplusplus
#define TNT_BEGIN_DECLARATIONS extern "C" {
#define TNT_END_DECLARATIONS }
#else
#define TNT_BEGIN_DECLARATIONS
#define TNT_END_DECLARATIONS
#endif

TNT_BEGIN_DECLARATIONS

/** The library's release, such as "0.1.0". Static storage. */
TNT_API const char *tnt_version(void);

typedef enum tnt_status {
    TNT_OK = 0,
    TNT_ERR_INPUT = 1,  /**< The caller's data is wrong or past a limit. */
    TNT_ERR_SYSTEM = 2, /**< Memory ran out, or a read failed. */
} tnt_status;

enum { TNT_MESSAGE_ARGUMENTS = 6 };

/** An error, a warning, or the reason for a miss. Holds no memory of its own, so it may be
 *  copied. Text that does not fit is cut short. */
typedef struct tnt_message {
    const char *code;    /**< Stable, such as "unknown_key". Static storage. */
    const char *pattern; /**< The English wording, with {0}, {1}, ... for the arguments. */
    char path[128];      /**< The key concerned, such as "charges[0].count"; may be empty. */
    int64_t line;        /**< From 1; 0 if the message concerns no one line. */
    int64_t column;      /**< In characters, from 1; 0 if it concerns no one column. */
    char arguments[TNT_MESSAGE_ARGUMENTS][192]; /**< Unused ones are empty, but see below. */
    char text[512];                             /**< The pattern, filled in. */
} tnt_message;

enum { TNT_REMEDY_SETTINGS = 8 };

/** Settings to make together, each in place of any earlier one of its name. */
typedef struct tnt_remedy {
    size_t count;
    char names[TNT_REMEDY_SETTINGS][16];   /**< As the command's flags, without their dashes. */
    char values[TNT_REMEDY_SETTINGS][192]; /**< As tnt_spec_set takes them; empty if the user must
                                              choose. "none" lifts a limit, or undoes a turn. */
} tnt_remedy;

/** One of the alternatives that answer a message, from 0, best first; false past the last. Those of
 *  a miss that have values make it a hit. A message may keep them in its last argument. */
TNT_API bool tnt_message_remedy(const tnt_message *message, size_t index, tnt_remedy *remedy);

/** Gives another language's wording for an English pattern, with the same {0}, {1}, ..., or NULL to
 *  keep the English. The text must outlive the call that asked for it. */
typedef const char *(*tnt_translator)(const char *english, void *context);

/** Rewrites `message->text` in the translator's language. The user's own text is kept. */
TNT_API void tnt_message_translate(tnt_message *message, tnt_translator translate, void *context);

/** Turns full-width forms, as an IME types them, and typographic minus signs and spaces into ASCII,
 *  in place. For numbers and keywords, not names. tnt_spec_set and the readers of lists do this. */
TNT_API void tnt_text_narrow(char *text);

/** Frees text that a function of this library returned. Accepts NULL. */
TNT_API void tnt_text_free(char *text);

/** The message as one line of JSON, naming `file` unless that is NULL. NULL if memory ran out;
 *  free with tnt_text_free. */
TNT_API char *tnt_message_json(const tnt_message *message, const char *file);

/** Reads up to `size` bytes. Returns how many, 0 at the end, or a negative number on failure. */
typedef ptrdiff_t (*tnt_read_callback)(char *buffer, size_t size, void *context);

enum { TNT_NUMBER_SIZE = 32 };

/** Writes a finite `value` in few digits that read back as the same double. Returns the length,
 *  without the terminator. */
TNT_API size_t tnt_number_format(double value, char text[TNT_NUMBER_SIZE]);

TNT_END_DECLARATIONS

#endif
