foreach folder : ['text', 'json', 'nbt', 'spec', 'places', 'lists', 'import', 'answer', 'export', 'plot']
  subdir(folder)
endforeach
