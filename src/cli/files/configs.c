#include "files/files.h"

#include <ctype.h>
#include <string.h>

static const struct {
    const char *name;
    const char *text;
} CONFIGS[] = {
#include "ready_configs.inc"
};

enum { CONFIG_COUNT = sizeof CONFIGS / sizeof *CONFIGS };

/* What follows `folder` and a slash of either kind, or NULL if the path starts otherwise. */
static const char *inside(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    bool is_inside =
        strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\\');
    return is_inside ? path + length + 1 : NULL;
}

const char *ready_config(const char *name)
{
    const char *here = inside(name, ".");
    const char *file = inside(here ? here : name, "configs");
    for (size_t i = 0; i < CONFIG_COUNT; i++) {
        char own_file[64];
        snprintf(own_file, sizeof own_file, "%s.json", CONFIGS[i].name);
        if (file ? strcmp(file, own_file) == 0 : strcmp(name, CONFIGS[i].name) == 0)
            return CONFIGS[i].text;
    }
    return NULL;
}

/* How many letters lie between the start and the end that the two share. A name cut short counts
 * as one slip. */
static size_t slips(const char *typed, size_t length, const char *name)
{
    size_t name_length = strlen(name);
    size_t shorter = length < name_length ? length : name_length;
    size_t start = 0;
    size_t end = 0;
    while (start < shorter && tolower((unsigned char)typed[start]) == name[start])
        start++;
    if (start == length && length >= 3)
        return length < name_length;
    while (start + end < shorter &&
           tolower((unsigned char)typed[length - 1 - end]) == name[name_length - 1 - end])
        end++;
    return length + name_length - shorter - start - end;
}

const char *nearest_ready_config(const char *path)
{
    const char *typed = path + strlen(path);
    while (typed > path && typed[-1] != '/' && typed[-1] != '\\')
        typed--;
    size_t length = strcspn(typed, ".");
    const char *nearest = NULL;
    size_t to_beat = length <= 3 ? 2 : 3;
    for (size_t i = 0; i < CONFIG_COUNT; i++) {
        size_t count = slips(typed, length, CONFIGS[i].name);
        if (count < to_beat) {
            nearest = CONFIGS[i].name;
            to_beat = count;
        }
    }
    return nearest;
}

void show_ready_configs(void)
{
    enum { NAMES_ON_A_LINE = 6 };
    printf("\n%s", tr("Ready configs, to name in place of a file, as NAME or configs/NAME.json:"));
    for (size_t i = 0; i < CONFIG_COUNT; i++)
        printf("%s%s%s", i % NAMES_ON_A_LINE ? " " : "\n  ", CONFIGS[i].name,
               i + 1 < CONFIG_COUNT ? "," : "\n");
}
