library_sources = []
subdir('base')
subdir('model')
subdir('spec')
subdir('world')
subdir('machine')
subdir('shot')
subdir('replay')
subdir('rank')
subdir('tune')
subdir('solve')
subdir('mount')
subdir('calibrate')
subdir('answer')
subdir('optimize')
search_sources = library_sources
library_sources = []
subdir('format')
subdir('cli')

catalogue = custom_target(
  input: ['world/make_catalogue.py', '../data/blocks.json', '../data/block-names.json'],
  output: 'catalogue_table.inc',
  command: [import('python').find_installation(), '@INPUT@', '@OUTPUT@'],
)

pieces = custom_target(
  input: ['mount/pieces/make_pieces.py', '../data/blocks.json', '../data/mount-blocks.json'],
  output: 'pieces_table.inc',
  depend_files: 'world/make_catalogue.py',
  command: [import('python').find_installation(), '-B', '@INPUT@', '@OUTPUT@'],
)

kinds = custom_target(
  input: ['machine/level/make_kinds.py', '../data/block-kinds.json', 'machine/level/states.h'],
  output: 'kinds_table.inc',
  command: [import('python').find_installation(), '@INPUT@', '@OUTPUT@'],
)

private_headers = include_directories('.')
library_dependencies = [gsl, cjson, csv, zlib, iconv, threads, maths]
format_sources = library_sources
search_sources += [catalogue, kinds, pieces]
library_settings = {
  'c_args': '-DTNT_VERSION="@0@"'.format(meson.project_version()),
  'include_directories': [public_headers, private_headers],
  'dependencies': library_dependencies,
  'gnu_symbol_visibility': 'hidden',
}

if for_web
  # The rest is optimised for size, which would make a search four times slower.
  search = static_library(
    'search',
    search_sources,
    override_options: 'optimization=2',
    kwargs: library_settings,
  )
  static_tntsolve = static_library(
    'tntsolve',
    format_sources,
    link_whole: search,
    kwargs: library_settings,
  )
else
  libraries = both_libraries(
    'tntsolve',
    search_sources,
    format_sources,
    kwargs: library_settings,
    version: meson.project_version(),
    install: true,
  )
  libtntsolve = libraries.get_shared_lib()
  static_tntsolve = libraries.get_static_lib()
endif

tntsolve_dep = declare_dependency(
  link_with: static_tntsolve,
  include_directories: public_headers,
  dependencies: library_dependencies,
)
meson.override_dependency('tntsolve', tntsolve_dep)

# Linked statically, so that it runs from any prefix. It sees only the public header.
tntsolve = executable(
  'tntsolve',
  command_sources,
  implicit_include_directories: false,
  c_args: '-DLOCALES_FROM_PROGRAM="@0@"'.format(locales_from_program),
  dependencies: [tntsolve_dep, ready_configs_dep, command_dep],
  link_depends: translations,
  install: true,
)
