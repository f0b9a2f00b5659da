std = 'luajit'
max_line_length = 120
self = false
globals = {'torch', 'nn', 'paths'}
exclude_files = {'build', 'install'}
