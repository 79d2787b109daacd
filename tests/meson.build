# The benchmarks use these problems too.
trials_dep = declare_dependency(
  link_with: static_library(
    'trials',
    'support/jobs.c',
    'support/questions.c',
    'support/sampling.c',
    'support/trial.c',
    dependencies: tntsolve_dep,
    build_by_default: false,
  ),
  include_directories: include_directories('support'),
  dependencies: tntsolve_dep,
)

if for_web
  subdir_done()
endif

cmocka = dependency('cmocka', required: false)
if cmocka.found()
  judge = static_library(
    'judge',
    'support/judge.c',
    'support/landscape.c',
    dependencies: [trials_dep, cmocka],
    build_by_default: false,
  )
  foreach name : ['api', 'calibrate', 'callers', 'continuous', 'discrete', 'edges', 'figures', 'fixed_stacks', 'knobs', 'lagrangian', 'model', 'numbers', 'plot', 'proofs', 'reasons', 'shadows', 'stages', 'stopping', 'terrain']
    program = executable(
      'test_' + name,
      'unit/test_@0@.c'.format(name),
      include_directories: private_headers,
      link_with: judge,
      dependencies: [trials_dep, cmocka],
      build_by_default: false,
    )
    test(name, program, timeout: 600)
  endforeach
else
  test('unit', find_program('sh'), args: ['-c', 'echo "skipped: cmocka is not installed"; exit 77'])
endif

fault_tools = []
if host_machine.system() == 'linux' and cc.has_header('execinfo.h')
  fault_tools += shared_module(
    'inject',
    'faults/inject.c',
    c_args: '-fno-builtin',
    dependencies: [cc.find_library('dl', required: false), threads],
    override_options: 'b_sanitize=none',
  )
  fault_tools += executable('faults_library', 'faults/library.c', dependencies: trials_dep)
endif

if cc.has_header('glob.h')
  subdir('fuzz')
endif

test(
  'command',
  find_program('command/run'),
  env: {'TNTSOLVE': tntsolve.full_path(), 'TNTSOLVE_BUILD': meson.project_build_root()},
  depends: [help_files, tntsolve, libtntsolve, fault_tools],
  timeout: 600,
)
