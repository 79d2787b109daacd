project(
  'tntsolve',
  'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>=0.61.0',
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

if host_machine.system() == 'darwin'
  # Otherwise _XOPEN_SOURCE hides _SC_NPROCESSORS_ONLN.
  add_project_arguments('-D_DARWIN_C_SOURCE', language: 'c')
endif

# A file in cross/ sets this, and scripts/sources fills subprojects/.
if meson.get_external_property('libraries_from_source', false)
  foreign = ['warning_level=0', 'werror=false', 'c_std=gnu11']
  gsl = subproject('gsl', default_options: foreign).get_variable('dep').as_system()
  cjson = subproject('cjson', default_options: foreign).get_variable('dep').as_system()
  csv = subproject('libcsv', default_options: foreign).get_variable('dep').as_system()
  zlib = subproject('zlib', default_options: foreign).get_variable('dep').as_system()
else
  gsl = dependency('gsl', version: '>=2.7') # For gsl_matrix_norm1.
  cjson = dependency('libcjson', include_type: 'system')
  csv = cc.find_library('csv', has_headers: 'csv.h')
  zlib = dependency('zlib')
endif
for_web = host_machine.system() == 'emscripten'
for_windows = host_machine.system() == 'windows'
threads = for_web ? declare_dependency() : dependency('threads')
iconv = for_web or for_windows ? declare_dependency() : dependency('iconv')
maths = cc.find_library('m', required: false)
public_headers = include_directories('include')

subdir('configs')
subdir('po')
subdir('src')

if for_web
  subdir('web')
  subdir('tests')
  subdir('bench')
  subdir_done()
endif

if for_windows
  subdir_done()
endif

install_subdir('include/tntsolve', install_dir: get_option('includedir'))
data_folder = get_option('datadir') / 'tntsolve'
install_data(ready_configs, install_dir: data_folder / 'configs')
install_data('docs/spec.schema.json', install_dir: data_folder)
install_subdir('examples', install_dir: data_folder, exclude_files: ['meson.build', 'README.md'])
import('pkgconfig').generate(
  libtntsolve,
  description: 'Designs TNT cannons for Minecraft Java Edition',
  # Public, because a program must turn off GSL's error handler itself.
  requires: gsl,
)

# These come from running the command.
help_files = []
if not meson.is_cross_build()
  subdir('src/cli/help')
endif

if not meson.is_subproject()
  subdir('tests')
  subdir('bench')
  subdir('examples')
endif
