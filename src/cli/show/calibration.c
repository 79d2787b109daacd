#include "show/show.h"

#include <math.h>

/* Down to the second digit of the uncertainty. */
static int places_worth_showing(double uncertainty)
{
    return isfinite(uncertainty) ? (int)fmax(1, fmin(9, 1 - floor(log10(uncertainty)))) : 4;
}

static void show_values(const tnt_calibration *fit)
{
    for (table t = table_start("llr"); table_pass(&t);) {
        TABLE_ROW(&t, tr("stack"), tr("unknown"), tr("value"), tr("uncertainty"));
        for (size_t i = 0; i < fit->value_count; i++) {
            const tnt_fitted_value *v = fit->values[i];
            int places = places_worth_showing(v->uncertainty);
            TABLE_ROW(&t, v->stack, tr(v->label), decimal(v->value, places).text,
                      isfinite(v->uncertainty) ? decimal(v->uncertainty, places).text
                                               : tr("undetermined"));
        }
    }
}

static void show_residuals(const tnt_calibration *fit)
{
    for (table t = table_start("rrrrrrrrrl"); table_pass(&t);) {
        TABLE_ROW(&t, tr("line"), "T", "x", "y", "z", tr("off in x"), tr("in y"), tr("in z"),
                  tr("miss"));
        for (size_t i = 0; i < fit->shot_count; i++) {
            const tnt_fitted_shot *shot = fit->shots[i];
            table_cell(&t, whole(shot->line).text);
            table_cell(&t, whole(shot->ticks).text);
            for (int column = 0; column < 6; column++) {
                double value = (column < 3 ? shot->observed : shot->residual)[column % 3];
                table_cell(&t, isnan(value) ? "-" : decimal(value, 2).text);
            }
            table_cell(&t, decimal(shot->miss, 2).text);
            if (shot->is_outlier)
                table_cell(&t, tr("left out"));
            table_end_row(&t);
        }
    }
}

void show_calibration(const tnt_calibration *fit)
{
    int64_t kept = 0;
    for (size_t i = 0; i < fit->shot_count; i++)
        kept += !fit->shots[i]->is_outlier;
    int64_t values = (int64_t)fit->value_count;
    int64_t shots = (int64_t)fit->shot_count;
    printf(
        shots == 1
            ? tr_count("Fitted %s value to %s of %s shot, with a typical miss of %s blocks.\n\n",
                       "Fitted %s values to %s of %s shot, with a typical miss of %s blocks.\n\n",
                       values)
            : tr_count("Fitted %s value to %s of %s shots, with a typical miss of %s blocks.\n\n",
                       "Fitted %s values to %s of %s shots, with a typical miss of %s blocks.\n\n",
                       values),
        whole(values).text, whole(kept).text, whole(shots).text, decimal(fit->rms_miss, 2).text);
    show_values(fit);
    printf("\n");
    show_residuals(fit);
    printf(tr("\nThe fitted cannon's tolerance is %s blocks; it is never finer than the shots.\n"),
           miss_text(tnt_spec_get_info(fit->spec)->tolerance).text);
}
