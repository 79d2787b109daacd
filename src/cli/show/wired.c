/* The plan of a wired cannon: how to build it, fire it and aim it again. */
#include "show/parts.h"

#include <math.h>

enum { TICKS_PER_SECOND = 20 };

static cell_text place_of(const tnt_block *block)
{
    return cell_coordinates(block->cell);
}

static void show_building(const tnt_mount *mount)
{
    int32_t lo[3];
    int32_t hi[3];
    find_bounds(mount, lo, hi);
    printf(tr("\nBuilding, at these very coordinates:\n"
              "  1. Clear the box from %s to %s, and the way to the target.\n"
              "     Leave any terrain or blocks that you gave it.\n"
              "  2. Build from the bottom up, each block after any that it hangs on, and take the\n"
              "     scaffolding away. Never swap glass and cobblestone, as only one conducts.\n"
              "     Give lettered blocks their states, as F3 shows them; a gate without\n"
              "     open=true stays shut. Dust, fences and walls join up by themselves.\n"),
           cell_coordinates(lo).text, cell_coordinates(hi).text);
    for (size_t i = 0, shown = 0; i < mount->block_count; i++)
        if (holds_water(mount->blocks[i]))
            printf(shown++ ? tr("     Also at %s.\n")
                           : tr("  3. Once the layer round it is whole, pour water at %s.\n"),
                   place_of(mount->blocks[i]).text);
    printf(tr("  4. Press the button while the dispensers are empty. Every one should click, and\n"
              "     every piston move once.\n"
              "  5. Put %d TNT in every dispenser, the projectile's last.\n"),
           mount->wiring->shots);
}

static cell_text seconds_of(int ticks)
{
    return decimal(ceil(10.0 * ticks / TICKS_PER_SECOND) / 10, 1);
}

static const tnt_block *projectile_dispenser(const tnt_mount *mount)
{
    for (size_t i = 0; i < mount->block_count; i++)
        if (mount->blocks[i]->role == TNT_ROLE_DISPENSER && mount->blocks[i]->holds_projectile)
            return mount->blocks[i];
    return NULL;
}

static void show_firing(const tnt_shot *shot)
{
    const tnt_wiring *wiring = shot->mount->wiring;
    const tnt_block *feed = projectile_dispenser(shot->mount);
    fputs(tr("\nFiring:\n"), stdout);
    print_labelled(tr("button"), tr("at %s; the shot leaves %s seconds after a press"),
                   cell_coordinates(wiring->button).text, seconds_of(wiring->launch_tick).text);
    print_labelled(tr("wait"), tr("%s seconds (%d game ticks) between presses"),
                   seconds_of(wiring->ready_tick).text, wiring->ready_tick);
    print_labelled("", "%s", tr("an earlier press fires nothing, and starts the wait again"));
    print_labelled(tr("filling"), tr("lasts %d shots, of %s TNT each"), wiring->shots,
                   whole(shot->total_charges + 1).text);
    if (feed)
        printf(
            tr("\nNever let the projectile's dispenser, at %s, hold more TNT than any other.\n"
               "Filled alike, they all run empty together. Charges with no projectile do no harm,\n"
               "but a projectile with too few charges bursts at or near the cannon.\n"),
            place_of(feed).text);
}

static void show_knobs(const tnt_mount *mount)
{
    const tnt_block *first = NULL;
    const tnt_block *last = NULL;
    for (size_t i = 0; i < mount->block_count; i++) {
        if (mount->blocks[i]->role != TNT_ROLE_DELAY)
            continue;
        last = mount->blocks[i];
        first = first ? first : last;
    }
    fputs(tr("\nKnobs, which tune sets for another target:\n"), stdout);
    print_labelled(tr("charges"), "%s", tr("one fewer for each dispenser of the tower left empty"));
    if (first)
        print_labelled("T", tr("2 more for each step on the repeaters from %s to %s"),
                       place_of(first).text, place_of(last).text);
}

void show_wired_cannon(const tnt_shot *shot)
{
    show_materials(shot->mount);
    show_wired_layers(shot->mount);
    show_building(shot->mount);
    show_firing(shot);
    show_knobs(shot->mount);
    fputs(tr("\nTo paste it instead, with its TNT, add --save cannon.json and then run\n"
             "  tntsolve export cannon.json --as litematic -o cannon.litematic\n"
             "or --as schem, or --as datapack. To face another way, add --turn or --mirror there,\n"
             "which tries it again; do not turn it as you paste.\n"),
          stdout);
}
