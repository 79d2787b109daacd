ready_configs = files(
  'aim.json',
  'design.json',
  'fastest.json',
  'flattest.json',
  'grid.json',
  'mount.json',
  'offset.json',
  'one-for-all.json',
  'pearl-cannon.json',
  'sand-cannon.json',
  'scattered.json',
  'stages.json',
  'steadiest.json',
  'tnt-cannon.json',
  'trough.json',
  'tune.json',
)

ready_configs_dep = declare_dependency(
  include_directories: '.',
  sources: custom_target(
    input: ['../src/cli/files/make_configs.py', ready_configs],
    output: 'ready_configs.inc',
    command: [import('python').find_installation(), '@INPUT@', '@OUTPUT@'],
  ),
)
