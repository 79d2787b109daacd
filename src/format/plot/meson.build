library_sources += files(
  'canvas.c',
  'chart.c',
  'flight_picture.c',
  'hit_map.c',
  'mount_picture.c',
  'reach_map.c',
  'shot_plot.c',
  'spread_picture.c',
  'styles.c',
)
