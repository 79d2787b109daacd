project('zlib', 'c')

# Only the files that the library reaches.
sources = ['adler32.c', 'crc32.c', 'compress.c', 'deflate.c', 'inffast.c', 'inflate.c', 'inftrees.c', 'trees.c', 'zutil.c']
dep = declare_dependency(
  link_with: static_library('z', sources),
  include_directories: '.',
)
