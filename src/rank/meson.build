library_sources += files(
  'ranking.c',
  'source.c',
)
