library_sources += files(
  'blast.c',
  'blocks.c',
  'catalogue.c',
  'move.c',
  'rays.c',
  'rules.c',
  'world.c',
)
