/* A game log as a spec. */
#ifndef TNT_LOG_IMPORT_H
#define TNT_LOG_IMPORT_H

#include "format/text/stream.h"
#include "spec/spec.h"

/* `spec` has every default, but for the position that `options` give. */
tnt_status tnt_log_import(stream *s, const tnt_import_options *options, tnt_spec *spec,
                          tnt_message *error);

#endif
