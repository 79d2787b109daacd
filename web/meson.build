imports = meson.current_source_dir() / 'bridge/imports.js'
executable(
  'bridge',
  'bridge/calibrate.c',
  'bridge/decode.c',
  'bridge/export.c',
  'bridge/iconv.c',
  'bridge/list.c',
  'bridge/optimize.c',
  'bridge/present.c',
  'bridge/problem.c',
  'bridge/send.c',
  dependencies: tntsolve_dep,
  link_depends: imports,
  link_args: [
    '--no-entry',
    '--js-library=' + imports,
    '-sMODULARIZE',
    '-sEXPORT_NAME=createBridge',
    '-sENVIRONMENT=worker',
    '-sFILESYSTEM=0',
    '-sEXPORTED_FUNCTIONS=_malloc,_free',
  ],
)
