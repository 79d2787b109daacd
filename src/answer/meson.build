library_sources += files(
  'design.c',
  'other_blocks.c',
  'other_facing.c',
  'solver.c',
)
