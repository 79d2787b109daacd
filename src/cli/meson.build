# Each is NAME_COMMAND in commands/NAME.c. --help lists them in this order.
commands = [
  'solve',
  'build',
  'simulate',
  'replay',
  'batch',
  'optimize',
  'tune',
  'table',
  'reach',
  'calibrate',
  'import',
  'export',
  'config',
]

command_sources = files(
  'batch/group.c',
  'batch/list.c',
  'batch/pack.c',
  'batch/summary.c',
  'batch/threads.c',
  'commands/answer.c',
  'files/configs.c',
  'files/input.c',
  'files/lone_list.c',
  'files/output.c',
  'files/paths.c',
  'files/plots.c',
  'files/terrain.c',
  'flags/parse.c',
  'flags/values.c',
  'main.c',
  'show/calibration.c',
  'show/changes.c',
  'show/coverage.c',
  'show/flight.c',
  'show/knobs.c',
  'show/layers.c',
  'show/machine.c',
  'show/materials.c',
  'show/mount.c',
  'show/result.c',
  'show/shot.c',
  'show/table.c',
  'show/wired.c',
  'terminal/columns.c',
  'terminal/errors.c',
  'terminal/interrupt.c',
  'terminal/language.c',
  'terminal/progress.c',
  'terminal/remedies.c',
  'terminal/text.c',
)
each_command = ''
foreach name : commands
  command_sources += files('commands' / name + '.c')
  each_command += ' DO(@0@)'.format(name.to_upper())
endforeach
configure_file(output: 'command_names.h', configuration: {'FOR_EACH_COMMAND(DO)': each_command})

subdir('system')
command_dep = declare_dependency(include_directories: ['.', 'system'], dependencies: intl)
