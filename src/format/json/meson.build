library_sources += files(
  'field.c',
  'syntax.c',
  'write.c',
)
