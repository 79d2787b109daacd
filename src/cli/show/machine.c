#include "show/parts.h"

#include <math.h>

enum { MOST_TICKS_SHOWN = 40 };

/* Prints the events of one tick as one row, and returns how many they are. */
static size_t add_tick(table *t, const char *what, const tnt_event *first, size_t left)
{
    size_t count = 1;
    while (count < left && first[count].tick == first->tick)
        count++;
    cell_text place = coordinates(first->position, 2);
    TABLE_ROW(t, whole(first->tick).text, what, whole((int64_t)count).text,
              count > 1 ? formatted(tr("%s, and others"), place.text).text : place.text);
    return count;
}

static void show_timeline(const tnt_machine_log *log)
{
    static const char *const TITLES[] = {N_("TNT lit"), N_("blast"), N_("block lands")};
    enum { KINDS = sizeof TITLES / sizeof *TITLES };
    for (table t = table_start("rlrl"); table_pass(&t);) {
        tnt_events left[KINDS] = {log->primed, log->explosions, log->landed};
        TABLE_ROW(&t, tr("tick"), "", tr("count"), tr("where"));
        for (int row = 0; row <= MOST_TICKS_SHOWN; row++) {
            tnt_events *next = NULL;
            for (tnt_events *kind = left; kind < left + KINDS; kind++)
                if (kind->count > 0 && (!next || kind->items->tick < next->items->tick))
                    next = kind;
            if (next && row == MOST_TICKS_SHOWN)
                TABLE_ROW(&t, "...");
            if (!next || row == MOST_TICKS_SHOWN)
                break;
            size_t shown = add_tick(&t, tr(TITLES[next - left]), next->items, next->count);
            *next = (tnt_events){next->count - shown, next->items + shown};
        }
    }
}

static void show_projectile(const tnt_flight *flight)
{
    static const char *const ENDINGS[] = {[TNT_STILL_GOING] = N_("%s, still going after tick %s"),
                                          [TNT_EXPLODED] = N_("%s, where it explodes on tick %s"),
                                          [TNT_LANDED] = N_("%s, where it lands on tick %s"),
                                          [TNT_EXPIRED] = N_("%s, where it is lost on tick %s")};
    const tnt_machine_log *log = flight->machine;
    print_labelled(tr("projectile"),
                   log->projectile == TNT_PRIMED_TNT
                       ? tr("the TNT from %s, lit on tick %s")
                       : tr("the block from %s, falling from tick %s"),
                   coordinates(log->source, 0).text, whole(log->first_tick).text);
    print_labelled(tr("charges"), "%s", whole(log->total_charges).text);
    print_labelled(tr("flight"), tr_count("T = %s game tick", "T = %s game ticks", log->ticks),
                   whole(log->ticks).text);
    print_labelled(tr("landing"), tr(ENDINGS[flight->ending]),
                   coordinates(flight->last_position, 3).text, whole(flight->last_tick).text);
    print_labelled(tr("range"), tr("%s blocks"), decimal(log->range, 2).text);
    if (log->has_target)
        print_labelled(tr("miss"), log->is_hit ? tr("%s blocks: a hit") : tr("%s blocks: no hit"),
                       miss_text(log->miss).text);
    print_labelled(tr("apex"), "y = %s", decimal(log->apex, 2).text);
}

void show_machine(const tnt_flight *flight)
{
    const tnt_machine_log *log = flight->machine;
    if (log->primed.count + log->landed.count > 0) {
        show_timeline(log);
        putchar('\n');
    }
    if (log->has_projectile) {
        puts(tr("In this shot:"));
        show_projectile(flight);
    } else {
        printf(tr("Nothing is thrown. Changes to blocks: %s, which --json lists.\n"),
               whole((int64_t)log->changes.count).text);
    }
}
