-- Adds Torch's argument types to cwrap. What a wrapper allocates it leaves on Lua's stack, so an error loses nothing.

local template = require 'cwrap.template'
local types = require 'cwrap.types'
local when = template.when

local function returnTensor(arg)
   if not arg.returned then
      assert(arg.default ~= true, 'a tensor that defaults to a new one must be returned')
      return nil
   end
   local retain = arg.default == true and '' or '$retain($v); '
   return 'if ($v_idx) { lua_pushvalue(L, $v_idx); } else { ' .. retain .. 'luaT_pushudata(L, $v, $class); }'
end

local function tensorMethods()
   return {
      helpname = function(arg) return arg.dim and '$help~$dimD' or '$help' end,
      declare = function(arg) return '$ctype *$v = NULL;' .. (arg.returned and '\nint $v_idx = 0;' or '') end,
      check = function(arg)
         return '($v = ($ctype *)luaT_toudata(L, $at, $class))' .. (arg.dim and ' && $v->nDimension == $dim' or '')
      end,
      read = when('returned', '$v_idx = $at;'),
      init = function(arg)
         if arg.default == true then return '$v = $new();' end
         assert(type(arg.default) == 'number', "a tensor's default is true, or the position of another argument")
         return '$v = ' .. arg.args[arg.default]:carg() .. ';'
      end,
      precall = returnTensor,
      postcall = when('creturned', '$retain($v);\nluaT_pushudata(L, $v, $class);'),
   }
end

local function namesOf(tensor)
   local ctype = 'TH' .. tensor
   return {help = tensor, ctype = ctype, class = '"torch.' .. tensor .. '"', new = ctype .. '_new',
           retain = ctype .. '_retain'}
end

local ARRAY_HELPERS = [[
#ifndef CWRAP_ARRAYS
#define CWRAP_ARRAYS
static void *cwrap_array(lua_State *L, int at, const char *class_name, long *size) {
  long i, count = (long)lua_objlen(L, at);
  void **tensors = (void **)lua_newuserdata(L, count * sizeof(void *));
  for (i = 0; i < count; i++) {
    lua_rawgeti(L, at, i + 1);
    tensors[i] = luaT_toudata(L, -1, class_name);
    if (!tensors[i]) luaL_error(L, "expected %s in tensor array", class_name + sizeof("torch"));
    lua_pop(L, 1);
  }
  *size = count;
  return tensors;
}
#endif]]

for _, element in ipairs{'Byte', 'Char', 'Short', 'Int', 'Long', 'Half', 'Float', 'Double'} do
   local tensor = element .. 'Tensor'
   types[tensor] = template.type(tensorMethods(), namesOf(tensor))
   types[tensor .. 'Array'] = template.type({
      helpers = ARRAY_HELPERS,
      helpname = '{$help+}',
      declare = '$ctype **$v_data = NULL;\nlong $v_size = 0;',
      check = 'lua_istable(L, $at) && lua_objlen(L, $at) > 0',
      read = '$v_data = ($ctype **)cwrap_array(L, $at, $class, &$v_size);',
      carg = '$v_data, $v_size',
      creturn = function() error('a C function cannot return an array of tensors') end,
   }, namesOf(tensor))
end

-- The tensor of a generic file, which defines torch_Tensor as its class's name.
types.Tensor = template.type(tensorMethods(), {help = 'Tensor', ctype = 'THTensor', class = 'torch_Tensor',
                                               new = 'THTensor_(new)', retain = 'THTensor_(retain)'})

-- Lua counts these from one and C from zero. An input is shifted in a copy, so the caller's indices stay as they are.
local indices = tensorMethods()
function indices.prepare(arg)
   if arg.noreadadd or arg.creturned then return nil end
   local copy = arg.returned and '' or '$v = THLongTensor_newClone($v);\nluaT_pushudata(L, $v, $class);\n'
   return copy .. 'THLongTensor_add($v, $v, -1);'
end
local returnResult = indices.postcall
function indices.postcall(arg)
   return (arg.returned or arg.creturned) and 'THLongTensor_add($v, $v, 1);\n' .. (returnResult(arg) or '')
end
types.IndexTensor = template.type(indices, namesOf('LongTensor'))

types.Generator = template.type{
   helpname = 'Generator',
   declare = 'THGenerator *$v = NULL;',
   check = '($v = (THGenerator *)luaT_toudata(L, $at, "torch.Generator"))',
   init = [[
lua_getglobal(L, "torch");
$v = (THGenerator *)luaT_getfieldcheckudata(L, -1, "_gen", "torch.Generator");
lua_settop(L, -3);]],
}

-- Sizes: a LongStorage, or all the remaining arguments.
types.LongArg = template.type{
   vararg = true,
   helpers = [[
#ifndef CWRAP_SIZES
#define CWRAP_SIZES
static int cwrap_are_sizes(lua_State *L, int first, int last) {
  if (first == last && luaT_isudata(L, first, "torch.LongStorage")) return 1;
  while (first <= last && lua_isnumber(L, first)) first++;
  return first > last;
}
static THLongStorage *cwrap_push_sizes(lua_State *L, int first, int last) {
  THLongStorage *given = (THLongStorage *)luaT_toudata(L, first, "torch.LongStorage");
  THLongStorage *sizes = THLongStorage_newWithSize(given ? given->size : last - first + 1);
  ptrdiff_t i;
  luaT_pushudata(L, sizes, "torch.LongStorage");
  for (i = 0; i < sizes->size; i++) sizes->data[i] = given ? given->data[i] : (long)lua_tonumber(L, first + i);
  return sizes;
}
#endif]],
   helpname = '(LongStorage | dim1 [dim2...])',
   declare = 'THLongStorage *$v = NULL;',
   check = 'cwrap_are_sizes(L, $at, narg)',
   read = '$v = cwrap_push_sizes(L, $at, narg);',
   init = function() error('sizes cannot have a default') end,
   precall = when('returned', 'THLongStorage_retain($v);\nluaT_pushudata(L, $v, "torch.LongStorage");'),
   postcall = when('creturned', 'THLongStorage_retain($v);\nluaT_pushudata(L, $v, "torch.LongStorage");'),
}

-- A string that starts with one of the letters in `values`.
types.charoption = template.type{
   helpname = function(arg) return '(' .. table.concat(arg.values, '|') .. ')' end,
   declare = 'const char *$v = NULL;',
   check = function(arg)
      return '($v = lua_tostring(L, $at)) && *$v && strchr("' .. table.concat(arg.values) .. '", *$v)'
   end,
   init = '$v = "$default";',
}

return types
