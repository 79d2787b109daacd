/* Designs a mount for each "x y z" on standard input, as `batch` does:
 * bench_mounts site=X,Y,Z [KEY[=VALUE]...]. Prints a line for each: the target, whether it was hit,
 * charges, blocks and seconds. */
#include "stopwatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tntsolve/tntsolve.h>

static tnt_status design_each(tnt_solver *solver, tnt_message *error)
{
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        tnt_target target;
        char *rest = line;
        for (int axis = 0; axis < 3; axis++)
            target.min[axis] = target.max[axis] = strtod(rest, &rest);
        const tnt_result *result = NULL;
        double start = seconds();
        tnt_status status = tnt_solver_solve(solver, &target, &result, error);
        double taken = seconds() - start;
        if (status != TNT_OK)
            return status;
        const tnt_shot *shot = result->hit ? result->solutions[0] : NULL;
        printf("%g %g %g %d %d %zu %g\n", target.min[0], target.min[1], target.min[2], result->hit,
               shot ? (int)shot->total_charges : 0, shot ? shot->mount->block_count : 0, taken);
    }
    return TNT_OK;
}

/* A setting is KEY or KEY=VALUE. */
static tnt_status apply(tnt_spec *spec, char **settings, tnt_message *error)
{
    tnt_status status = TNT_OK;
    for (; *settings && status == TNT_OK; settings++) {
        char *equals = strchr(*settings, '=');
        if (equals)
            *equals = '\0';
        status = tnt_spec_set(spec, *settings, equals ? equals + 1 : NULL, error);
    }
    return status;
}

int main(int argc, char **argv)
{
    static const char SPEC[] = "{\"max_charges\": 256}";
    tnt_options options = TNT_OPTIONS_DEFAULT;
    options.top = 1;
    options.explain = false;
    tnt_message error;
    tnt_spec *spec = NULL;
    tnt_solver *solver = NULL;
    bool worked = tnt_spec_parse(SPEC, sizeof SPEC - 1, &spec, &error) == TNT_OK &&
                  apply(spec, argv + (argc > 0), &error) == TNT_OK &&
                  tnt_solver_create(spec, &options, &solver, &error) == TNT_OK &&
                  design_each(solver, &error) == TNT_OK;
    if (!worked)
        fprintf(stderr, "%s\n", error.text);
    tnt_solver_free(solver);
    tnt_spec_free(spec);
    return !worked;
}
