/* There is no gettext here, so the catalogues are compiled in. */
#include "system/environment.h"
#include "system/system.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef struct {
    const char *english, *translated;
} wording;

typedef struct {
    const char *code;
    WORD windows_id;
    const wording *wordings;
    size_t count;
} language;

static const wording JAPANESE[] = {
#include "wordings_ja.inc"
};

static const wording CHINESE[] = {
#include "wordings_zh_CN.inc"
};

static const language LANGUAGES[] = {
    {"ja", LANG_JAPANESE, JAPANESE, sizeof JAPANESE / sizeof *JAPANESE},
    {"zh", LANG_CHINESE, CHINESE, sizeof CHINESE / sizeof *CHINESE},
};

static const language *spoken; /* NULL for English. */

void open_catalogue(const char *program)
{
    (void)program;
    const char *wanted = language_in_environment();
    for (size_t i = 0; i < sizeof LANGUAGES / sizeof *LANGUAGES; i++)
        if (wanted ? is_language(wanted, LANGUAGES[i].code)
                   : PRIMARYLANGID(GetUserDefaultUILanguage()) == LANGUAGES[i].windows_id)
            spoken = &LANGUAGES[i];
}

void close_catalogue(void)
{
    spoken = NULL;
}

static int by_english(const void *english, const void *entry)
{
    return strcmp(english, ((const wording *)entry)->english);
}

static const char *translated_or(const char *english, const char *otherwise)
{
    if (!spoken)
        return otherwise;
    const wording *found =
        bsearch(english, spoken->wordings, spoken->count, sizeof *found, by_english);
    return found ? found->translated : otherwise;
}

const char *tr(const char *english)
{
    return translated_or(english, english);
}

const char *tr_count(const char *one, const char *many, int64_t count)
{
    return translated_or(one, count == 1 ? one : many);
}
