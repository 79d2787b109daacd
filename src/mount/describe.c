#include "mount/describe.h"

#include <stdlib.h>

static void store_cell(vec3 cell, int32_t to[AXES])
{
    for (int axis = 0; axis < AXES; axis++)
        to[axis] = (int32_t)cell.axis[axis];
}

static int lowest_first(const void *a, const void *b)
{
    static const int ORDER[AXES] = {AXIS_Y, AXIS_Z, AXIS_X};
    const int32_t *left = ((const tnt_block *)a)->cell;
    const int32_t *right = ((const tnt_block *)b)->cell;
    for (const int *axis = ORDER; axis < ORDER + AXES; axis++)
        if (left[*axis] != right[*axis])
            return left[*axis] < right[*axis] ? -1 : 1;
    return 0;
}

static void describe_seat(tnt_seat *seat, const ranked_mount *entry, int which)
{
    const seat_coordinate *coordinates = entry->shot.coordinates[which];
    store_cell(vec3_add(entry->mount.site->cell, entry->mount.primed[which]), seat->primed);
    seat->shove_x = (int)coordinates[AXIS_X].way;
    seat->shove_z = (int)coordinates[AXIS_Z].way;
    seat->first_shove = tnt_first_shove(&entry->shot, &entry->mount, which);
}

static void add_block_changes(mount_description *d, const layout *old, const layout *mount,
                              shot_report *report)
{
    size_t count = tnt_mount_changes(old, mount, d->changes);
    for (size_t i = 0; i < report->shot.change_count; i++)
        d->changes[count++] = report->changes[i];
    for (size_t i = 0; i < count; i++)
        d->change_list[i] = &d->changes[i];
    report->shot.changes = d->change_list;
    report->shot.change_count = count;
}

void tnt_describe_mount(mount_description *d, const mount_problem *problem,
                        const ranked_mount *entry, double exposure, shot_report *report)
{
    const layout *mount = &entry->mount;
    for (size_t i = 0; i < mount->count; i++) {
        const placement *p = &mount->items[i];
        d->blocks[i] = (tnt_block){.state = placement_state(p),
                                   .role = p->role,
                                   .holds_projectile = p->seat == PROJECTILE_SEAT};
        store_cell(vec3_add(problem->site.cell, p->cell), d->blocks[i].cell);
        d->block_list[i] = &d->blocks[i];
    }
    qsort(d->blocks, mount->count, sizeof *d->blocks, lowest_first);
    for (int seat = 0; seat < SEATS; seat++)
        describe_seat(&d->seats[seat], entry, seat);
    d->mount = (tnt_mount){.block_count = mount->count,
                           .blocks = d->block_list,
                           .projectile = &d->seats[PROJECTILE_SEAT],
                           .charges = &d->seats[CHARGE_SEAT],
                           .exposure = exposure};
    store_cell(problem->site.cell, d->mount.site);
    report->shot.mount = &d->mount;
    if (report->changes && problem->is_tuning)
        add_block_changes(d, &problem->existing, mount, report);
}

void tnt_describe_wiring(mount_description *d, wired_cannon *made, tnt_shot *shot)
{
    shot->built_timing = TNT_TIMING_UNLIT;
    shot->built_repeater_count = 0;
    shot->repeater_count = made->repeater_count;
    memcpy(shot->repeaters, made->repeaters, made->repeater_count);
    qsort(made->blocks, made->count, sizeof *made->blocks, lowest_first);
    for (size_t i = 0; i < made->count; i++)
        made->block_list[i] = &made->blocks[i];
    d->mount.block_count = made->count;
    d->mount.blocks = made->block_list;
    d->mount.wiring = &made->wiring;
}
