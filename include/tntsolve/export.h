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

/** One data pack that fires any of a list of shots. docs/batch.md describes its functions. */
typedef struct tnt_pack tnt_pack;

enum { TNT_MAX_PACK_SHOTS = 1000 };

typedef struct tnt_pack_entry {
    const char *function; /**< That fires the shot, such as "tntsolve:fire/north_gate". */
    size_t warning_count;
    const tnt_message *warnings; /**< As for an export of that shot alone. */
} tnt_pack_entry;

/** `spec` is the one being solved. It must name its game, and outlive the pack. */
TNT_API tnt_status tnt_pack_create(const tnt_spec *spec, tnt_pack **pack, tnt_message *error);

/** `shot` is from tnt_spec_of_shot, and `name` is any text. No argument is kept. `*entry` is the
 *  pack's until its next call. On failure the pack is as it was, and can take other shots. */
TNT_API tnt_status tnt_pack_add(tnt_pack *pack, const char *name, const tnt_target *target,
                                const tnt_spec *shot, const tnt_pack_entry **entry,
                                tnt_message *error);

/** Makes the zip, to be freed with tnt_export_free. After this the pack can only be freed. */
TNT_API tnt_status tnt_pack_finish(tnt_pack *pack, tnt_export **file, tnt_message *error);

/** Accepts NULL. */
TNT_API void tnt_pack_free(tnt_pack *pack);

TNT_END_DECLARATIONS

#endif
