-- Where Rekindle is installed, worked out from where this file is.

local prefix = require('paths').concat(debug.getinfo(1, 'S').source:sub(2), '../../../../..')

return {
   install_prefix = prefix,
   install_bin = prefix .. '/bin',
   install_lib = prefix .. '/lib',
   install_include = prefix .. '/include',
   install_share = prefix .. '/share',
   install_man = prefix .. '/share/man',
   install_cmake = prefix .. '/share/cmake/torch',
}
