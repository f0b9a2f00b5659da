# FIND_PACKAGE(Torch), as rocks written for Torch7 expect it. They ask for the policies of CMake 2.6.
include("${CMAKE_CURRENT_LIST_DIR}/TorchPathsInit.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TorchCompilers.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TorchExports.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TorchPackage.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TorchWrap.cmake")

list(INSERT CMAKE_MODULE_PATH 0 "${Torch_INSTALL_CMAKE}")
include_directories("${Torch_INSTALL_INCLUDE}" "${Torch_INSTALL_INCLUDE}/TH" "${Torch_LUA_INCLUDE_DIR}")
link_directories("${Torch_INSTALL_LIB}")

if(NOT Torch_FIND_QUIETLY)
  message(STATUS "Found Torch7 (Rekindle) in ${Torch_INSTALL_PREFIX}")
endif()
