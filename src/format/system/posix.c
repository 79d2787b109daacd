#include "format/system/convert.h"

#include <iconv.h>
#include <stdint.h>

bool tnt_convert_to_utf8(const char *encoding, const char *bytes, size_t length, size_t *used,
                         char **to)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    char *from = (char *)bytes; /* iconv does not write to its input. */
    size_t left = length;
    size_t room = 3 * length;
    iconv(converter, &from, &left, to, &room);
    iconv_close(converter);
    *used += length - left;
    return true;
}
