package = 'cunn'
version = 'scm-2'
source = {url = 'git+file:///usr/local/src/rekindle'}
description = {summary = "Rekindle's CUDA layers; the torch rock holds the files", license = 'BSD-3-Clause'}
dependencies = {'cutorch >= scm-2', 'nn >= scm-2'}
build = {type = 'none'}
