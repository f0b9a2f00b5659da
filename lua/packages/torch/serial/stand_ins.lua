-- Loads a file without its classes: an object of a class that is not loaded becomes a plain table of its fields.

local classes = require 'torch.serial.classes'
local gpu = require 'torch.serial.gpu'
local load = require 'torch.serial.load'

-- Stock classes that write something other than one table.
local LAYOUTS = {
   ['nn.DataParallelTable'] = gpu.readParallelTable,
   ['nn.GPU'] = function(object, file)
      file:readObject()
      file:readFields(object)
   end,
   ['torch.Timer'] = function() end,
}

local standIns = {}

---@param path string
---@return any root
---@return table<any, string> classOf the name under which each object was stored
function standIns.load(path)
   local classOf, lastGuess
   local function resolve(storedName)
      local factory = classes.loaded(gpu.hostName(storedName) or storedName)
      local read = LAYOUTS[storedName]
      if not (factory or read) then lastGuess = storedName end
      return function(file)
         local object = factory and factory(file) or {}
         classOf[object] = storedName
         return object
      end, read
   end
   local function newResolver()
      classOf = {}
      return resolve
   end

   local ok, result = pcall(load, path, nil, {referenced = true, trusted = false, newResolver = newResolver})
   if ok then return result, classOf end
   local advice = lastGuess and ('\nIf a class such as <%s> has a format of its own, require its package with -l.')
      :format(lastGuess:sub(1, 200):gsub('[^ -~]', '?'))
   error(tostring(result) .. (advice or ''), 0)
end

return standIns
