#include "terminal/terminal.h"

const char *language_translate(const char *english, void *context)
{
    (void)context;
    return tr(english);
}

tnt_message translated(const tnt_message *message)
{
    tnt_message copy = *message;
    tnt_message_translate(&copy, language_translate, NULL);
    add_remedies(&copy, language_translate);
    return copy;
}
