library_sources += files(
  'loose.c',
  'solver.c',
)
