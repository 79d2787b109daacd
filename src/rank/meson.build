library_sources += files(
  'ranking.c',
)
