add_library(bench_harness STATIC harness.cpp)
hariko_defaults(bench_harness)
target_link_libraries(bench_harness PUBLIC hariko_cli test_data)

# hariko_bench(AREA SOURCES file... [LINK library...]) builds build/bench/bench_AREA.
function(hariko_bench area)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(bench_${area} EXCLUDE_FROM_ALL ${arg_SOURCES})
  hariko_defaults(bench_${area})
  target_include_directories(bench_${area} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(bench_${area} PRIVATE bench_harness ${arg_LINK})
  add_dependencies(benches bench_${area})
endfunction()
add_custom_target(benches)

# Each area is a folder with its own CMakeLists.txt.
file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
  cmake_path(GET area PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
