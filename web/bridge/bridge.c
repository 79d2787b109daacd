/* What the page calls. */
#include <emscripten.h>
#include <gsl/gsl_errno.h>
#include <string.h>
#include <tntsolve/tntsolve.h>

char *bridge_solve(const char *text);

/* The result as JSON, which the caller frees; NULL if the spec is refused. */
EMSCRIPTEN_KEEPALIVE char *bridge_solve(const char *text)
{
    gsl_set_error_handler_off();
    tnt_spec *spec = NULL;
    tnt_solver *solver = NULL;
    const tnt_result *result = NULL;
    char *json = NULL;
    if (tnt_spec_parse(text, strlen(text), &spec, NULL) == TNT_OK &&
        tnt_solver_create(spec, NULL, &solver, NULL) == TNT_OK &&
        tnt_solver_solve(solver, NULL, &result, NULL) == TNT_OK)
        json = tnt_result_json(result);
    tnt_solver_free(solver);
    tnt_spec_free(spec);
    return json;
}
