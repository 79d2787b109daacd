#include "model/game.h"

#include "base/words.h"

#include <stdio.h>
#include <string.h>

const char *const TNT_PROJECTILE_NAMES[] = {"tnt", "falling_block", "ender_pearl", NULL};

/* The last release of each line; every earlier patch of it is known too. */
static const game_release LINES[] = {
    RELEASE(1, 8, 9),  RELEASE(1, 9, 4),  RELEASE(1, 10, 2), RELEASE(1, 11, 2),  RELEASE(1, 12, 2),
    RELEASE(1, 13, 2), RELEASE(1, 14, 4), RELEASE(1, 15, 2), RELEASE(1, 16, 5),  RELEASE(1, 17, 1),
    RELEASE(1, 18, 2), RELEASE(1, 19, 4), RELEASE(1, 20, 6), RELEASE(1, 21, 11), RELEASE(26, 1, 2),
    RELEASE(26, 2, 0), RELEASE(26, 3, 0),
};
enum { LINE_COUNT = sizeof LINES / sizeof *LINES, MAX_PARTS = 4 };

/* Splits "1.20.1" into its numbers. Returns how many, or 0 if it is not of that shape. */
static int split_version(const char *name, int parts[MAX_PARTS])
{
    for (int count = 0; count < MAX_PARTS; name++) {
        size_t digits = strspn(name, "0123456789");
        if (digits == 0 || digits > 3)
            return 0;
        for (; digits > 0; digits--)
            parts[count] = parts[count] * 10 + (*name++ - '0');
        count++;
        if (*name != '.')
            return *name ? 0 : count;
    }
    return 0;
}

static bool names_bedrock(const char *name)
{
    char lower[64] = {0};
    for (size_t i = 0; i + 1 < sizeof lower && name[i]; i++)
        lower[i] = tnt_lower(name[i]);
    return strstr(lower, "bedrock") || strstr(lower, "pocket") || strstr(lower, "mcpe") ||
           strcmp(lower, "be") == 0;
}

tnt_status tnt_game_parse(const char *name, const char *path, game_release *release,
                          tnt_message *error)
{
    int parts[MAX_PARTS] = {0};
    int count = split_version(name, parts);
    /* Bedrock numbers its updates in tens, as in 1.21.50, and its builds with a fourth part. */
    if (names_bedrock(name) || count == 4 || (count == 3 && parts[0] == 1 && parts[2] >= 20))
        return FAIL(error, bedrock, path, name);
    game_release wanted = RELEASE(parts[0], parts[1], parts[2]);
    for (size_t i = 0; count >= 2 && parts[1] < 100 && parts[2] < 100 && i < LINE_COUNT; i++) {
        if (wanted / 100 == LINES[i] / 100 && wanted <= LINES[i]) {
            *release = wanted;
            return TNT_OK;
        }
    }
    return FAIL(error, unknown_game, path, name, tnt_game_name(LINES[0] / 100 * 100).text,
                tnt_game_name(LINES[LINE_COUNT - 1]).text);
}

number_text tnt_game_name(game_release release)
{
    number_text name;
    int length =
        snprintf(name.text, sizeof name.text, "%d.%d", release / 10000, release / 100 % 100);
    if (release % 100 != 0)
        snprintf(name.text + length, sizeof name.text - (size_t)length, ".%d", release % 100);
    return name;
}

/* A constant with an F is a float in the game, and its rounding shows in the flight. */
body_physics tnt_game_physics(game_release release, tnt_projectile body)
{
    if (body == TNT_ENDER_PEARL)
        return (body_physics){
            .gravity = release >= RELEASE(1, 20, 5) ? 0.03 : (double)0.03F,
            .drag = (double)0.99F,
            .order = release >= RELEASE(1, 21, 2) ? GRAVITY_DRAG_MOVE : MOVE_DRAG_GRAVITY,
            .eye_height = (double)(0.25F * 0.85F),
        };
    bool doubles = release >= RELEASE(1, 14, 0);
    return (body_physics){
        .gravity = doubles ? 0.04 : (double)0.04F,
        .drag = doubles && release < RELEASE(26, 2, 0) ? 0.98 : (double)0.98F,
        .order = GRAVITY_MOVE_DRAG,
        .eye_height = body == TNT_FALLING_BLOCK ? (double)(0.98F * 0.85F) : 0,
    };
}
