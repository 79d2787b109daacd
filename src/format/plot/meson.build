library_sources += files(
  'canvas.c',
  'chart.c',
  'flight_picture.c',
  'mount_picture.c',
  'shot_plot.c',
  'spread_picture.c',
  'styles.c',
)
