library_sources += files(
  'cannon.c',
  'diagnose.c',
  'firing.c',
  'record.c',
  'replay.c',
  'report.c',
  'scene.c',
  'simulate.c',
  'spread.c',
  'warnings.c',
)
