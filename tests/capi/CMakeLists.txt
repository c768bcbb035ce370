find_program(HARIKO_NODE node REQUIRED)

# hariko_c_program(NAME LIBRARY file...) builds build/tests/capi/NAME as strict C99.
function(hariko_c_program name library)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic)
  target_link_libraries(${name} PRIVATE ${library})
endfunction()

set(hashes ${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt)
hariko_c_program(determinism hariko::shared determinism.c scenes.c)
add_test(NAME capi.determinism COMMAND determinism --expect ${hashes} --save terrain.save --load terrain.save)
if(HARIKO_QEMU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_test(NAME capi.baseline_cpu COMMAND ${HARIKO_QEMU} -cpu qemu64 $<TARGET_FILE:determinism> --expect ${hashes})
  set_tests_properties(capi.baseline_cpu PROPERTIES LABELS unsanitized)
endif()

hariko_c_program(threads "hariko::static;Threads::Threads" threads.c scenes.c)
add_test(NAME capi.threads COMMAND threads)

# The same under the thread sanitizer, which needs the runtime compiled again. That is kept quick: no
# optimisation, no AVX2 kernels, and the common headers precompiled. `./dev threads` runs it.
hariko_c_program(threads_sanitized Threads::Threads EXCLUDE_FROM_ALL threads.c scenes.c)
get_target_property(modules hariko_runtime INTERFACE_LINK_LIBRARIES)
foreach(module IN LISTS modules)
  get_target_property(folder ${module} SOURCE_DIR)
  file(GLOB sources ${folder}/*.cpp)
  target_sources(threads_sanitized PRIVATE ${sources})
  target_include_directories(threads_sanitized SYSTEM PRIVATE $<TARGET_PROPERTY:${module},INCLUDE_DIRECTORIES>)
endforeach()
hariko_defaults(threads_sanitized)
# Or the linter would read every source twice.
set_target_properties(threads_sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(threads_sanitized PRIVATE HARIKO_VERSION="")
target_compile_options(threads_sanitized PRIVATE -O0 -w -fsanitize=thread $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
target_link_options(threads_sanitized PRIVATE -fsanitize=thread)
target_precompile_headers(threads_sanitized PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CURRENT_SOURCE_DIR}/precompiled.h>")

file(GLOB headers ${PROJECT_SOURCE_DIR}/include/hariko/c/*.h ${PROJECT_SOURCE_DIR}/bindings/header/*.mjs)
add_custom_command(OUTPUT reflection.inc
  COMMAND ${HARIKO_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/reflection.mjs reflection.inc
  DEPENDS reflection.mjs ${headers} VERBATIM)
add_custom_target(capi_reflection DEPENDS reflection.inc)
hariko_test(capi SOURCES argument_test.cpp behavior_test.cpp sweep.cpp LINK hariko::shared)
add_dependencies(test_capi capi_reflection)
target_include_directories(test_capi SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME capi.exports COMMAND ${HARIKO_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/exports.mjs ${CMAKE_NM} $<TARGET_FILE:hariko_shared>)
