cmake_minimum_required(VERSION 3.25)
project(hariko VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Game visuals that look expensive and cost little")

option(HARIKO_TOOLS "Build file input and output, the GL renderer and the hariko program" ${PROJECT_IS_TOP_LEVEL})
option(HARIKO_TESTS "Build the tests, examples and benchmarks (needs HARIKO_TOOLS)" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(cmake/modules.cmake)
include(cmake/runtime_dependencies.cmake)

# The runtime: what a game ships.
add_library(hariko_runtime INTERFACE)
add_library(hariko::runtime ALIAS hariko_runtime)
foreach(module IN ITEMS core polygon model frame stroke sprite destructible shadow impostor)
  add_subdirectory(src/${module})
  target_link_libraries(hariko_runtime INTERFACE hariko_${module})
endforeach()

if(HARIKO_TOOLS)
  find_package(PkgConfig REQUIRED)
  find_package(Threads REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  foreach(module IN ITEMS io material scene gl)
    add_subdirectory(src/${module})
  endforeach()
  add_subdirectory(apps/cli)
endif()

if(HARIKO_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(examples)
endif()
