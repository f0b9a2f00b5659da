package = 'trepl'
version = 'scm-2'
source = {url = 'git+file:///usr/local/src/rekindle'}
description = {summary = "Rekindle's th and its prompt; the torch rock holds the files", license = 'BSD-3-Clause'}
dependencies = {'torch >= scm-2'}
build = {type = 'none'}
