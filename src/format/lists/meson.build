library_sources += files(
  'cells.c',
  'columns.c',
  'json_list.c',
  'loose_line.c',
  'shot_reader.c',
  'target_reader.c',
  'text_list.c',
)
