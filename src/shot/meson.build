library_sources += files(
  'cannon.c',
  'changes.c',
  'decimals.c',
  'report.c',
  'uncertainty.c',
)
