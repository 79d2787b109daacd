/* There is no gettext here, so the Japanese is compiled in. */
#include "system/environment.h"
#include "system/system.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef struct {
    const char *english, *japanese;
} wording;

static const wording WORDINGS[] = {
#include "japanese_table.inc"
};

static bool is_japanese;

void open_catalogue(const char *program)
{
    (void)program;
    const char *wanted = language_in_environment();
    is_japanese = wanted ? strcspn(wanted, "_-.:@") == 2 && strncmp(wanted, "ja", 2) == 0
                         : PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_JAPANESE;
}

void close_catalogue(void)
{
    is_japanese = false;
}

static int by_english(const void *english, const void *entry)
{
    return strcmp(english, ((const wording *)entry)->english);
}

static const char *japanese_or(const char *english, const char *otherwise)
{
    const wording *found = is_japanese
                               ? bsearch(english, WORDINGS, sizeof WORDINGS / sizeof *WORDINGS,
                                         sizeof *WORDINGS, by_english)
                               : NULL;
    return found ? found->japanese : otherwise;
}

const char *tr(const char *english)
{
    return japanese_or(english, english);
}

const char *tr_count(const char *one, const char *many, int64_t count)
{
    return japanese_or(one, count == 1 ? one : many);
}
