library_sources += files(
  'blast.c',
  'block.c',
  'blocks.c',
  'catalogue.c',
  'entity_move.c',
  'kick.c',
  'landscape.c',
  'move.c',
  'rays.c',
  'rules.c',
  'shadow.c',
  'world.c',
)
