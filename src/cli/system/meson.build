if for_windows
  command_sources += files(
    'windows/catalogue.c',
    'windows/console.c',
    'windows/files.c',
    'windows/process.c',
    'windows/wide.c',
  )
  foreach i : range(locales.length())
    command_sources += custom_target(
      input: ['../../../po/make_table.py', translations[i]],
      output: 'wordings_@0@.inc'.format(locales[i]),
      command: [import('python').find_installation(), '@INPUT@', '@OUTPUT@'],
    )
  endforeach
  intl = []
else
  command_sources += files('posix/catalogue.c', 'posix/files.c', 'posix/process.c')
  intl = dependency('intl', required: not for_web)
endif
