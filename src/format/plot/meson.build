library_sources += files(
  'drawing/canvas.c',
  'drawing/chart.c',
  'drawing/styles.c',
  'flight_picture.c',
  'hit_map.c',
  'mount_picture.c',
  'reach_map.c',
  'shot_plot.c',
  'spread_picture.c',
  'wired_picture.c',
)
