library_sources += files(
  'archive.c',
  'commands.c',
  'datapack.c',
  'export.c',
  'nbt.c',
  'placing.c',
  'rehearsal.c',
  'scene_write.c',
  'schematic.c',
  'script.c',
)
