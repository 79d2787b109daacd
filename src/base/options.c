#include "base/options.h"

#include <string.h>

tnt_status tnt_take_options(void *taken, size_t size, const void *given, tnt_message *error)
{
    if (!given)
        return TNT_OK;
    size_t given_size = *(const size_t *)given;
    if (given_size <= sizeof given_size)
        return FAIL(error, bad_options, "options", NULL);
    memcpy(taken, given, given_size < size ? given_size : size);
    return TNT_OK;
}
