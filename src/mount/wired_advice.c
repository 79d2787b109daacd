/* The search is made again with one limit lifted at a time, and last for a new cannon. */
#include "mount/wired_advice.h"

#include "mount/mount.h"
#include "shot/offers.h"

#include <stdlib.h>

/* Leaves `*charges` 0 unless the source hits. */
static tnt_status search_with(source_maker *maker, const cannon *gun, const mount_search *asked,
                              double *charges, tnt_message *error)
{
    tnt_options options = *asked->options;
    options.top = 1;
    options.work_limit /= 4;
    source *other = NULL;
    search_outcome found;
    tnt_status status = maker(gun, &options, &other, NULL);
    if (status == TNT_OK)
        status = other->methods->search(other, asked->target, &found, NULL);
    *charges =
        status == TNT_OK && ranking_has_hit(found.best) ? *found.best->entries->plan.counts : 0;
    source_free(other);
    return status == TNT_ERR_SYSTEM ? OUT_OF_MEMORY(error) : TNT_OK;
}

static tnt_status retune(const tnt_spec *spec, const mount_search *asked, double *charges,
                         tnt_message *error)
{
    return search_with(tnt_wired_source, &(cannon){.spec = spec}, asked, charges, error);
}

static tnt_status rebuild(const standing_cannon *c, const mount_search *asked, double *charges,
                          tnt_message *error)
{
    const block_set *real = &c->machine->blocks;
    tnt_spec spec = c->design;
    stack_spec stack = c->stack;
    stack.count = tnt_default_count();
    spec.stacks = &stack;
    spec.ticks = tnt_default_ticks(TNT_PRIMED_TNT);
    spec.minimize = MINIMIZE_CHARGES;
    spec.mount.has_site = true;
    spec.blocks = (block_set){.blocks = calloc(real->count, sizeof(block)), .land = real->land};
    if (!spec.blocks.blocks)
        return OUT_OF_MEMORY(error);
    for (const block *b = real->blocks; b < real->blocks + real->count; b++)
        if (!is_standing_part(c, b))
            spec.blocks.blocks[spec.blocks.count++] = *b;
    cannon gun = {0};
    tnt_status status = tnt_blocks_index(&spec.blocks, error);
    if (status == TNT_OK)
        status = tnt_cannon_init(&gun, &spec, error);
    if (status == TNT_OK)
        status = search_with(tnt_mount_source, &gun, asked, charges, error);
    tnt_cannon_release(&gun);
    free(spec.blocks.blocks);
    free(spec.blocks.sorted);
    return status;
}

static void offer_lifted(const tnt_spec *given, const tnt_spec *lifted, double charges,
                         tnt_message *reason)
{
    if (lifted->held != given->held)
        tnt_offer(reason, "vary", "count,ticks,mount");
    if (lifted->floor != given->floor || lifted->ceiling != given->ceiling)
        tnt_offer_any_height(reason, given);
    tnt_offer_charges(reason, given, charges, 0);
    if (lifted->mount.all_blocks != given->mount.all_blocks)
        tnt_offer(reason, "blocks", "all");
    if (lifted->mount.forbidden != given->mount.forbidden)
        tnt_offer(reason, "without", "none");
}

/* Leaves `*charges` 0 unless it names a limit. Each is lifted on top of those before it. */
static tnt_status blame_limit(const tnt_spec *given, const mount_search *asked, double *charges,
                              tnt_message *reason, tnt_message *error)
{
    tnt_spec spec = *given;
    if (spec.held & (VARY_COUNT | VARY_TICKS | VARY_MOUNT)) {
        spec.held = 0;
        TRY(retune(&spec, asked, charges, error));
        SAY(reason, wired_must_vary, NULL, NULL);
    }
    if (*charges == 0 &&
        (isfinite(spec.max_charges) || isfinite(spec.floor) || isfinite(spec.ceiling))) {
        spec.max_charges = spec.ceiling = INFINITY;
        spec.floor = -INFINITY;
        TRY(retune(&spec, asked, charges, error));
        SAY(reason, wired_limits_in_the_way, NULL, BRIEF(*charges));
    }
    if (*charges == 0 && (!spec.mount.all_blocks || spec.mount.forbidden)) {
        spec.mount = (mount_question){.all_blocks = true};
        TRY(retune(&spec, asked, charges, error));
        SAY(reason, wired_needs_all_blocks, NULL, NULL);
    }
    if (*charges > 0)
        offer_lifted(given, &spec, *charges, reason);
    return TNT_OK;
}

tnt_status tnt_standing_explain(const standing_cannon *c, const mount_search *asked,
                                tnt_message *reason, tnt_message *error)
{
    double charges = 0;
    if (c->machine->minimize != MINIMIZE_CHANGES && asked->best->count > 0) {
        SAY(reason, wired_knobs_miss, "target", BRIEF(asked->best->entries[0].miss));
        return TNT_OK;
    }
    TRY(blame_limit(c->machine, asked, &charges, reason, error));
    if (charges > 0)
        return TNT_OK;
    TRY(rebuild(c, asked, &charges, error));
    if (charges > c->shot->dispensers)
        SAY(reason, wired_needs_dispensers, "target", BRIEF(c->shot->dispensers), BRIEF(charges));
    else if (charges > 0)
        SAY(reason, wired_needs_rebuilding, "target", BRIEF(charges));
    else if (asked->best->count > 0)
        SAY(reason, pistons_in_the_way, "target", BRIEF(asked->best->entries[0].miss));
    else
        SAY(reason, no_setting_allowed, NULL, NULL);
    return TNT_OK;
}
