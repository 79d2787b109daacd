#ifndef CLI_ENVIRONMENT_H
#define CLI_ENVIRONMENT_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The language that the environment asks for, such as "ja_JP.UTF-8", or NULL. */
static inline const char *language_in_environment(void)
{
    static const char *const VARIABLES[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < sizeof VARIABLES / sizeof *VARIABLES; i++) {
        const char *wanted = getenv(VARIABLES[i]);
        if (wanted && *wanted)
            return wanted;
    }
    return NULL;
}

/* Whether a locale such as "zh_SG.UTF-8" is of a language such as "zh". */
static inline bool is_language(const char *locale, const char *code)
{
    size_t length = strcspn(locale, "_-.:@");
    return length == strlen(code) && strncmp(locale, code, length) == 0;
}

#endif
