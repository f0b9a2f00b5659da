-- Writes the C source that binds C functions to Lua.

return {CInterface = require 'cwrap.cinterface', types = require 'cwrap.types'}
