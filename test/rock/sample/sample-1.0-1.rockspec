package = 'sample'
version = '1.0-1'
source = {url = 'file:///dev/null'}
dependencies = {'torch >= 7.0', 'nn >= 1.0', 'paths >= 1.0', 'cwrap', 'penlight >= 1.1.0'}
build = {
   type = 'command',
   build_command = 'cmake -B build -DCMAKE_INSTALL_PREFIX="$(PREFIX)" && $(MAKE) -C build',
   install_command = '$(MAKE) -C build install',
}
