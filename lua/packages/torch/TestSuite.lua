-- A table of tests that refuses to have one defined twice.

local Suite = {}

function Suite:__index(name)
   return self.__tests[name]
end

function Suite:__newindex(name, test)
   if self.__tests[name] then error(('Test %s is already defined.'):format(name), 2) end
   if type(test) == 'table' then error('Nested tables of tests are not supported', 2) end
   if type(test) ~= 'function' then error('Only functions are supported as members of a TestSuite', 2) end
   self.__tests[name] = test
end

---@return table<string, function> suite for `Tester:add`
function torch.TestSuite()
   return setmetatable({__isTestSuite = true, __tests = {}}, Suite)
end
