library_sources += files(
  'blast.c',
  'blocks.c',
  'catalogue.c',
  'kick.c',
  'landscape.c',
  'move.c',
  'rays.c',
  'rules.c',
  'world.c',
)
