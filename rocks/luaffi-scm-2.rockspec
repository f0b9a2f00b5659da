package = 'luaffi'
version = 'scm-2'
source = {url = 'git+file:///usr/local/src/rekindle'}
description = {summary = "The FFI that is part of LuaJIT, under the name that Torch7's rocks ask for", license = 'BSD-3-Clause'}
dependencies = {'torch >= scm-2'}
build = {type = 'none'}
