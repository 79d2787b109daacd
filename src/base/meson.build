library_sources += files(
  'fraction.c',
  'message.c',
  'narrow.c',
  'number.c',
  'options.c',
  'remedy.c',
  'sort.c',
  'text.c',
  'version.c',
  'words.c',
)
