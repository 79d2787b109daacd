/* Other programs' files, as specs. */
#ifndef TNTSOLVE_IMPORT_H
#define TNTSOLVE_IMPORT_H

#include <tntsolve/spec.h>

TNT_BEGIN_DECLARATIONS

/** Start from TNT_IMPORT_OPTIONS_DEFAULT, then set what you need. Text is spelt as the command's
 *  flag of that name takes it, and overrides what the file says. Any may be NULL. */
typedef struct tnt_import_options {
    size_t size;        /**< sizeof(tnt_import_options), so that the struct can grow. */
    const char *game;   /**< The release. Needed if a config does not say. */
    const char *cannon; /**< Which cannon, if a config holds several. */
    const char *from;   /**< The projectile's feet. A config's charges move along; a log's stay. */
    const char *velocity; /**< The projectile's own, as the charges explode. */
    bool charges_suffice; /**< Accept a log without a projectile's blast, and leave T free. */
    size_t shot;          /**< Which of a log's shots or entities, from 1; 0 is the last. */
    const char *encoding; /**< As iconv names it. */
    const char *at;       /**< A schematic's lowest corner; 0,0,0 if NULL. */
    const char *press;    /**< The cell of its button or lever. Needed if it has several. */
} tnt_import_options;

#define TNT_IMPORT_OPTIONS_DEFAULT                                                                 \
    {                                                                                              \
        sizeof(tnt_import_options), NULL, NULL, NULL, NULL, false, 0, NULL, NULL, NULL             \
    }

/** Reads a schematic, a pearl calculator's config or the game's log; docs/import.md lists the
 * formats. A log is streamed, and may be of any size. `options` may be NULL. The spec's info holds
 * any warnings. */
TNT_API tnt_status tnt_spec_import(tnt_read_callback read, void *context,
                                   const tnt_import_options *options, tnt_spec **spec,
                                   tnt_message *error);

/** Whether a file that starts with these bytes is compressed or NBT, and so for tnt_spec_import
 *  rather than tnt_spec_parse. Four bytes are enough. */
TNT_API bool tnt_is_schematic(const char *bytes, size_t length);

/** Turns `*length` bytes in `encoding`, as iconv names it, into UTF-8 for tnt_spec_parse, and sets
 *  `*length` to match. Text that is UTF-8 already is kept. A NULL `encoding` is guessed, as a
 *  list's is. Free `*text` with tnt_text_free. */
TNT_API tnt_status tnt_text_decode(const char *encoding, const char *bytes, size_t *length,
                                   char **text, tnt_message *error);

TNT_END_DECLARATIONS

#endif
