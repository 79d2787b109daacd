library_sources = files(
  'base/message.c',
  'base/number.c',
  'base/text.c',
  'base/version.c',
  'base/words.c',
  'model/flight.c',
  'model/game.c',
  'model/push.c',
  'spec/quantity.c',
  'spec/spec.c',
  'spec/switches.c',
  'shot/cannon.c',
  'shot/report.c',
  'shot/simulate.c',
  'shot/warnings.c',
  'solve/arcs.c',
  'solve/cell.c',
  'solve/discrete.c',
  'solve/explain.c',
  'solve/goal.c',
  'solve/hull.c',
  'solve/lattice.c',
  'solve/lone.c',
  'solve/mixed.c',
  'solve/places.c',
  'solve/polish.c',
  'solve/problem.c',
  'solve/ranker.c',
  'solve/region.c',
  'solve/residual.c',
  'solve/search.c',
  'solve/shell.c',
  'solve/simplex.c',
  'solve/solver.c',
  'solve/support.c',
  'solve/tree.c',
  'solve/twins.c',
  'format/answer_write.c',
  'format/encoding.c',
  'format/json_field.c',
  'format/json_syntax.c',
  'format/json_write.c',
  'format/settings.c',
  'format/spec_read.c',
  'format/spec_write.c',
  'format/typed.c',
  'format/value_read.c',
)

command_sources = files(
  'cli/arguments.c',
  'cli/complain.c',
  'cli/input.c',
  'cli/main.c',
  'cli/output.c',
  'cli/progress.c',
  'cli/show.c',
  'cli/simulate.c',
  'cli/solve.c',
  'cli/table.c',
)

private_headers = include_directories('.')
library_dependencies = [gsl, cjson, threads, maths]

libraries = both_libraries(
  'tntsolve',
  library_sources,
  c_args: '-DTNT_VERSION="@0@"'.format(meson.project_version()),
  include_directories: [public_headers, private_headers],
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
libtntsolve = libraries.get_shared_lib()

tntsolve_dep = declare_dependency(
  link_with: libraries.get_static_lib(),
  include_directories: public_headers,
  dependencies: library_dependencies,
)
meson.override_dependency('tntsolve', tntsolve_dep)

# Linked statically, so that it runs from any prefix. It sees only the public header.
tntsolve = executable(
  'tntsolve',
  command_sources,
  implicit_include_directories: false,
  dependencies: tntsolve_dep,
  install: true,
)
