#include "page.h"

#include <gsl/gsl_errno.h>
#include <string.h>

page_problem problem;

static const char *unless_empty(const char *text)
{
    return *text ? text : NULL;
}

/* What is no config and no log was meant as a spec, whose error then stands. */
static tnt_status import_instead(text_source source, const tnt_import_options *options,
                                 tnt_message *error)
{
    tnt_message refusal;
    tnt_status status = tnt_spec_import(read_text, &source, options, &problem.spec, &refusal);
    if (status != TNT_OK && strcmp(refusal.code, "unknown_config") != 0 &&
        strcmp(refusal.code, "nothing_to_import") != 0)
        *error = refusal;
    return status;
}

static void forget_problem(void)
{
    gsl_set_error_handler_off();
    tnt_solver_free(problem.solver);
    tnt_spec_free(problem.spec);
    problem = (page_problem){0};
}

bool page_start_afresh(void)
{
    forget_problem();
    tnt_message error;
    return succeeded(tnt_spec_create(&problem.spec, &error), &error);
}

bool page_load(const char *bytes, size_t length, const char *game, const char *from,
               const char *cannon, const char *at, const char *press, const char *velocity,
               size_t shot, bool has_ticks)
{
    forget_problem();
    tnt_import_options options = TNT_IMPORT_OPTIONS_DEFAULT;
    options.game = unless_empty(game);
    options.from = unless_empty(from);
    options.cannon = unless_empty(cannon);
    options.at = unless_empty(at);
    options.press = unless_empty(press);
    options.velocity = unless_empty(velocity);
    options.shot = shot;
    options.charges_suffice = has_ticks;
    text_source source = {bytes, length, 0};
    tnt_message error;
    if (tnt_is_schematic(bytes, length))
        return succeeded(tnt_spec_import(read_text, &source, &options, &problem.spec, &error),
                         &error);
    tnt_status status = tnt_spec_parse(bytes, length, &problem.spec, &error);
    if (status == TNT_ERR_INPUT)
        status = import_instead(source, &options, &error);
    return succeeded(status, &error);
}

bool page_set(const char *setting, const char *value)
{
    tnt_message error;
    return succeeded(tnt_spec_set(problem.spec, setting, value, &error), &error);
}

bool page_set_terrain(const char *bytes, size_t length, const char *at)
{
    text_source source = {bytes, length, 0};
    tnt_message error;
    return succeeded(
        tnt_spec_set_terrain(problem.spec, read_text, &source, unless_empty(at), &error), &error);
}

bool page_check_design(void)
{
    tnt_message error;
    return tnt_spec_get_info(problem.spec)->is_machine ||
           succeeded(tnt_spec_check_design(problem.spec, &error), &error);
}

bool page_has_target(void)
{
    return tnt_spec_get_info(problem.spec)->has_target;
}

bool page_is_proven(void)
{
    return problem.result->proven;
}

static bool report_progress(const tnt_progress *progress, void *context)
{
    (void)context;
    host_progress((double)progress->work / (double)progress->work_limit);
    return true;
}

bool page_solve(double work_limit)
{
    tnt_solver_free(problem.solver);
    problem.solver = NULL;
    tnt_message error;
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.progress = report_progress;
    options.work_limit = (uint64_t)work_limit;
    options.sensitivity = !tnt_spec_get_info(problem.spec)->is_machine;
    return succeeded(tnt_solver_create(problem.spec, &options, &problem.solver, &error), &error) &&
           succeeded(tnt_solver_solve(problem.solver, NULL, &problem.result, &error), &error);
}
