#include "show/parts.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { X, Y, Z };

cell_text block_name(const char *state)
{
    char name[TNT_BLOCK_NAME_SIZE];
    tnt_block_name(state, name);
    return formatted("%s", name);
}

cell_text bare_name(const char *state)
{
    cell_text name = printable(block_name(state).text);
    name.text[strcspn(name.text, "[")] = '\0';
    return name;
}

cell_text state_value(const char *state, const char *key)
{
    size_t length = strlen(key);
    for (const char *at = strchr(state, '['); at; at = strchr(at + 1, ',')) {
        if (strncmp(at + 1, key, length) != 0 || at[length + 1] != '=')
            continue;
        const char *value = at + length + 2;
        return formatted("%.*s", (int)strcspn(value, ",]"), value);
    }
    return formatted("%s", "");
}

cell_text cell_coordinates(const int32_t cell[3])
{
    return formatted("%" PRId32 " %" PRId32 " %" PRId32, cell[X], cell[Y], cell[Z]);
}

static bool same_cell(const int32_t a[3], const int32_t b[3])
{
    return a[X] == b[X] && a[Y] == b[Y] && a[Z] == b[Z];
}

const tnt_block *block_at(const tnt_mount *mount, const int32_t cell[3])
{
    for (size_t i = 0; i < mount->block_count; i++)
        if (same_cell(mount->blocks[i]->cell, cell))
            return mount->blocks[i];
    return NULL;
}

const char *job_of(const tnt_block *block)
{
    static const char *const JOBS[] = {[TNT_ROLE_PISTON] = N_("a piston"),
                                       [TNT_ROLE_CARRIED] = N_("on a piston"),
                                       [TNT_ROLE_SUPPORT] = N_("a support"),
                                       [TNT_ROLE_WATER] = N_("around the blast"),
                                       [TNT_ROLE_DAM] = N_("holding the water"),
                                       [TNT_ROLE_SHIELD] = N_("shielding the projectile"),
                                       [TNT_ROLE_SPARE] = N_("left over"),
                                       [TNT_ROLE_DISPENSER] = N_("a dispenser"),
                                       [TNT_ROLE_GUIDE] = N_("guiding the TNT"),
                                       [TNT_ROLE_WIRING] = N_("wiring"),
                                       [TNT_ROLE_DELAY] = N_("setting T")};
    if (block->role == TNT_ROLE_FLOOR)
        return block->holds_projectile ? tr("under the projectile") : tr("under the charges");
    if (block->role == TNT_ROLE_WALL)
        return block->holds_projectile ? tr("the projectile's wall") : tr("the charges' wall");
    return tr(JOBS[block->role]);
}

static size_t count_alike(const tnt_mount *mount, size_t end, const char *state)
{
    size_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += strcmp(mount->blocks[i]->state, state) == 0;
    return count;
}

/* States are lettered in the order in which they first appear. */
static char letter_of(const tnt_mount *mount, const char *state)
{
    char letter = 'a';
    for (size_t i = 0; strcmp(mount->blocks[i]->state, state) != 0; i++)
        letter = (char)(letter + (count_alike(mount, i, mount->blocks[i]->state) == 0));
    return letter;
}

static void show_parts(const tnt_mount *mount)
{
    printf(tr("\nParts, %s blocks in all:\n"), whole((int64_t)mount->block_count).text);
    for (table t = table_start("lrl"); table_pass(&t);) {
        for (size_t i = 0; i < mount->block_count; i++) {
            const char *state = mount->blocks[i]->state;
            if (count_alike(mount, i, state) == 0)
                TABLE_ROW(&t, (char[]){letter_of(mount, state), '\0'},
                          whole((int64_t)count_alike(mount, mount->block_count, state)).text,
                          block_name(state).text);
        }
    }
    fputs(tr("States are as F3 shows them. Place supports first, and pour water last, into each\n"
             "block that is waterlogged.\n"),
          stdout);
}

static char symbol_at(const tnt_mount *mount, const int32_t cell[3])
{
    const tnt_block *block = block_at(mount, cell);
    if (block)
        return letter_of(mount, block->state);
    return (char)(same_cell(cell, mount->projectile->primed) ? 'P'
                  : same_cell(cell, mount->charges->primed)  ? 'C'
                                                             : '.');
}

