#include "ready.h"

#include "language.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    const char *text;
} CONFIGS[] = {
#include "ready_configs.inc"
};

enum { CONFIG_COUNT = sizeof CONFIGS / sizeof *CONFIGS };

const char *ready_config(const char *name)
{
    for (size_t i = 0; i < CONFIG_COUNT; i++) {
        char path[64];
        snprintf(path, sizeof path, "configs/%s.json", CONFIGS[i].name);
        if (strcmp(name, CONFIGS[i].name) == 0 || strcmp(name, path) == 0)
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
    const char *slash = strrchr(path, '/');
    const char *typed = slash ? slash + 1 : path;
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
