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
