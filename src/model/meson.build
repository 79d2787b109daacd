library_sources += files(
  'flight.c',
  'game.c',
  'push.c',
  'releases.c',
)
