/* Whether a cannon that stands already gets its TNT to where its shot needs them. */
#include "mount/mount.h"
#include "mount/tune/tune.h"

#include <stdlib.h>

typedef struct {
    tnt_spec design; /* Borrows from the spec. */
    cannon gun;
    mount_problem problem;
    as_built_mount as_built;
    standing_cannon standing;
} loading_check;

static tnt_status check_wired(loading_check *c, const tnt_spec *spec, vec3 landing, bool *loads)
{
    uint64_t steps = 0;
    TRY(tnt_standing_init(&c->standing, spec, NULL));
    return c->standing.shot ? tnt_standing_trial(&c->standing, NULL, 0, landing, loads, &steps)
                            : TNT_OK;
}

static tnt_status check_mount(loading_check *c, const tnt_spec *spec, bool *loads)
{
    c->design = *spec;
    c->design.mount = (mount_question){.is_searched = true, .built_at = spec_start(spec)};
    TRY(tnt_cannon_init(&c->gun, &c->design, NULL));
    TRY(tnt_mount_problem_init(&c->problem, &c->gun, NULL));
    TRY(tnt_as_built_init(&c->as_built, &c->problem, &(ranking){.top = 1}, NULL));
    tnt_as_built_find_push(&c->as_built);
    tnt_as_built_set_up(&c->as_built, quantity_value(&spec->stacks->count),
                        (int)quantity_value(&spec->ticks));
    *loads = tnt_as_built_loads(&c->as_built, &c->problem.existing);
    return TNT_OK;
}

tnt_status tnt_cannon_loads(const tnt_spec *spec, vec3 landing, bool *loads, tnt_message *error)
{
    *loads = false;
    loading_check *c = calloc(1, sizeof *c);
    if (!c)
        return OUT_OF_MEMORY(error);
    tnt_status status =
        spec->info.is_machine ? check_wired(c, spec, landing, loads) : check_mount(c, spec, loads);
    tnt_standing_release(&c->standing);
    tnt_as_built_release(&c->as_built);
    tnt_mount_problem_release(&c->problem);
    tnt_cannon_release(&c->gun);
    free(c);
    return status == TNT_ERR_SYSTEM ? OUT_OF_MEMORY(error) : TNT_OK;
}
