library_sources += files(
  'dimensions.c',
  'in_text.c',
  'in_tree.c',
  'titles.c',
)
