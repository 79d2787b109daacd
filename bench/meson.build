bench_library = executable('bench_library', 'library.c', dependencies: trials_dep, build_by_default: false)
