library_sources += files(
  'area.c',
  'mounts.c',
  'offsets/aiming.c',
  'offsets/anchors.c',
  'offsets/cloud.c',
  'offsets/density.c',
  'offsets/descent.c',
  'offsets/moves.c',
  'offsets/rounds.c',
  'offsets/search.c',
  'optimizer.c',
  'settings.c',
)
