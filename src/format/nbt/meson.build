library_sources += files(
  'read.c',
  'tree.c',
  'write.c',
)
