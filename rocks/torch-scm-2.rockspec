-- All of Rekindle, since its libraries must come from one build. The other rockspecs here only claim their names.
-- Revision 2 outranks Torch7's own rocks, which LuaRocks therefore keeps until this one has been built.
rockspec_format = '1.1'
package = 'torch'
version = 'scm-2'
source = {url = 'git+file:///usr/local/src/rekindle'} -- `luarocks make` ignores it; rocks/index replaces it
description = {summary = 'Rekindle: Torch7, reimplemented', license = 'BSD-3-Clause'}
dependencies = {'lua == 5.1'}
build = {
   type = 'command',
   build_command = 'rocks/tree/build-rock "$(LUA)" "$(LUA_INCDIR)"',
   install_command = 'rocks/tree/install-rock "$(PREFIX)" "$(SCRIPTS_DIR)/.."',
}
deploy = {wrap_bin_scripts = false}
