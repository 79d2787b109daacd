library_sources += files(
  'cannon.c',
  'changes.c',
  'decimals.c',
  'figure.c',
  'offers.c',
  'report.c',
  'uncertainty.c',
)
