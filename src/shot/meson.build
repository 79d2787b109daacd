library_sources += files(
  'cannon.c',
  'changes.c',
  'diagnose.c',
  'firing.c',
  'record.c',
  'replay.c',
  'report.c',
  'scene.c',
  'sensitivity.c',
  'simulate.c',
  'spread.c',
  'warnings.c',
)
