/* Finds the fewest charges for each of a few targets.
 *
 *     cc aim.c $(pkg-config --cflags --libs tntsolve) -o aim
 */
#include <gsl/gsl_errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <tntsolve/tntsolve.h>

static const char CANNON[] =
    "{\"projectile\": {\"position\": [0.5, 64, 0.5]}, \"max_charges\": 64}";

static void print_answer(const double *point, const tnt_result *result)
{
    printf("%g, %g, %g: ", point[0], point[1], point[2]);
    if (!result->hit) {
        printf("%s\n", result->reason->text);
        return;
    }
    const tnt_shot *shot = result->solutions[0];
    const double *feet = shot->charges[0]->position;
    printf("%" PRId64 " charges at %.5f, %.5f, %.5f, T = %" PRId64 "\n", shot->total_charges,
           feet[0], feet[1], feet[2], shot->ticks);
}

int main(void)
{
    static const double POINTS[][3] = {{300, 64, 120}, {-80, 90, 15}, {2650, 64, 0.5}};
    gsl_set_error_handler_off();

    tnt_message error;
    tnt_spec *spec = NULL;
    tnt_solver *solver = NULL;
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 1;
    tnt_status status = tnt_spec_parse(CANNON, strlen(CANNON), &spec, &error);
    if (status == TNT_OK)
        status = tnt_solver_create(spec, &options, &solver, &error);

    for (size_t i = 0; status == TNT_OK && i < sizeof POINTS / sizeof *POINTS; i++) {
        const double *p = POINTS[i];
        tnt_target target = {.min = {p[0], p[1], p[2]}, .max = {p[0], p[1], p[2]}};
        const tnt_result *result = NULL;
        status = tnt_solver_solve(solver, &target, &result, &error);
        if (status == TNT_OK)
            print_answer(p, result);
    }

    if (status != TNT_OK)
        fprintf(stderr, "%s: %s\n", error.path, error.text);
    tnt_solver_free(solver);
    tnt_spec_free(spec);
    return status != TNT_OK;
}
