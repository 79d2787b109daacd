library_sources += files(
  'backstop.c',
  'diagnose.c',
  'firing.c',
  'record.c',
  'replay.c',
  'scene.c',
  'sensitivity.c',
  'simulate.c',
  'spread.c',
  'volley.c',
  'warnings.c',
)
