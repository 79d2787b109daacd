# Somebody else's project. scripts/checks/subproject puts tntsolve and examples/aim.c beside it.
project('consumer', 'c', 'cpp', default_options: ['warning_level=3', 'werror=true', 'cpp_std=c++11'])

tntsolve = dependency('tntsolve', fallback: 'tntsolve')
executable('aim-c', 'aim.c', dependencies: tntsolve)
executable('aim-cpp', 'aim.cpp', dependencies: tntsolve)
