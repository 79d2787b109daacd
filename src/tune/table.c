/* A machine's firing table: each number of loaded dispensers with each T. */
#include "tune/trials.h"

#include <stdlib.h>

enum { MOST_ROW_SHOTS = 100, LEAST_ROW_SHOTS = 5, SEATING_SHOTS = 12 };

/* One delay turned, or none. */
typedef struct {
    size_t knob;
    int value;
    const trial *trial;
} timing;

struct machine_table {
    tnt_options options;
    tuner tuner;
    size_t timing_count;
    timing *timings;
    size_t row_count, next;
    trial **rows;
    tnt_change *settings;
    const tnt_change **setting_list;
    tnt_table_row row;
};

static int by_ticks(const void *first, const void *second)
{
    const trial *a = ((const timing *)first)->trial;
    const trial *b = ((const timing *)second)->trial;
    double later = a->mean.launch.ticks - b->mean.launch.ticks;
    if (later != 0)
        return later < 0 ? -1 : 1;
    if (a->change_count != b->change_count)
        return a->change_count < b->change_count ? -1 : 1;
    return a->index < b->index ? -1 : a->index > b->index;
}

static size_t count_loads(const knob_set *set)
{
    size_t count = 0;
    for (size_t k = 0; k < set->count; k++)
        count += set->knobs[k].kind == KNOB_LOAD && set->knobs[k].least == 0;
    return count;
}

static tnt_status trial_for(tuner *t, size_t loaded, const timing *when, int seat, trial **found,
                            tnt_message *error)
{
    const knob_set *set = &t->knobs;
    for (size_t k = 0; k < set->count; k++)
        t->setting[k] = set->knobs[k].kind == KNOB_SEAT ? seat
                        : k == when->knob               ? when->value
                                                        : set->knobs[k].built;
    tnt_knobs_load(set, loaded, t->setting);
    TRY(tnt_trial_of(t, t->setting, found, error));
    (*found)->ignores_damage = true;
    return tnt_trial_fire(t, *found, 1, error);
}

static tnt_status add_timing(machine_table *table, timing when, tnt_message *error)
{
    trial *test = NULL;
    TRY(trial_for(&table->tuner, SIZE_MAX, &when, 0, &test, error));
    when.trial = test;
    /* A T may leave a wired cannon too little time to seat its projectile. */
    if (table->tuner.is_wired)
        TRY(tnt_trial_fire(&table->tuner, test, SEATING_SHOTS, error));
    if (table->tuner.is_wired ? tnt_is_steady(&test->volley) : test->volley.landing_count > 0)
        table->timings[table->timing_count++] = when;
    return TNT_OK;
}

/* For each T that one delay can give, the way with the fewest changes. */
static tnt_status list_timings(machine_table *table, tnt_message *error)
{
    const knob_set *set = &table->tuner.knobs;
    timing *timings = table->timings = calloc(set->part_count * LONGEST_DELAY + 1, sizeof *timings);
    if (!timings)
        return OUT_OF_MEMORY(error);
    TRY(add_timing(table, (timing){.knob = SIZE_MAX}, error));
    for (size_t k = 0; k < set->count && set->knobs[k].kind == KNOB_DELAY; k++)
        for (int value = set->knobs[k].least; value <= set->knobs[k].most; value++)
            if (value != set->knobs[k].built)
                TRY(add_timing(table, (timing){.knob = k, .value = value}, error));
    qsort(timings, table->timing_count, sizeof *timings, by_ticks);
    size_t kept = 0;
    for (size_t i = 0; i < table->timing_count; i++)
        if (kept == 0 ||
            timings[i].trial->mean.launch.ticks != timings[kept - 1].trial->mean.launch.ticks)
            timings[kept++] = timings[i];
    table->timing_count = kept;
    return TNT_OK;
}

