library_sources += files(
  'cell_number.c',
  'cells.c',
  'columns.c',
  'csv_write.c',
  'game_lines.c',
  'json_list.c',
  'loose_line.c',
  'row_writer.c',
  'stream.c',
  'table_rows.c',
  'target_reader.c',
  'text_list.c',
)
