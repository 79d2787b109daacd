library_sources += files(
  'block_name.c',
  'calibration.c',
  'csv.c',
  'rows.c',
  'shots.c',
  'table_rows.c',
)
