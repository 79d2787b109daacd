library_sources += files(
  'import.c',
  'logs/game_log.c',
  'logs/log_import.c',
  'logs/log_line.c',
  'logs/seat.c',
  'logs/shots.c',
  'peers/by_position.c',
  'peers/jasonxue.c',
  'peers/lsp.c',
  'peers/pearl_cannon.c',
  'peers/peers.c',
)
