library_sources += files(
  'blocks.c',
  'design.c',
  'machine.c',
  'scene_read.c',
  'settings.c',
  'spec_read.c',
  'spec_write.c',
  'trough.c',
  'values.c',
)
