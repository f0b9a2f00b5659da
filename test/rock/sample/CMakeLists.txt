# A rock in the manner of 2016, which CMake 4 refuses unless it is run by the tree's luarocks.
CMAKE_MINIMUM_REQUIRED(VERSION 2.6)
PROJECT(sample C)
FIND_PACKAGE(Torch REQUIRED)

ADD_TORCH_WRAP(wrappers wrappers.lua)
ADD_TORCH_PACKAGE(sample "sample.c;dated.c" "init.lua" "A description")
ADD_DEPENDENCIES(sample wrappers)
TARGET_LINK_LIBRARIES(sample luaT TH)
INSTALL(FILES wrappers.lua DESTINATION "${Torch_INSTALL_LUA_PATH_SUBDIR}/sample/extras")
