library_sources += files(
  'cell_number.c',
  'cells.c',
  'columns.c',
  'game_lines.c',
  'json_list.c',
  'loose_line.c',
  'shot_reader.c',
  'target_reader.c',
  'text_list.c',
)
