rekindle_sources(sources ../generic/nn ../generic/exports cpu exports)
add_library(THNN SHARED ${sources})
target_include_directories(THNN PUBLIC include PRIVATE .)
target_link_libraries(THNN PUBLIC TH)

rekindle_sources(kernels kernels)
rekindle_add_kernels(THNN layer_kernels "${REKINDLE_ENGINE_ISAS}" "${kernels}")

rekindle_install_library(THNN ${REKINDLE_LUA_C_DIR})
target_link_options(THNN PRIVATE LINKER:--no-undefined)
install(DIRECTORY include/ DESTINATION include/THNN)
