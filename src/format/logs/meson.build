library_sources += files(
  'game_log.c',
  'log_import.c',
  'log_line.c',
  'seat.c',
  'shots.c',
)
