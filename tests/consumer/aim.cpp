// The first answer of examples/aim.c, from C++.
#include <gsl/gsl_errno.h>
#include <iostream>
#include <tntsolve/tntsolve.h>

int main()
{
    gsl_set_error_handler_off();
    // These macros must be C++ too.
    const tnt_options options = TNT_OPTIONS_DEFAULT;
    const tnt_import_options import_options = TNT_IMPORT_OPTIONS_DEFAULT;
    const tnt_plot_options plot_options = TNT_PLOT_OPTIONS_DEFAULT;
    (void)import_options;
    (void)plot_options;

    tnt_spec *spec = nullptr;
    tnt_solver *solver = nullptr;
    const tnt_result *result = nullptr;
    tnt_message error;
    const bool failed = tnt_spec_create(&spec, &error) ||
                        tnt_spec_set(spec, "from", "0.5,64,0.5", &error) ||
                        tnt_spec_set(spec, "target", "300,64,120", &error) ||
                        tnt_solver_create(spec, &options, &solver, &error) ||
                        tnt_solver_solve(solver, nullptr, &result, &error);
    if (failed)
        std::cerr << error.text << '\n';
    else
        std::cout << "300, 64, 120: " << result->solutions[0]->total_charges << " charges\n";
    tnt_solver_free(solver);
    tnt_spec_free(spec);
    return failed;
}
