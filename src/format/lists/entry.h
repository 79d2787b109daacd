/* What reading one row of a target list gives. */
#ifndef TNT_ENTRY_H
#define TNT_ENTRY_H

#include "base/text.h"
#include "format/lists/other_columns.h"
#include "format/places/in_text.h"

/* After ENTRY_FATAL no later row can be read. */
typedef enum { ENTRY_NONE, ENTRY_TARGET, ENTRY_BAD, ENTRY_FATAL } entry_kind;

typedef struct {
    text_buffer name;
    tnt_target target; /* As written. */
    place_form form;
    dimension_set dimensions;
    tnt_message error;     /* Why it is bad or fatal. */
    bool may_be_shifted;   /* Its x might have been the end of its name. */
    bool is_unfinished;    /* Too long. Its line, which may never end, is yet to be skipped. */
    other_columns *others; /* NULL in a list of targets. */
} list_entry;

static inline entry_kind entry_kind_of(tnt_status status)
{
    return status == TNT_OK ? ENTRY_TARGET : ENTRY_BAD;
}

#endif
