# What other programs need of an installation: a CMake package, pkg-config files and the manual. Then CPack's settings.
include(CMakePackageConfigHelpers)

# Each library, with its folder and the one that it builds on.
set(libraries "TH:lib:" "THNN:${REKINDLE_LUA_C_DIR}:TH")
if(REKINDLE_CUDA)
  list(APPEND libraries "THC:lib:TH" "THCUNN:${REKINDLE_LUA_C_DIR}:THC")
endif()

set(imports "")
foreach(library IN LISTS libraries)
  string(REGEX MATCH "(.*):(.*):(.*)" matched ${library})
  set(name ${CMAKE_MATCH_1})
  set(folder ${CMAKE_MATCH_2})
  set(base ${CMAKE_MATCH_3})
  string(APPEND imports "_rekindle_import(${name} ${folder} ${base})\n")

  set(cuda_flags "")
  if(name STREQUAL THC)
    list(JOIN CUDAToolkit_INCLUDE_DIRS " -I" cuda_flags)
    set(cuda_flags " -I${cuda_flags}")
  endif()
  configure_file(library.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endforeach()

configure_file(RekindleConfig.cmake.in RekindleConfig.cmake @ONLY)
write_basic_package_version_file(RekindleConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/RekindleConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/RekindleConfigVersion.cmake
  DESTINATION lib/cmake/Rekindle)

install(DIRECTORY ../docs ../examples DESTINATION share/doc/rekindle PATTERN __pycache__ EXCLUDE PATTERN *.t7 EXCLUDE)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME rekindle)
set(CPACK_PACKAGE_VENDOR Rekindle)
set(CPACK_PACKAGE_CONTACT "The Rekindle project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Torch7's tensor and neural network libraries, reimplemented")
set(CPACK_PACKAGE_DESCRIPTION "The TH and THNN C libraries, the Lua packages torch and nn, and th, in /opt/rekindle.")
set(CPACK_PACKAGE_FILE_NAME rekindle-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/LinkTh.cmake)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/Prefix.cmake)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Those that dpkg-shlibdeps cannot see, or misses when the compiler is not Debian's.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "luajit, lua-penlight, libopenblas0-openmp, libgomp1, libgcc-s1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "luarocks, fortunes")
include(CPack)
