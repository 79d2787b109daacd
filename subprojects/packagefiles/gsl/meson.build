project('gsl', 'c')

# Programs include <gsl/NAME.h>, but each header lies in its own module's folder.
run_command(
  'sh',
  '-c',
  'mkdir -p "$0" && cp -p gsl_*.h */gsl_*.h "$0"',
  meson.current_build_dir() / 'gsl',
  check: true,
)

# Only the files that the library reaches.
modules = {
  'blas': 'blas',
  'block': 'init',
  'cblas': 'dasum daxpy dcopy ddot dgemm dgemv dger dnrm2 drot dscal dswap dsymv dsyr dsyrk dtrmm dtrmv dtrsm dtrsv idamax xerbla',
  'cdf': 'chisq fdist gamma gauss gaussinv tdist tdistinv',
  'err': 'error stream',
  'linalg': 'bidiag cholesky condest householder inline qr qrpt svd',
  'matrix': 'copy init matrix minmax oper prop rowcol submatrix swap view',
  'multifit_nlinear': 'fdf fdfvv fdjac lm qr scaling trust',
  'multimin': 'fdfminimizer vector_bfgs2',
  'multiroots': 'fdfsolver hybridj',
  'permutation': 'init inline permutation permute',
  'poly': 'solve_quadratic',
  'randist': 'gauss tdist',
  'rng': 'inline mt rng taus',
  'sort': 'subsetind',
  'specfunc': 'beta elementary erfc exp expint gamma gamma_inc log psi trig zeta',
  'sys': 'coerce fdiv infnan minmax pow_int',
  'vector': 'copy init minmax oper subvector swap vector view',
}
sources = []
foreach module, names : modules
  foreach name : names.split()
    sources += module / name + '.c'
  endforeach
endforeach

flags = ['-ffp-contract=off']
if host_machine.system() == 'windows'
  # Its linker wants every function that these files name, unless the unreached ones are dropped.
  flags += '-flto'
endif

dep = declare_dependency(
  link_with: static_library('gsl', sources, c_args: flags),
  include_directories: '.',
)
