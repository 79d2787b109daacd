library_sources += files(
  'field.c',
  'parse.c',
  'write.c',
)
