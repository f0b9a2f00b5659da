package = 'cudnn'
version = 'scm-2'
source = {url = 'git+file:///usr/local/src/rekindle'}
description = {summary = "Rekindle's cudnn classes; the torch rock holds the files", license = 'BSD-3-Clause'}
dependencies = {'cunn >= scm-2'}
build = {type = 'none'}
