/* A stack's switches: which counts they can make, and how. */
#ifndef TNT_SWITCHES_H
#define TNT_SWITCHES_H

#include "spec/spec.h"

typedef struct {
    size_t count;
    const int32_t *weights;
    uint8_t heaviest_first[MAX_SWITCHES];
    int64_t largest; /* Counts above this are not recorded. */
    size_t words;    /* In each row of `sums`. */
    /* Row i has a bit for each count that the switches from the i-th heaviest down can make, so
     * row 0 is every count there is. */
    uint64_t *sums;
} switch_bank;

tnt_status tnt_switch_bank_init(switch_bank *bank, const stack_spec *stack, double largest,
                                tnt_message *error);

/* Fills in a bank for each stack that has switches, unless they would take too much memory. */
tnt_status tnt_switch_banks_init(switch_bank *banks, const tnt_spec *spec, tnt_message *error);
void tnt_switch_bank_release(switch_bank *bank);

bool tnt_switch_bank_makes(const switch_bank *bank, int64_t count);

/* Sets `on` to make a count that the bank makes, using heavy switches wherever it can. */
void tnt_switch_bank_set(const switch_bank *bank, int64_t count, bool *on);

#endif
