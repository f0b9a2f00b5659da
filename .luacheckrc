std = 'luajit'
max_line_length = 120
self = false
globals = {'torch', 'nn', 'paths', 'cutorch', 'cunn', 'cudnn'}
exclude_files = {'build', 'install'}
