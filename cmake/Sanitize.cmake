# Instruments the libraries, for scripts/sanitize. The tests' own code only links with the sanitizers.
set(REKINDLE_SANITIZE "" CACHE STRING "What to pass to -fsanitize=")
set(REKINDLE_SANITIZE_ISAS "" CACHE STRING "The instruction sets whose kernels to instrument; all if empty")
if(NOT REKINDLE_SANITIZE)
  return()
endif()

set(plain_targets "^test_|^catch_main$")
foreach(isa IN LISTS REKINDLE_VECTOR_ISAS)
  string(TOUPPER ${isa} name)
  if(REKINDLE_SANITIZE_ISAS AND NOT name IN_LIST REKINDLE_SANITIZE_ISAS)
    string(APPEND plain_targets "|_${isa}$")
  endif()
endforeach()

# The check of virtual calls cannot tell that two libraries' hidden copies of a class are one class.
set(instrumentation -fsanitize=${REKINDLE_SANITIZE} -fno-sanitize=vptr -Og -g1 -fno-omit-frame-pointer)
add_compile_options("$<$<NOT:$<BOOL:$<FILTER:$<TARGET_PROPERTY:NAME>,INCLUDE,${plain_targets}>>>:${instrumentation}>")
add_link_options(-fsanitize=${REKINDLE_SANITIZE})

# These checks keep every vector in memory, and an unrolled kernel then takes minutes to compile.
if(REKINDLE_SANITIZE MATCHES address)
  foreach(isa IN LISTS REKINDLE_VECTOR_ISAS)
    if(NOT _${isa} MATCHES "${plain_targets}")
      list(APPEND REKINDLE_FLAGS_${isa} -fno-sanitize=null,alignment,object-size,pointer-overflow
        -fno-sanitize-address-use-after-scope)
    endif()
  endforeach()
endif()
