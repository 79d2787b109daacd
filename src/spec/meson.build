library_sources += files(
  'quantity.c',
  'spec.c',
  'switches.c',
)
