library_sources += files(
  'solver.c',
)
