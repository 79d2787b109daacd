#include "page.h"

bool page_decode(const char *bytes, size_t length)
{
    tnt_message error;
    char *text = NULL;
    bool decoded = succeeded(tnt_text_decode(NULL, bytes, &length, &text, &error), &error);
    if (decoded)
        host_send("text", text, length);
    tnt_text_free(text);
    return decoded;
}
