command_sources = files(
  'arguments.c',
  'batch.c',
  'build.c',
  'calibrate.c',
  'chunk.c',
  'columns.c',
  'complain.c',
  'config.c',
  'export.c',
  'import.c',
  'input.c',
  'interrupt.c',
  'language.c',
  'main.c',
  'output.c',
  'plot.c',
  'pool.c',
  'progress.c',
  'reach.c',
  'ready.c',
  'replay.c',
  'search.c',
  'show.c',
  'show_changes.c',
  'show_mount.c',
  'simulate.c',
  'solve.c',
  'table.c',
  'tally.c',
  'tune.c',
)

if for_windows
  command_sources += files(
    'system/windows/catalogue.c',
    'system/windows/console.c',
    'system/windows/files.c',
    'system/windows/process.c',
    'system/windows/wide.c',
  )
  japanese = custom_target(
    input: ['../../po/make_table.py', translations[0]],
    output: 'japanese_table.inc',
    command: [import('python').find_installation(), '@INPUT@', '@OUTPUT@'],
  )
  wordings = declare_dependency(sources: japanese, include_directories: '.')
else
  command_sources += files(
    'system/posix/catalogue.c',
    'system/posix/files.c',
    'system/posix/process.c',
  )
  wordings = dependency('intl', required: not for_web)
endif
