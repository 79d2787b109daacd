library_sources += files(
  'blocks.c',
  'machine.c',
  'placed_file.c',
  'scene_read.c',
  'settings.c',
  'spec_read.c',
  'spec_write.c',
  'terrain.c',
  'terrain_write.c',
  'trough.c',
  'turn_settings.c',
  'values.c',
)
