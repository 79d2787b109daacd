# What reading the flags takes. tests/fuzz links these too.
flag_sources = files('arguments.c', 'columns.c', 'complain.c', 'config.c', 'input.c', 'language.c')

command_sources = flag_sources + files(
  'batch.c',
  'build.c',
  'calibrate.c',
  'chunk.c',
  'export.c',
  'import.c',
  'interrupt.c',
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
subdir('system')
