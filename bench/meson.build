programs = [
  executable('bench_library', 'library.c', dependencies: trials_dep, build_by_default: false),
  executable('yardstick', 'yardstick.c', override_options: 'optimization=2', build_by_default: false),
  executable('bench_replay', 'replay.c', dependencies: tntsolve_dep, build_by_default: false),
  executable('bench_mounts', 'mounts.c', dependencies: tntsolve_dep, build_by_default: false),
  executable('bench_figures', 'figures.c', dependencies: trials_dep, build_by_default: false),
]
if not for_web
  alias_target('benchmarks', tntsolve, libraries.get_shared_lib(), programs)
endif
