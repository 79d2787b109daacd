library_sources += files(
  'other_facing.c',
  'solver.c',
)
