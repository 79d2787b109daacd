/* Other programs' files, as specs. */
#ifndef TNTSOLVE_IMPORT_H
#define TNTSOLVE_IMPORT_H

#include <tntsolve/spec.h>

TNT_BEGIN_DECLARATIONS

/** Start from TNT_IMPORT_OPTIONS_DEFAULT, then set what you need. */
typedef struct tnt_import_options {
    size_t size;      /**< sizeof(tnt_import_options), so that the struct can grow. */
    const char *game; /**< The release. Needed if the file does not say; otherwise overrides it. */
    const char *cannon; /**< Which cannon, if the file holds several. */
} tnt_import_options;

#define TNT_IMPORT_OPTIONS_DEFAULT                                                                 \
    {                                                                                              \
        sizeof(tnt_import_options), NULL, NULL                                                     \
    }

/** Reads a pearl calculator's config; docs/import.md lists the formats. `options` may be NULL. */
TNT_API tnt_status tnt_spec_import(const char *text, size_t length,
                                   const tnt_import_options *options, tnt_spec **spec,
                                   tnt_message *error);

TNT_END_DECLARATIONS

#endif
