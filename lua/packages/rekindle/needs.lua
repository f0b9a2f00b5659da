---Loads a package that another needs and that may well fail to load, as cutorch does without a device. The other
---is then left unmarked: `require` would answer a second try with "loop or previous error" instead of the reason.
---@param user string the package being loaded
---@param name string the one that it needs
return function(user, name)
   local loaded, problem = pcall(require, name)
   if loaded then return end
   package.loaded[user] = nil
   error(problem, 0)
end
