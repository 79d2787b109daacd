foreach folder : ['text', 'json', 'nbt', 'places', 'spec', 'lists', 'import', 'answer', 'export', 'plot']
  subdir(folder)
endforeach
