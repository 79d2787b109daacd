foreach kind, place : {
  'man': ['tntsolve.1', get_option('mandir') / 'man1'],
  'bash': ['tntsolve', get_option('datadir') / 'bash-completion/completions'],
  'zsh': ['_tntsolve', get_option('datadir') / 'zsh/site-functions'],
  'fish': ['tntsolve.fish', get_option('datadir') / 'fish/vendor_completions.d'],
}
  help_files += custom_target(
    kind,
    input: 'make_@0@.py'.format(kind),
    output: place[0],
    depend_files: 'read_help.py',
    command: [import('python').find_installation(), '-B', '@INPUT@', tntsolve],
    env: {'DATA_FOLDER': get_option('prefix') / data_folder},
    capture: true,
    install: true,
    install_dir: place[1],
  )
endforeach
