#include "rank/source.h"

#include <stdlib.h>

tnt_status tnt_source_allocate(size_t size, const source_methods *methods, source **made,
                               tnt_message *error)
{
    *made = calloc(1, size);
    if (!*made)
        return OUT_OF_MEMORY(error);
    (*made)->methods = methods;
    return TNT_OK;
}
