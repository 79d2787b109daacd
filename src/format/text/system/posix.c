#include "format/text/system/convert.h"

#include <iconv.h>
#include <stdint.h>

converter *tnt_converter_open(const char *encoding)
{
    iconv_t opened = iconv_open("UTF-8", encoding);
    return (intptr_t)opened == -1 ? NULL : (converter *)opened;
}

void tnt_converter_close(converter *c)
{
    iconv_close((iconv_t)c);
}

size_t tnt_converter_run(converter *c, const char *bytes, size_t length, bool is_last, char **to,
                         const char *limit)
{
    char *from = (char *)bytes; /* iconv does not write to its input. */
    size_t left = length;
    size_t room = (size_t)(limit - *to);
    iconv((iconv_t)c, &from, &left, to, &room);
    /* Some encodings hold a letter back, in case an accent follows. */
    if (is_last && left == 0)
        iconv((iconv_t)c, NULL, NULL, to, &room);
    return length - left;
}
