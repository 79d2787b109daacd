library_sources += files(
  'calibrator.c',
  'descent.c',
  'fit.c',
  'linearised.c',
  'outliers.c',
  'push_errors.c',
  'starts.c',
  'value_errors.c',
  'warnings.c',
)