static void show_layer(const tnt_mount *mount, const int32_t lo[3], const int32_t hi[3], int32_t y)
{
    putchar('\n');
    for (table t = table_start("r"); table_pass(&t);) {
        table_cell(&t, formatted("y = %" PRId32, y).text);
        for (int32_t x = lo[X]; x <= hi[X]; x++)
            table_cell(&t, whole(x).text);
        table_end_row(&t);
        for (int32_t z = lo[Z]; z <= hi[Z]; z++) {
            table_cell(&t, whole(z).text);
            for (int32_t x = lo[X]; x <= hi[X]; x++)
                table_cell(&t, (char[]){symbol_at(mount, (int32_t[]){x, y, z}), '\0'});
            table_end_row(&t);
        }
    }
}

void find_bounds(const tnt_mount *mount, int32_t lo[3], int32_t hi[3])
{
    for (int axis = X; axis <= Z; axis++) {
        lo[axis] = INT32_MAX;
        hi[axis] = INT32_MIN;
    }
    for (size_t i = 0; i < 3 * mount->block_count; i++) {
        int32_t at = mount->blocks[i / 3]->cell[i % 3];
        lo[i % 3] = at < lo[i % 3] ? at : lo[i % 3];
        hi[i % 3] = at > hi[i % 3] ? at : hi[i % 3];
    }
}

static void show_layers(const tnt_mount *mount)
{
    int32_t lo[3];
    int32_t hi[3];
    find_bounds(mount, lo, hi);
    fputs(tr("\nLayers from the bottom up, with x across and z down (north is up).\n"
             "The charges are lit at C, and the projectile at P:\n"),
          stdout);
    for (int32_t y = lo[Y]; y <= hi[Y]; y++)
        show_layer(mount, lo, hi, y);
}

static void add_seat(table *t, const char *title, const tnt_seat *seat)
{
    cell_text first = formatted(seat->shove_x > 0 ? tr("east, at tick %d") : tr("west, at tick %d"),
                                seat->first_shove);
    cell_text second =
        formatted(seat->shove_z > 0 ? tr("south, at tick %d") : tr("north, at tick %d"),
                  seat->first_shove + TNT_PISTON_PULSE);
    TABLE_ROW(t, title, cell_coordinates(seat->primed).text, first.text, second.text);
}

static cell_text exposure_text(const tnt_mount *mount)
{
    return formatted("%ld/%d", lround(mount->exposure * TNT_EXPOSURE_RAYS), TNT_EXPOSURE_RAYS);
}

void show_mount(const tnt_shot *shot)
{
    const tnt_mount *mount = shot->mount;
    print_labelled(tr("exposure"), "%s", exposure_text(mount).text);
    if (mount->wiring) {
        show_wired_cannon(shot);
        return;
    }
    show_parts(mount);
    show_layers(mount);
    printf(tr("\nLoading. Count game ticks from lighting each TNT, and power a piston for %d:\n"),
           TNT_PISTON_PULSE);
    for (table t = table_start("llll"); table_pass(&t);) {
        TABLE_ROW(&t, "", tr("lit in cell"), tr("first shove"), tr("second shove"));
        add_seat(&t, tr("charges"), mount->charges);
        add_seat(&t, tr("projectile"), mount->projectile);
    }
    puts(tr("Cut the first piston's power before powering the second, even within that tick."));
    fputs(
        tr("\nLight all the charges in one tick. Feeding the TNT in and the wiring are up to you:\n"
           "keep them off the line between the two TNT, and power away from gates and "
           "trapdoors.\n"),
        stdout);
    puts(tr("Or let build --wired design the whole cannon, with its dispensers and one button."));
}

void show_other_mounts(const tnt_result *result)
{
    if (result->solution_count < 2)
        return;
    fputs(tr("\nNext best (--json lists their blocks):\n"), stdout);
    for (table t = table_start("r"); table_pass(&t);) {
        TABLE_ROW(&t, "#", tr("charges"), "T", tr("miss"), tr("apex"), tr("blocks"), tr("exposure"),
                  result->solutions[0]->has_sensitivity ? tr("sensitivity") : "");
        for (size_t i = 1; i < result->solution_count; i++) {
            const tnt_shot *shot = result->solutions[i];
            TABLE_ROW(&t, whole((int64_t)i + 1).text, whole(shot->total_charges).text,
                      whole(shot->ticks).text, miss_text(shot->miss).text,
                      decimal(shot->apex, 2).text, whole((int64_t)shot->mount->block_count).text,
                      exposure_text(shot->mount).text,
                      shot->has_sensitivity ? decimal(shot->sensitivity, 4).text : "");
        }
    }
}
