library_sources += files(
  'by_position.c',
  'jasonxue.c',
  'lsp.c',
  'pearl_cannon.c',
  'peers.c',
)
