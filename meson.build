project(
  'tntsolve',
  'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>=1.0.1',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_XOPEN_SOURCE=700',
  # A fused multiply-add would change the last bit, and with it a replay.
  '-ffp-contract=off',
  cc.get_supported_arguments(
    # These let loops vectorise, and change no result.
    '-fno-math-errno',
    '-fno-trapping-math',
    '-Wconversion',
    '-Wshadow',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

gsl = dependency('gsl')
cjson = dependency('libcjson', include_type: 'system')
csv = cc.find_library('csv', has_headers: 'csv.h')
zlib = dependency('zlib')
threads = dependency('threads')
maths = cc.find_library('m', required: false)
public_headers = include_directories('include')

subdir('src')

install_subdir('include/tntsolve', install_dir: get_option('includedir'))
install_subdir('configs', install_dir: get_option('datadir') / 'tntsolve')
install_data('docs/spec.schema.json', install_dir: get_option('datadir') / 'tntsolve')
import('pkgconfig').generate(
  libtntsolve,
  description: 'Designs TNT cannons for Minecraft Java Edition',
  # Public, because a program must turn off GSL's error handler itself.
  requires: gsl,
)

if not meson.is_subproject()
  subdir('tests')
  subdir('bench')
  subdir('examples')
endif
