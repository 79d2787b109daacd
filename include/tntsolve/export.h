/* A design, as a file for the game or its tools. docs/export.md describes the kinds. */
#ifndef TNTSOLVE_EXPORT_H
#define TNTSOLVE_EXPORT_H

#include <tntsolve/spec.h>

TNT_BEGIN_DECLARATIONS

typedef struct tnt_export {
    size_t length; /**< In bytes, without any terminator. */
    const char *bytes;
    bool is_text; /**< Then the bytes are UTF-8, and a terminator follows them. */
    size_t warning_count;
    const tnt_message *warnings; /**< Show them: one may say that the shot lands elsewhere. */
} tnt_export;

/** `kind` is "scene", "commands", "datapack", "schem" or "litematic". The design or machine is
 *  not kept. It must name its game, but for a machine's scene or schematic. */
TNT_API tnt_status tnt_export_create(const tnt_spec *spec, const char *kind, tnt_export **file,
                                     tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_export_free(tnt_export *file);

TNT_END_DECLARATIONS

#endif
