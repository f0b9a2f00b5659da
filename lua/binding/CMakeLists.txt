# The classes and the resolver. libtorch and libcutorch each link a copy, and supply the types and overloads.
rekindle_sources(sources .)
add_library(binding STATIC ${sources})
target_link_libraries(binding PUBLIC TH luaT)
target_compile_options(binding PRIVATE -fno-plt)  # a small call is mostly calls into Lua
