#include "shot/offers.h"

/* Scattered shots are fired afresh for another tolerance, and have to be sure of it. */
#define ROOM_FOR_SCATTER 1.5

void tnt_offer_any_height(tnt_message *reason, const tnt_spec *spec)
{
    if (isfinite(spec->floor))
        tnt_offer(reason, "floor", "none");
    if (isfinite(spec->ceiling))
        tnt_offer(reason, "ceiling", "none");
}

void tnt_offer_charges(tnt_message *reason, const tnt_spec *spec, double total, double count)
{
    /* No setting adds a switch. */
    for (size_t k = 0; count > 0 && k < spec->stack_count; k++)
        if (spec->stacks[k].switch_count > 0)
            return;
    if (count > 0)
        tnt_offer(reason, "max-count", EXACT(count));
    if (total > spec->max_charges)
        tnt_offer(reason, "max-charges", EXACT(total));
}

void tnt_offer_tolerance(tnt_message *reason, const tnt_shot *nearest)
{
    double miss = isnan(nearest->miss_95) ? nearest->miss : nearest->miss_95;
    if (!isnan(nearest->hit_chance))
        miss *= ROOM_FOR_SCATTER;
    if (nearest->timing == TNT_TIMING_TOO_LONG || !(miss > 0 && miss < MAX_COORDINATE))
        return;
    /* Up to two digits, or to a whole block, and never onto the miss itself. */
    double scale = 1;
    while (miss * scale < 10 && scale < 1e9)
        scale *= 10;
    tnt_offer(reason, "tolerance", EXACT((floor(miss * scale * (1 + 1e-6)) + 1) / scale));
}
