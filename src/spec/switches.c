#include "spec/switches.h"

#include <stdlib.h>

static bool row_has(const switch_bank *bank, size_t row, int64_t count)
{
    return count >= 0 && count <= bank->largest &&
           (bank->sums[row * bank->words + (size_t)count / 64] >> count % 64 & 1);
}

static void sort_heaviest_first(switch_bank *bank)
{
    for (size_t i = 0; i < bank->count; i++) {
        size_t at = i;
        for (; at > 0 && bank->weights[bank->heaviest_first[at - 1]] < bank->weights[i]; at--)
            bank->heaviest_first[at] = bank->heaviest_first[at - 1];
        bank->heaviest_first[at] = (uint8_t)i;
    }
}

/* with = without | without << weight */
static void add_switch(uint64_t *with, const uint64_t *without, size_t words, size_t weight)
{
    size_t whole = weight / 64;
    size_t part = weight % 64;
    for (size_t i = 0; i < words; i++) {
        with[i] = without[i];
        if (i >= whole)
            with[i] |= without[i - whole] << part;
        if (i > whole && part > 0)
            with[i] |= without[i - whole - 1] >> (64 - part);
    }
}

tnt_status tnt_switch_bank_init(switch_bank *bank, const stack_spec *stack, double largest,
                                tnt_message *error)
{
    *bank = (switch_bank){.count = stack->switch_count, .weights = stack->switches};
    double all_on = 0;
    for (size_t i = 0; i < bank->count; i++)
        all_on += bank->weights[i];
    bank->largest = (int64_t)lesser(largest, all_on);
    bank->words = (size_t)bank->largest / 64 + 1;
    bank->sums = calloc((bank->count + 1) * bank->words, sizeof *bank->sums);
    if (!bank->sums)
        return OUT_OF_MEMORY(error);

    sort_heaviest_first(bank);
    bank->sums[bank->count * bank->words] = 1;
    for (size_t row = bank->count; row-- > 0;)
        add_switch(bank->sums + row * bank->words, bank->sums + (row + 1) * bank->words,
                   bank->words, (size_t)bank->weights[bank->heaviest_first[row]]);
    return TNT_OK;
}

void tnt_switch_bank_release(switch_bank *bank)
{
    free(bank->sums);
}

bool tnt_switch_bank_makes(const switch_bank *bank, int64_t count)
{
    return row_has(bank, 0, count);
}

void tnt_switch_bank_set(const switch_bank *bank, int64_t count, bool *on)
{
    for (size_t row = 0; row < bank->count; row++) {
        size_t index = bank->heaviest_first[row];
        on[index] = row_has(bank, row + 1, count - bank->weights[index]);
        if (on[index])
            count -= bank->weights[index];
    }
}
