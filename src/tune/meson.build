library_sources += files(
  'find_knobs.c',
  'knobs.c',
  'propose.c',
  'race.c',
  'source.c',
  'table.c',
  'trials.c',
  'wired.c',
)