static tnt_status fire_rows(machine_table *table, tnt_message *error)
{
    tuner *t = &table->tuner;
    const knob_set *set = &t->knobs;
    bool has_seats =
        t->spec->held && set->count > 0 && set->knobs[set->count - 1].kind == KNOB_SEAT;
    size_t seats = has_seats ? (size_t)set->knobs[set->count - 1].most + 1 : 1;
    size_t loads = count_loads(set) + 1;
    size_t most = seats * loads * table->timing_count;
    /* Half of the work is kept back, for the rows that cost more than those so far. */
    size_t shots = tnt_shots_left(t, 0.5) / (most > 0 ? most : 1);
    if (t->is_wired)
        shots = 1;
    else if (shots < LEAST_ROW_SHOTS && !t->cancelled)
        return FAIL(error, machine_table_too_large, "blocks", BRIEF(most));
    table->rows = calloc(most + 1, sizeof(trial *));
    if (!table->rows)
        return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < most; i++) {
        trial *row = NULL;
        size_t load = i / table->timing_count;
        TRY(trial_for(t, load % loads, &table->timings[i % table->timing_count],
                      (int)(load / loads), &row, error));
        if (row->volley.landing_count > 0 && !row->is_barred)
            TRY(tnt_trial_fire(t, row, shots < MOST_ROW_SHOTS ? shots : MOST_ROW_SHOTS, error));
        /* A row that was cut short would seem to scatter less than it does. */
        if (t->cancelled)
            break;
        if (row->volley.landing_count > 0 && !row->is_barred)
            table->rows[table->row_count++] = row;
    }
    return TNT_OK;
}

tnt_status tnt_machine_table_create(const tnt_spec *spec, const tnt_options *watch,
                                    machine_table **table, tnt_message *error)
{
    const uint64_t searches_worth = 4;
    machine_table *made = *table = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);
    made->options = *watch;
    made->options.work_limit = searches_worth * TNT_DEFAULT_WORK_LIMIT;
    TRY(tnt_tuner_init_wired(&made->tuner, spec, &made->options, error));
    if (made->tuner.is_wired) {
        made->options.work_limit *= searches_worth;
    } else {
        bool was_cancelled = made->tuner.cancelled;
        tnt_tuner_release(&made->tuner);
        TRY(tnt_tuner_init(&made->tuner, spec, &made->options, NULL, error));
        made->tuner.cancelled |= was_cancelled;
    }
    made->settings = calloc(made->tuner.knobs.part_count + 1, sizeof *made->settings);
    made->setting_list = calloc(made->tuner.knobs.part_count + 1, sizeof(tnt_change *));
    if (!made->settings || !made->setting_list)
        return OUT_OF_MEMORY(error);
    TRY(list_timings(made, error));
    return fire_rows(made, error);
}

void tnt_machine_table_free(machine_table *table)
{
    if (!table)
        return;
    tnt_tuner_release(&table->tuner);
    free(table->timings);
    free(table->rows);
    free(table->settings);
    free(table->setting_list);
    free(table);
}

const tnt_table_row *tnt_machine_table_next(machine_table *table)
{
    if (table->next == table->row_count) {
        table->next = 0;
        return NULL;
    }
    const trial *test = table->rows[table->next++];
    const launch *mean = &test->mean.launch;
    double scratch[MOST_ROW_SHOTS];
    box3 landing = {mean->landing, mean->landing};
    table->row = (tnt_table_row){
        .total_charges = (int64_t)(test->mean.charges + 0.5),
        .ticks = (int64_t)(mean->ticks + 0.5),
        .range = level_distance(mean->start, mean->landing),
        .height = mean->landing.y - mean->start.y,
        .apex = test->mean.apex,
        .uncertainty = table->tuner.is_wired
                           ? 0
                           : tnt_machine_summarise(&test->volley, &landing, 0, scratch).radius_95,
        .shots = table->tuner.is_wired ? 1 : (int64_t)test->volley.shots,
        .damages = test->volley.damaging > 0,
        .setting_count = tnt_knobs_describe(&table->tuner.knobs, test->setting, true,
                                            table->settings, table->setting_list),
        .settings = table->setting_list};
    vec3_store(mean->landing, table->row.landing);
    return &table->row;
}
