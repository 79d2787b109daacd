library_sources += files(
  'block_name.c',
  'calibration.c',
  'coverage.c',
  'csv.c',
  'machine.c',
  'rows.c',
  'shots.c',
  'table_rows.c',
)
