#include "world/catalogue.h"

#include <stdio.h>
#include <string.h>
#include <tntsolve/mount.h>

static bool goes_without_saying(const char *key, const char *value)
{
    static const char *const PLAIN[][2] = {
        {"level", "0"}, {"up", "true"}, {"shape", "straight"}, {"type", "single"}};
    for (size_t i = 0; i < sizeof PLAIN / sizeof *PLAIN; i++)
        if (strcmp(key, PLAIN[i][0]) == 0 && strcmp(value, PLAIN[i][1]) == 0)
            return true;
    return strcmp(value, "false") == 0 || strcmp(value, "none") == 0;
}

/* It never grows, and a state that can be parsed fits. */
void tnt_block_name(const char *state, char name[TNT_BLOCK_NAME_SIZE])
{
    block_state parts;
    bool is_state = tnt_state_parse(state, &parts);
    snprintf(name, TNT_BLOCK_NAME_SIZE, "%s", is_state ? parts.name : state);
    size_t bare = strlen(name);
    size_t used = bare;
    for (size_t i = 0; is_state && i < parts.count; i++)
        if (!goes_without_saying(parts.keys[i], parts.values[i]))
            used += (size_t)snprintf(name + used, TNT_BLOCK_NAME_SIZE - used, "%c%s=%s",
                                     used == bare ? '[' : ',', parts.keys[i], parts.values[i]);
    snprintf(name + used, TNT_BLOCK_NAME_SIZE - used, "%s", used == bare ? "" : "]");
}
