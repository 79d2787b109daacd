bridge_sources = files('bridge/bridge.c')

executable(
  'engine',
  bridge_sources,
  dependencies: tntsolve_dep,
  link_args: [
    '--no-entry',
    '-sMODULARIZE',
    '-sEXPORT_NAME=createEngine',
    '-sENVIRONMENT=web,worker,node',
    '-sNODEJS_CATCH_EXIT=0',
    '-sNODEJS_CATCH_REJECTION=0',
    '-sFILESYSTEM=0',
    '-sEXPORTED_FUNCTIONS=_malloc,_free',
    '-sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToUTF8,lengthBytesUTF8',
  ],
)
