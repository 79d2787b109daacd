project('csv', 'c')

dep = declare_dependency(link_with: static_library('csv', 'libcsv.c'), include_directories: '.')
