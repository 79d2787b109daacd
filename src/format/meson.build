library_sources += files(
  'answer_write.c',
  'block_name.c',
  'blocks_json.c',
  'calibration_write.c',
  'encoding.c',
  'import.c',
  'json_field.c',
  'json_syntax.c',
  'json_write.c',
  'nbt_read.c',
  'scene_read.c',
  'settings.c',
  'spec_read.c',
  'spec_write.c',
  'typed.c',
  'value_read.c',
)
library_sources += files(for_windows ? 'system/windows.c' : 'system/posix.c')
subdir('places')
