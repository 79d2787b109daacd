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

static double all_on(const stack_spec *stack)
{
    double count = 0;
    for (size_t i = 0; i < stack->switch_count; i++)
        count += stack->switches[i];
    return count;
}

static double largest_count(const stack_spec *stack)
{
    return lesser(greater(stack->count.max, quantity_value(&stack->count)), all_on(stack));
}

tnt_status tnt_switch_bank_init(switch_bank *bank, const stack_spec *stack, double largest,
                                tnt_message *error)
{
    *bank = (switch_bank){.count = stack->switch_count,
                          .weights = stack->switches,
                          .largest = (int64_t)lesser(largest, all_on(stack))};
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

tnt_status tnt_switch_banks_init(switch_bank *banks, const tnt_spec *spec, tnt_message *error)
{
    double bits = 0;
    for (size_t k = 0; k < spec->stack_count; k++)
        bits += (double)spec->stacks[k].switch_count * largest_count(&spec->stacks[k]);
    if (bits > MAX_SWITCH_BITS)
        return FAIL(error, switches_too_large, "charges", BRIEF(bits), BRIEF(MAX_SWITCH_BITS));
    for (size_t k = 0; k < spec->stack_count; k++)
        if (spec->stacks[k].switch_count > 0)
            TRY(tnt_switch_bank_init(&banks[k], &spec->stacks[k], largest_count(&spec->stacks[k]),
                                     error));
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
