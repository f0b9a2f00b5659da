-- The th command: its flags, and what it runs in which order.

local traceback = require 'trepl.traceback'

local USAGE = [=[
Usage: th [options] [script.lua [arguments]]

  -l NAME            require a module
  -e CODE            run a statement
  -i, --interactive  go on to the prompt afterwards
  -g, --globals      warn when a global is created, or read before it is
  -gg, --gglobals    make that an error
  --info             print the version, instruction set, BLAS, threads and CUDA devices
  --inspect FILE     outline what a checkpoint holds; its classes are not needed
  -h, --help         print this text
  -                  read the script from standard input
  --                 end the options
]=]

local SWITCHES = {
   ['-i'] = 'interactive', ['--interactive'] = 'interactive',
   ['-g'] = 'warnGlobals', ['--globals'] = 'warnGlobals',
   ['-gg'] = 'forbidGlobals', ['--gglobals'] = 'forbidGlobals',
   ['-h'] = 'help', ['--help'] = 'help',
   ['--info'] = 'info',
}

local function quit(status, message)
   io.stdout:flush()
   io.stderr:write('th: ', message, '\n')
   os.exit(status)
end

---@return table options the switches, `steps` for each -l and -e, and the position of the `script`
local function parse(words)
   local options, i = {steps = {}}, 1
   while words[i] and words[i]:find('^%-.') and words[i] ~= '--' do
      local flag, value = words[i]:match('^%-([le])(.*)')
      if flag then
         if value == '' then
            i = i + 1
            value = words[i] or quit(2, ('-%s needs an argument\n%s'):format(flag, USAGE))
         end
         table.insert(options.steps, {flag = flag, value = value})
         options.hasStatement = options.hasStatement or flag == 'e'
      elseif words[i] == '--inspect' then
         i = i + 1
         options.inspect = words[i] or quit(2, '--inspect needs an argument\n' .. USAGE)
      else
         options[SWITCHES[words[i]] or quit(2, ('unknown option %s\n%s'):format(words[i], USAGE))] = true
      end
      i = i + 1
   end
   if words[i] == '--' then i = i + 1 end
   options.script = words[i] and i
   return options
end

local function call(action, ...)
   local ok, problem = xpcall(action, traceback, ...)
   if not ok then quit(1, problem) end
end

local function compiled(chunk, problem)
   return chunk or quit(1, problem)
end

---Programs use `arg` as in plain Lua: the script at 0, and the interpreter and its options below.
local function shifted(words, script)
   local result = {}
   for i, word in pairs(words) do result[i - script] = word end
   return result
end

---@param words string[] the command line
return function(words)
   local options = parse(words)
   if options.help then return io.write(USAGE) end
   rawset(_G, 'arg', options.script and shifted(words, options.script) or {[0] = words[0]})

   local prompt = require 'trepl'
   for _, step in ipairs(options.steps) do
      if step.flag == 'l' then call(require, step.value) end
   end
   if options.info then return call(require 'trepl.info') end
   if options.inspect then
      local ok, problem = pcall(require 'trepl.inspect', options.inspect)
      return ok or quit(1, problem)
   end
   local startup = os.getenv('TREPLSTARTUP')
   if startup and not (options.interactive or options.hasStatement) then call(compiled(loadfile(startup))) end
   if options.warnGlobals or options.forbidGlobals then require('trepl.monitor')(options.forbidGlobals) end
   for _, step in ipairs(options.steps) do
      if step.flag == 'e' then call(compiled(loadstring(step.value, '=(command line)'))) end
   end

   if options.script then
      call(compiled(loadfile(arg[0] ~= '-' and arg[0] or nil)), unpack(arg))
   elseif not (options.hasStatement or options.interactive) then
      if require('trepl.colors').isTerminal(0) then return prompt() end
      call(compiled(loadfile()))
   end
   if options.interactive then prompt() end
end
