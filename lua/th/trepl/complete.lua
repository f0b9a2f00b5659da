-- Completion at the prompt: of globals, fields and methods, and of file names in a string or a shell command.

local names = require 'trepl.names'

local LIST_WIDTH = 80

---What has been typed of a string that is still open.
local function openString(text)
   local position = 1
   while true do
      local start, _, quote = text:find('([\'"])', position)
      if not start then return nil end
      local stop = text:find(quote, start + 1, true)
      if not stop then return text:sub(start + 1) end
      position = stop + 1
   end
end

local function fileCandidates(typed)
   local folder, stem = typed:match('^(.-)([^/]*)$')
   local candidates = {}
   for name in paths.files(folder == '' and '.' or folder) do
      if name:sub(1, 1) ~= '.' or stem:sub(1, 1) == '.' then
         candidates[paths.dirp(folder .. name) and name .. '/' or name] = true
      end
   end
   return stem, candidates
end

local function nameCandidates(text)
   local owner, stem = text:match('[%w_.:]*$'):gsub('.*%.%.', ''):match('^(.-)([%w_]*)$')
   local candidates = names.members(names.resolve(owner))
   for name in pairs(candidates) do
      if name:sub(1, 1) == '_' and stem == '' then candidates[name] = nil end
   end
   return stem, candidates
end

local function inColumns(words)
   local width = 0
   for _, word in ipairs(words) do width = math.max(width, #word + 2) end
   local columns, cells = math.max(1, math.floor(LIST_WIDTH / width)), {}
   for i, word in ipairs(words) do
      cells[i] = word .. (i == #words and '' or i % columns == 0 and '\n' or (' '):rep(width - #word))
   end
   return table.concat(cells)
end

---@param text string the line up to the cursor
---@return string? insertion what all the candidates go on with
---@return string? listing the candidates, when they have nothing more in common
return function(text)
   if not text:find('%S') then return '   ' end
   text = text:gsub('\\.', '')
   local path = openString(text) or text:find('^%s*%$') and text:match('[^%s$]*$')
   local stem, candidates = (path and fileCandidates or nameCandidates)(path or text)

   local matches = {}
   for name in pairs(candidates) do
      if name:sub(1, #stem) == stem then matches[#matches + 1] = name end
   end
   if #matches == 0 then return nil end
   table.sort(matches)
   local first, last, common = matches[1], matches[#matches], #stem
   while common < #first and first:byte(common + 1) == last:byte(common + 1) do common = common + 1 end
   if common > #stem then return first:sub(#stem + 1, common) end
   return nil, #matches > 1 and inColumns(matches) or nil
end
