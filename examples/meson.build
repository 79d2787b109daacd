executable('aim', 'aim.c', dependencies: tntsolve_dep, build_by_default: false)
