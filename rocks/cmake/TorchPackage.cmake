# Defines a library of the given kind (MODULE, SHARED or STATIC). CUDA sources need FIND_PACKAGE(CUDA) first.
function(add_torch_library name kind sources)
  if("${sources};" MATCHES "\\.cu;")
    cuda_add_library(${name} ${kind} ${sources})
  else()
    add_library(${name} ${kind} ${sources})
  endif()
endfunction()

# Defines and installs the Lua package `name`: lib<name>.so from `sources`, and `scripts` in the folder <name>.
# Either list may be empty. Further arguments are ignored.
function(add_torch_package name sources scripts)
  include_directories("${CMAKE_CURRENT_SOURCE_DIR}")
  if(scripts)
    install(FILES ${scripts} DESTINATION "${Torch_INSTALL_LUA_PATH_SUBDIR}/${name}")
  endif()
  if(NOT sources)
    return()
  endif()

  add_torch_library(${name} MODULE "${sources}")
  install(TARGETS ${name} LIBRARY DESTINATION "${Torch_INSTALL_LUA_CPATH_SUBDIR}")
  if(BUILD_STATIC OR "$ENV{STATIC_TH}" MATCHES "^YES$")
    add_torch_library(${name}_static STATIC "${sources}")
    set_target_properties(${name}_static PROPERTIES OUTPUT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  endif()
endfunction()
