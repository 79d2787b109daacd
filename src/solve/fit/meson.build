library_sources += files(
  'calibrator.c',
  'descent.c',
  'doubts.c',
  'fit.c',
  'outliers.c',
  'starts.c',
)
