harness_support = static_library(
  'harness_support',
  'exercise.c',
  'input.c',
  'promises.c',
  include_directories: private_headers,
  dependencies: tntsolve_dep,
  build_by_default: false,
)

# From an archive the linker takes only what is called, and so not the command's main.
command_parts = static_library(
  'command_parts',
  objects: tntsolve.extract_all_objects(recursive: false),
  pic: false,
  build_by_default: false,
)

harnesses = {
  'flags': 'fuzz_flags.c',
  'logs': 'fuzz_import.c',
  'peers': 'fuzz_import.c',
  'scene': 'fuzz_scene.c',
  'schematics': 'fuzz_schematic.c',
  'shots': 'fuzz_shots.c',
  'spec': 'fuzz_spec.c',
  'targets': 'fuzz_targets.c',
}

foreach reader, harness : harnesses
  settings = {
    'include_directories': private_headers,
    'link_with': [harness_support, command_parts],
    'dependencies': [tntsolve_dep, command_dep],
    'build_by_default': false,
  }
  test(
    'corpus of ' + reader,
    executable('replay_' + reader, harness, 'replay.c', kwargs: settings),
    args: reader,
    workdir: meson.current_source_dir() / 'corpus' / reader,
    suite: 'corpus',
    timeout: 120,
  )
  # scripts/checks/fuzz builds these.
  if cc.get_id() == 'clang'
    executable(
      'fuzz_' + reader,
      harness,
      'mutate.c',
      link_args: '-fsanitize=fuzzer',
      kwargs: settings,
    )
  endif
endforeach
