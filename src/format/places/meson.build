library_sources += files(
  'dimensions.c',
  'game_forms.c',
  'in_text.c',
  'in_tree.c',
  'titles.c',
)
