#include "calibrate/stages.h"

/* The game's own float constants move a landing by about this much. */
#define FINEST_STEP 1e-4
#define LOOSE_PLACE 0.25

static bool is_rounded_to(const fired_shot *shot, double step)
{
    for (int axis = 0; axis < AXES; axis++)
        if (fabs(remainder(shot->shown.observed[axis], step)) > step * 1e-4)
            return false;
    return true;
}

/* Halves throughout are the middles of blocks. */
double tnt_rounding_noise(const fit *f)
{
    double coarsest = FINEST_STEP;
    bool names_blocks = true;
    for (const fired_shot *shot = f->shots; shot < f->shots + f->shot_count; shot++) {
        while (coarsest < 0.5 && is_rounded_to(shot, 10 * coarsest))
            coarsest *= 10;
        names_blocks &= is_rounded_to(shot, 0.5);
    }
    return (names_blocks ? 1 : coarsest) / sqrt(12);
}

static bool keep_one_ratio(const fit *f, size_t a, size_t b)
{
    const double *first = NULL;
    for (const fired_shot *shot = f->shots; shot < f->shots + f->shot_count; shot++) {
        if (shot->shown.is_outlier || shot->counts[a] + shot->counts[b] == 0)
            continue;
        first = first ? first : shot->counts;
        if (shot->counts[a] * first[b] != shot->counts[b] * first[a])
            return false;
    }
    return true;
}

static bool lacks_heights(const fit *f)
{
    for (const fired_shot *shot = f->shots; shot < f->shots + f->shot_count; shot++)
        if (!shot->shown.is_outlier && shot_has_height(shot))
            return false;
    return !spec_has_terrain(&f->trial);
}

/* Whether the stack shares one ratio with another. A pair is named once. */
static bool warn_about_ratio(const fit *f, size_t stack, warning_list *warnings)
{
    const stack_spec *stacks = f->trial.stacks;
    for (size_t k = 0; k < f->fitted_count; k++) {
        size_t other = f->fitted[k];
        if (other == stack || !keep_one_ratio(f, stack, other))
            continue;
        if (other < stack)
            SAY(tnt_warning_add(warnings), fired_in_one_ratio, tnt_stack_path(stack, "count").text,
                stacks[other].name, stacks[stack].name);
        return true;
    }
    return false;
}

/* Returns whether the stack's place is undetermined. */
static bool warn_about_stack(const fit *f, size_t stack, const tnt_fitted_value *values,
                             warning_list *warnings)
{
    const char *name = f->trial.stacks[stack].name;
    double place = 0;
    double exposure = 0;
    for (size_t j = 0; j < f->unknown_count; j++) {
        double *worst = f->unknowns[j].part == EXPOSURE_PART ? &exposure : &place;
        if (f->unknowns[j].stack == stack)
            *worst = greater(*worst, values[j].uncertainty);
    }
    if (isinf(place) && isinf(exposure))
        SAY(tnt_warning_add(warnings), distance_or_exposure, tnt_stack_path(stack, "exposure").text,
            name);
    bool is_open = isinf(place) || isinf(exposure);
    bool is_explained = is_open && (warn_about_ratio(f, stack, warnings) || lacks_heights(f) ||
                                    (isinf(place) && isinf(exposure)));
    if (is_open && !is_explained)
        SAY(tnt_warning_add(warnings), undetermined, place_path(&f->trial, stack).text, name);
    else if (!is_open && place > LOOSE_PLACE)
        SAY(tnt_warning_add(warnings), loosely_known, place_path(&f->trial, stack).text, name,
            BRIEF(place));
    return isinf(place);
}

void tnt_warn_about_values(const fit *f, const tnt_fitted_value *values, warning_list *warnings)
{
    bool any_open = false;
    for (size_t k = 0; k < f->fitted_count; k++)
        any_open |= warn_about_stack(f, f->fitted[k], values, warnings);
    if (any_open && lacks_heights(f))
        SAY(tnt_warning_add(warnings), heights_unknown, NULL, NULL);
    for (size_t j = 0; j < f->unknown_count; j++) {
        const quantity *allowed = &f->unknowns[j].allowed;
        const tnt_fitted_value *v = &values[j];
        bool is_full_exposure = f->unknowns[j].part == EXPOSURE_PART && v->value == 1;
        bool may_matter = isfinite(v->uncertainty) || f->trial.fit_scatter > 0;
        if (quantity_is_continuous(allowed) && may_matter && !is_full_exposure &&
            (v->value == allowed->min || v->value == allowed->max))
            SAY(tnt_warning_add(warnings), fitted_at_limit, v->path, v->label, v->stack,
                EXACT(v->value));
    }
}
