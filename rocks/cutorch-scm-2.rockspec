package = 'cutorch'
version = 'scm-2'
source = {url = 'git+file:///usr/local/src/rekindle'}
description = {summary = "Rekindle's CUDA tensors; the torch rock holds the files", license = 'BSD-3-Clause'}
dependencies = {'torch >= scm-2'}
build = {
   type = 'command',
   build_command = [[grep -q libTHCUNN "$(ROCKS_TREE)/torch/scm-2/rock_manifest" ||
      { echo 'The torch rock was built where CMake found no CUDA toolkit.' >&2; false; }]],
}
