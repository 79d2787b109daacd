foreach folder : ['text', 'json', 'nbt', 'schematic', 'places', 'spec', 'lists', 'import', 'answer', 'export', 'plot']
  subdir(folder)
endforeach
