library_sources += files(
  'quantity.c',
  'repeaters.c',
  'spec.c',
  'switches.c',
  'turn.c',
  'turn_state.c',
)
