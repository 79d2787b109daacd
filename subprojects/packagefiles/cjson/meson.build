project('cjson', 'c')

dep = declare_dependency(link_with: static_library('cjson', 'cJSON.c'), include_directories: '.')
