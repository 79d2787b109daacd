library_sources += files(
  'encoding.c',
  'stream.c',
  'typed.c',
)
library_sources += files(for_windows ? 'system/windows.c' : 'system/posix.c')
