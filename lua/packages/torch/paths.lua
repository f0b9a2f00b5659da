-- Where Rekindle is installed: the `install_*` fields of the paths package.

local locations = {}
for name, folder in pairs(require 'paths') do
   if name:find('^install_') then locations[name] = folder end
end
return locations
