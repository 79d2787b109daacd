if for_windows
  command_sources += files(
    'windows/catalogue.c',
    'windows/console.c',
    'windows/files.c',
    'windows/process.c',
    'windows/wide.c',
  )
  command_sources += custom_target(
    input: ['../../../po/make_table.py', translations[0]],
    output: 'japanese_table.inc',
    command: [import('python').find_installation(), '@INPUT@', '@OUTPUT@'],
  )
  intl = []
else
  command_sources += files('posix/catalogue.c', 'posix/files.c', 'posix/process.c')
  intl = dependency('intl', required: not for_web)
endif
