/* One row of CSV or JSON Lines for each target of a list, or each shot of a firing table. */
#ifndef TNT_ROW_WRITER_H
#define TNT_ROW_WRITER_H

#include "base/text.h"
#include "spec/spec.h"

struct tnt_row_writer {
    const tnt_spec *spec;
    tnt_row_format format;
    text_buffer text;
    const char *dimension; /* Of the next row, or NULL. */
    bool has_dimension_column;
};

void tnt_put_stack_title(text_buffer *out, const stack_spec *stack, const char *suffix);

#endif
