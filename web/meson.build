imports = meson.current_source_dir() / 'bridge/imports.js'
engine = executable(
  'engine',
  'bridge/calibrate.c',
  'bridge/export.c',
  'bridge/list.c',
  'bridge/present.c',
  'bridge/problem.c',
  'bridge/send.c',
  dependencies: tntsolve_dep,
  link_depends: imports,
  link_args: [
    '--no-entry',
    '--js-library=' + imports,
    '-sMODULARIZE',
    '-sEXPORT_NAME=createEngine',
    '-sENVIRONMENT=worker',
    '-sFILESYSTEM=0',
    '-sEXPORTED_FUNCTIONS=_malloc,_free',
  ],
)
