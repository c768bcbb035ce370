find_package(GTest REQUIRED)
find_program(HARIKO_QEMU qemu-x86_64)

add_library(test_data STATIC support/data.cpp)
hariko_defaults(test_data)
target_include_directories(test_data PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_data PRIVATE HARIKO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(test_support STATIC support/coverage.cpp support/program.cpp)
hariko_defaults(test_support)
target_link_libraries(test_support PUBLIC test_data hariko_cli GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support PRIVATE HARIKO_PROGRAM="$<TARGET_FILE:hariko>")

# hariko_test(AREA SOURCES file... [LINK library...] [BASELINE_CPU gtest-filter])
#
# Builds build/tests/test_AREA. The tests that BASELINE_CPU names run again on an emulated
# first-generation x86-64, where the kernels' baseline builds are chosen.
function(hariko_test area)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" BASELINE_CPU "SOURCES;LINK")
  add_executable(test_${area} ${arg_SOURCES})
  hariko_defaults(test_${area})
  target_link_libraries(test_${area} PRIVATE test_support ${arg_LINK})
  set_target_properties(test_${area} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(NOT MSVC)
    # Optimising assertion macros takes longer than it saves.
    target_compile_options(test_${area} PRIVATE -Og)
  endif()
  add_dependencies(test_${area} hariko)
  gtest_discover_tests(test_${area} TEST_PREFIX ${area}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  if(arg_BASELINE_CPU AND HARIKO_QEMU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    add_test(NAME ${area}.baseline_cpu
             COMMAND ${HARIKO_QEMU} -cpu qemu64 $<TARGET_FILE:test_${area}> --gtest_filter=${arg_BASELINE_CPU})
    set_tests_properties(${area}.baseline_cpu PROPERTIES LABELS unsanitized FAIL_REGULAR_EXPRESSION "Running 0 tests")
  endif()
endfunction()
include(GoogleTest)

# Each area is a folder with its own CMakeLists.txt.
file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
  cmake_path(GET area PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

get_property(layers GLOBAL PROPERTY HARIKO_LAYERS)
list(JOIN layers "|" layers)
add_test(NAME layers
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DLAYERS=${layers} -P ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake)
