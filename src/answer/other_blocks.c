#include "answer/other_blocks.h"

#include "base/remedy.h"

enum { TRIAL_SHARE = 8 };

tnt_status tnt_offer_other_blocks(const tnt_spec *spec, const tnt_options *given, const box3 *box,
                                  tnt_message *reason, tnt_message *error)
{
    const mount_question *asked = &spec->mount;
    if (!asked->is_searched || spec->info.is_machine || (asked->all_blocks && !asked->forbidden))
        return TNT_OK;
    tnt_spec any_blocks = *spec;
    any_blocks.mount.all_blocks = true;
    any_blocks.mount.forbidden = 0;
    tnt_options options = *given;
    options.explain = options.sensitivity = false;
    options.top = 1;
    options.work_limit /= TRIAL_SHARE;
    tnt_target target;
    vec3_store(box->lo, target.min);
    vec3_store(box->hi, target.max);
    tnt_solver *solver = NULL;
    const tnt_result *result = NULL;
    tnt_status status = tnt_solver_create(&any_blocks, &options, &solver, NULL);
    if (solver)
        status = tnt_solver_solve(solver, &target, &result, NULL);
    bool hits = result && result->hit;
    tnt_solver_free(solver);
    if (hits && !asked->all_blocks)
        tnt_offer(reason, "blocks", "all");
    if (hits && asked->forbidden)
        tnt_offer(reason, "without", "none");
    return status == TNT_ERR_SYSTEM ? OUT_OF_MEMORY(error) : TNT_OK;
}
