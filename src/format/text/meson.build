library_sources += files(
  'cell_number.c',
  'encoding.c',
  'slice.c',
  'stream.c',
  'typed.c',
)
library_sources += files(for_windows ? 'system/windows.c' : 'system/posix.c')
