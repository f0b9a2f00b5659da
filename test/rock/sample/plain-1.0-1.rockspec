package = 'plain'
version = '1.0-1'
source = {url = 'file:///dev/null'}
build = {type = 'builtin', modules = {plain = 'dated.c'}}
