#include "system/system.h"
#include "terminal/terminal.h"

const char *tr(const char *english)
{
    return look_up(english);
}

const char *tr_count(const char *one, const char *many, int64_t count)
{
    return look_up_count(one, many, count);
}

const char *language_translate(const char *english, void *context)
{
    (void)context;
    return tr(english);
}

tnt_message translated(const tnt_message *message)
{
    tnt_message copy = *message;
    tnt_message_translate(&copy, language_translate, NULL);
    return copy;
}
