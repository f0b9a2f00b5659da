# Cross-compiles with the Debian packages that scripts/cross-check has unpacked into CROSS_ROOT.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CROSS_ROOT CROSS_TRIPLET CROSS_PROCESSOR)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${CROSS_PROCESSOR})
set(CMAKE_SYSROOT ${CROSS_ROOT})
set(CMAKE_C_COMPILER ${CROSS_ROOT}/usr/bin/${CROSS_TRIPLET}-gcc-16)
set(CMAKE_CXX_COMPILER ${CROSS_ROOT}/usr/bin/${CROSS_TRIPLET}-g++-16)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# Nothing has run update-alternatives there, so OpenBLAS is in its own folder only.
set(cross_libraries ${CROSS_ROOT}/usr/lib/${CROSS_TRIPLET})
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CROSS_ROOT})
set(ENV{PKG_CONFIG_LIBDIR} ${cross_libraries}/pkgconfig:${cross_libraries}/openblas-openmp/pkgconfig)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CROSS_PROCESSOR} -L ${CROSS_ROOT})

# The kernels under test are optimised as in a release. The rest compiles much faster like this.
add_compile_options("$<$<NOT:$<BOOL:$<FILTER:$<TARGET_PROPERTY:NAME>,INCLUDE,_(Neon|Vsx)$>>>:-Og>")
