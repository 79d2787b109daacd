library_sources += files(
  'calibrator.c',
  'craters.c',
  'descent.c',
  'fit.c',
  'lifts.c',
  'linearised.c',
  'outliers.c',
  'push_errors.c',
  'starts.c',
  'value_errors.c',
  'warnings.c',
)
