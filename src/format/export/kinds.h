/* The writers of each kind of export. A failed allocation may show only in `out`. */
#ifndef TNT_KINDS_H
#define TNT_KINDS_H

#include "format/export/placing.h"
#include "format/export/rehearsal.h"

typedef struct {
    rehearsal shot;
    placing placed;                 /* Empty for a scene. */
    char title[MAX_NAME_BYTES + 1]; /* One line, which Java's UTF-8 spells as everyone's does. */
    warning_list *warnings;
} export_source;

typedef tnt_status export_writer(const export_source *source, text_buffer *out, tnt_message *error);

export_writer tnt_write_scene;
export_writer tnt_write_commands;
export_writer tnt_write_datapack;
export_writer tnt_write_schem;
export_writer tnt_write_litematic;

#endif
