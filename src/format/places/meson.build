library_sources += files(
  'dimensions.c',
  'in_line.c',
  'in_tree.c',
  'target.c',
  'titles.c',
)
