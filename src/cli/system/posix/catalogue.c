#include "system/environment.h"
#include "system/system.h"

#include <libintl.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char CATALOGUE[] = "tntsolve";

/* Relative to the executable, so that an install can move: first as installed, then as built. */
static void find_catalogues(const char *program)
{
    static const char *const PLACES[] = {LOCALES_FROM_PROGRAM, "../po"};
    char *path = realpath("/proc/self/exe", NULL);
    if (!path && program)
        path = realpath(program, NULL);
    const char *name = path ? strrchr(path, '/') : NULL;
    for (size_t i = 0; name && i < sizeof PLACES / sizeof *PLACES; i++) {
        char folder[4096];
        snprintf(folder, sizeof folder, "%.*s/%s", (int)(name - path), path, PLACES[i]);
        if (access(folder, F_OK) == 0) {
            bindtextdomain(CATALOGUE, folder);
            break;
        }
    }
    free(path);
}

/* gettext heeds LANGUAGE under any real locale, so another can stand in for one that was never
 * generated. From glibc 2.39, C.UTF-8 no longer counts as real. */
static void borrow_locale(void)
{
    const char *wanted = language_in_environment();
    if (wanted)
        setenv("LANGUAGE", wanted, 1);
    if (!setlocale(LC_MESSAGES, "en_US.UTF-8"))
        setlocale(LC_MESSAGES, "C.UTF-8");
}

/* gettext would not think of zh_CN for zh, zh_SG, zh_Hans or zh_TW, whose readers prefer it to
 * English. */
static void share_chinese(void)
{
    const char *wanted = language_in_environment();
    if (wanted && is_language(wanted, "zh"))
        setenv("LANGUAGE", "zh_CN", 1);
}

/* Only LC_MESSAGES is set, so numbers keep their decimal point in every locale. */
void open_catalogue(const char *program)
{
    share_chinese();
    if (!setlocale(LC_MESSAGES, ""))
        borrow_locale();
    find_catalogues(program);
    bind_textdomain_codeset(CATALOGUE, "UTF-8");
    bind_textdomain_codeset("libc", "UTF-8"); /* For strerror. */
}

void close_catalogue(void)
{
    setlocale(LC_MESSAGES, "C");
}

const char *tr(const char *english)
{
    /* The catalogue keeps its header under the empty string. */
    return *english ? dgettext(CATALOGUE, english) : english;
}

const char *tr_count(const char *one, const char *many, int64_t count)
{
    return dngettext(CATALOGUE, one, many, (unsigned long)count);
}
