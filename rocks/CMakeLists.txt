# What other rocks need of an installation: FIND_PACKAGE(Torch), and a luajit and a luarocks that work on the tree.
# When LuaRocks is installing Rekindle, the tree has those two already, and the rockspec names its Lua.
set(REKINDLE_TREE_LUA "" CACHE STRING "The interpreter of the LuaRocks tree that is being installed into")
set(REKINDLE_TREE_LUA_INCDIR "" CACHE STRING "The folder of that interpreter's headers")

# Rocks were written for compilers that knew no C23, merged tentative definitions, and only warned of bad pointers.
set(rock_c_standard -std=gnu17)
set(rock_leniency -fpermissive -fcommon)

if(REKINDLE_TREE_LUA)
  set(lua_program ${REKINDLE_TREE_LUA})
  set(lua_headers ${REKINDLE_TREE_LUA_INCDIR})
else()
  set(lua_program bin/luajit)
  set(lua_headers include)
  include(tree/Tree.cmake)
endif()

file(GLOB package_files CONFIGURE_DEPENDS cmake/*.cmake)
foreach(file TorchCompilers.cmake TorchPathsInit.cmake)
  configure_file(cmake/${file}.in ${file} @ONLY)
  list(APPEND package_files ${CMAKE_CURRENT_BINARY_DIR}/${file})
endforeach()
install(FILES ${package_files} DESTINATION share/cmake/torch)
