library_sources += files(
  'cannon.c',
  'changes.c',
  'decimals.c',
  'figure.c',
  'report.c',
  'uncertainty.c',
)
